import { wordSet } from './arguments.js';

const STAND_INS = wordSet(`foo bar baz x y xx xxx xyz abc something anything script scripts command commands cmd target
  targets task tasks recipe name package pkg workspace crate scriptname taskname`);
const STAND_IN_SHAPE =
  /^(?:@?(?:my|your|some)[-_A-Z]|@(?:scope|org)\/)|[-_:/](?:name|foo|xxx)$|[a-z]Name$|^[A-Z][A-Z_]*$|\.\.\.|[-:./]$/;
const FUNCTION_WORDS = wordSet(`a an the it this that these them is are was to for in on of with and or as not no
  if when will can instead sure sense use do like via from only also`);

const CONVENTIONAL = wordSet(`build test tests lint format fmt check dev start serve watch clean typecheck type-check
  types e2e coverage docs deploy release preview generate codegen migrate seed setup verify validate fix bench compile`);

/** Whether a word is meant as the name of something real: no placeholder, no pattern, no piece of a sentence. */
export function isLiteralName(word: string): boolean {
  if (!/^[\w@][\w:.@/+-]*$/.test(word) || /^\d+$/.test(word)) return false;
  return !STAND_INS.has(word) && !FUNCTION_WORDS.has(word) && !STAND_IN_SHAPE.test(word);
}

/** A name that people give to scripts, and that no installed program has. */
export function isScriptLike(name: string): boolean {
  return name.includes(':') || CONVENTIONAL.has(name);
}

/** Whether a dependency may bring a program of this name, as `@changesets/cli` brings `changeset`. */
export function mayProvide(dependency: string, program: string): boolean {
  if (dependency === program) return true;
  if (isScriptLike(program)) return false;
  const [stem = ''] = partsOf(program);
  if (CONVENTIONAL.has(stem)) return dependency.endsWith(`/${program}`);
  return partsOf(dependency).some((part) => part.includes(stem) || (part.length > 3 && stem.startsWith(part)));
}

function partsOf(name: string): string[] {
  return name.toLowerCase().match(/[a-z0-9]+/g) ?? [];
}
