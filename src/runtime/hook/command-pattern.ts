import { parse } from 'unbash';
import { AgentbriefError } from '../../text/errors.js';
import { globMatcher } from '../../workspace/glob.js';
import { harmlessOptionOf, isTaskRunner, spellingOf, usualProgramOf, type Word } from './command-spelling.js';
import { programOf } from './shell/arguments.js';

const INTERPRETER = /^(?:python|node|ruby|php|sh|bash|zsh)$/;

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
  const typed = wordsOfCommand(command).filter((word, index) => index === 0 || word !== '*');
  // `python manage.py flush` is also run as `./manage.py flush`.
  const isScript = INTERPRETER.test(programOf(typed[0])) && /^[^-].*\.\w+$/.test(typed[1] ?? '');
  const matchers = [typed, ...(isScript ? [typed.slice(1)] : [])].map(matcherOf);
  return (words) => matchers.some((matches) => matches(words));
}

function matcherOf(typed: readonly string[]): (words: readonly string[]) => boolean {
  const guarded = spellingOf(typed);
  const { program } = guarded;
  const firstOption = guarded.words.findIndex(({ kind }) => kind !== 'operand');
  const leading = isTaskRunner(program) ? [] : guarded.words.slice(0, firstOption < 0 ? undefined : firstOption);
  const others = guarded.words.slice(leading.length);
  return (words) => {
    if (usualProgramOf(words[0]) !== program) return false;
    const given = spellingOf(words);
    if (!leads(leading, given.words)) return false;
    if (harmlessOptionOf(given) && !harmlessOptionOf(guarded)) return false;
    return others.every((other) => given.words.some((word) => standsFor(word, other, program)));
  };
}

// The "-n" of `git commit -m -n` is no option, and the "deploy" of `make -C deploy` no target.
function standsFor(given: Word, guarded: Word, program: string): boolean {
  if ((given.kind === 'option') !== (guarded.kind === 'option')) return false;
  if (!isTaskRunner(program) || guarded.kind !== 'operand') return isSameWord(guarded.text, given.text);
  // As in `gradle :app:publish` and `rake "db:drop[all]"`.
  const job = given.text.replace(/^:(?:.*:)?|\[.*\]$/g, '');
  return given.kind === 'operand' && [given.text, job].some((text) => isSameWord(guarded.text, text));
}

function isSameWord(guarded: string, given: string): boolean {
  const bare = (word: string): string => word.replace(/^\.\/|^-(?=-)/, '');
  if (!guarded.includes('*')) return bare(guarded) === bare(given);
  const flat = (word: string): string => bare(word).replaceAll('/', '\0');
  return globMatcher(flat(guarded))(flat(given));
}

function leads(leading: readonly Word[], words: readonly Word[]): boolean {
  let found = 0;
  for (const { text, kind, mayBeValue } of words) {
    const wanted = leading[found];
    if (wanted === undefined) break;
    if (kind !== 'operand') continue;
    if (isSameWord(wanted.text, text)) found++;
    else if (!mayBeValue) return false;
  }
  return found === leading.length;
}
