import { type Lookup, stemOf } from './lookup.js';
import type { Mention } from './mention.js';

const MARKED = /[<>$%…]|\{[^,]*\}|\{[^}]*$|\[.*\]|\.\.\.|^:|XX|NN|YYYY|[-_][XN](?![a-z\d])|X\.Y/;
const STAND_IN =
  /^(?:[A-Zxyz]$|sub-?(?:dir|director(?:y|ies)|folders?)$|(?:kebab|snake|[Cc]amel|Pascal|lower)[-_]?[Cc]ase|my(?:app|command|project|module|package|service|feature|file|test))/;
const STAND_IN_WORD =
  /^(?:foo|baz|qux|xxx+|yyy|xyz|my|your|some|something|whatever|(?:tool|module|feature|component|file|test|class)name|specific|particular)$/;
// Names that say only what kind of thing goes there: "FeatureService", "example", "test_file".
const TELLING_WORD = /^(?:bar|name|new|example|feature|file|filename|thing|path|module|script|project)$/;
const KIND_WORD =
  /^(?:component|dir|directory|folder|package|service|tests?|spec|class|resource|entity|page|skill|plugin|app|rule|command|provider|model|task|tool)$/;

/** What a mention says for certain: its whole path, or the folder before its first placeholder, or "". */
export function certainPartOf({ path, form }: Mention, lookup: Lookup): string {
  if (path.includes('path/to/')) return '';
  const names = path.split('/');
  // A folder of the repository may well be called "[id]" or "example".
  const isReal = (name: string, index: number): boolean => Boolean(names[index + 1]) && lookup.hasFolderNamed(name);
  const isFolder = (name: string, index: number): boolean =>
    Boolean(names[index + 1]) || (index < names.length - 1 && !lookup.hasFolderNamed(name) && !/[-_]/.test(name));
  const isOpen = (name: string, index: number): boolean =>
    MARKED.test(name) || isStandIn(stemOf(name), form === 'link') || (isFolder(name, index) && isKindOnly(name));
  const first = names.findIndex((name, index) => isOpen(name, index) && !isReal(name, index));
  return first < 0 ? path : [...names.slice(0, first), ''].join('/');
}

// The middle of "tests/test_provider/evals/" or of "src/Component/README.md".
function isKindOnly(name: string): boolean {
  const words = name.split(/[-_]/);
  return /^(?:Component|Package)$/.test(name) || (words.length > 1 && words.every((word) => KIND_WORD.test(word)));
}

function isStandIn(stem: string, isLink: boolean): boolean {
  const words = stem.split(/[-_. ]+|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase().replace(/\d+$/, ''));
  if (STAND_IN.test(stem) || words.some((word) => STAND_IN_WORD.test(word))) return true;
  // People seldom link to what they have made up.
  if (isLink) return false;
  if (words.length > 1 && words[0] === 'new') return true;
  const telling = words.filter((word) => TELLING_WORD.test(word)).length;
  const kinds = words.filter((word) => KIND_WORD.test(word)).length;
  return telling > 0 && (telling + kinds === words.length || (words[0] !== 'old' && words.slice(1).includes('name')));
}
