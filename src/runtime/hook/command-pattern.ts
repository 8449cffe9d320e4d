import { parse } from 'unbash';
import { AgentbriefError } from '../../text/errors.js';
import { globMatcher } from '../../workspace/glob.js';
import { programOf } from './shell/arguments.js';

// Any other option may have the next word as its value, like the "prod" of `kubectl -n prod delete`.
const WITHOUT_VALUE = /=|^--no-|^--?(?:v|verbose|q|quiet|s|silent|y|yes|debug|dry-run)$/;
const ASKS_FOR_HELP = /^--?help$/;
const SYNONYMS = new Map([
  ['git push -f', '--force'],
  ['git push -d', '--delete'],
  ['git commit -n', '--no-verify'],
  ['git clean -f', '--force'],
  ['rm -f', '--force'],
  ['rm -r', '--recursive'],
  ['rm -R', '--recursive'],
]);

/** The words of a guarded command. Anything but one plain command is an error. */
export function wordsOfCommand(command: string): string[] {
  // Most need no parser, whose start an edit would otherwise wait for.
  if (/^[\w./:-]+(?: [\w./:=-]+)*$/.test(command)) return command.split(' ');
  const { commands, errors } = parse(command);
  const node = commands.length === 1 && !errors?.length ? commands[0]?.command : undefined;
  const words = node?.type === 'Command' && node.name ? [node.name, ...node.args] : [];
  const isPlain = node?.type === 'Command' && node.prefix.length + node.redirects.length === 0;
  if (!isPlain || words.length === 0 || /[$`]/.test(command)) {
    throw new AgentbriefError(
      `cannot guard "${command}": give one program and its arguments, without operators, redirects or variables`,
    );
  }
  return words.map((word) => (word.type === 'Word' ? word.value : word.text));
}

/**
 * Whether a program's words are a use of a guarded command. The guard's words up to its first option must lead,
 * apart from options between them; the rest may stand anywhere.
 */
export function commandMatcher(command: string): (words: readonly string[]) => boolean {
  const [program, ...args] = wordsOfCommand(command).filter((word, index) => index === 0 || word !== '*');
  const name = programOf(program);
  const firstOption = args.findIndex(isOption);
  const leading = firstOption < 0 ? args : args.slice(0, firstOption);
  const spell = (word: string): string[] =>
    partsOf(word).map((part) => SYNONYMS.get([name, ...leading.slice(0, 1), part].join(' ')) ?? part);
  const others = args.slice(leading.length).flatMap(spell);
  return ([given, ...rest]) => {
    if (programOf(given) !== name || !leads(leading, rest)) return false;
    if (rest.some((word) => ASKS_FOR_HELP.test(word) && !args.includes(word))) return false;
    const parts = rest.flatMap(spell);
    return others.every((other) => parts.some((part) => isSameWord(other, part)));
  };
}

function isOption(word: string): boolean {
  return /^-./.test(word);
}

/** -rf is -r and -f, and --a=b is --a and b. A long option with one dash, as in Terraform, stays whole. */
function partsOf(word: string): string[] {
  if (/^-[A-Za-z]{2,4}$/.test(word)) return [...word.slice(1)].map((letter) => `-${letter}`);
  const equals = word.indexOf('=');
  return isOption(word) && equals > 0 ? [word.slice(0, equals), word.slice(equals + 1)] : [word];
}

function isSameWord(guarded: string, given: string): boolean {
  const bare = (word: string): string => word.replace(/^\.\/|^-(?=-)/, '');
  if (!guarded.includes('*')) return bare(guarded) === bare(given);
  const flat = (word: string): string => bare(word).replaceAll('/', '\0');
  return globMatcher(flat(guarded))(flat(given));
}

function leads(leading: readonly string[], words: readonly string[]): boolean {
  let found = 0;
  for (const [index, word] of words.entries()) {
    const wanted = leading[found];
    if (wanted === undefined) break;
    if (isOption(word)) continue;
    const before = words[index - 1] ?? '';
    if (isSameWord(wanted, word)) found++;
    else if (!isOption(before) || WITHOUT_VALUE.test(before)) return false;
  }
  return found === leading.length;
}
