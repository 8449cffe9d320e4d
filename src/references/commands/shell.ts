import type { Code } from 'mdast';
import { type Command, forEachChild, parse, type SyntaxNode } from 'unbash';
import { spanOf } from '../../document/markdown.js';
import type { Span } from '../../text/lines.js';

/** One simple command of a snippet. */
export interface ShellCommand extends Span {
  program: string;
  /** Without their quotes. A `<placeholder>` has become a word that starts with "$". */
  args: string[];
  /** The program and its arguments, each with its span, quotes included. */
  words: Word[];
  /** The files that it writes anew with ">". */
  outputs: Word[];
  /** Where each `cd` before it leads, in order. */
  moves: string[];
  /** It is surely meant to run where the last `cd` leads. In many blocks, each line or group starts afresh. */
  isBound: boolean;
}

export interface Word extends Span {
  value: string;
}

const PLACEHOLDER = /(?<!<)<[^\s<>(&][^<>\n]{0,80}(?<! )>/g;
const PROMPT = /^[ \t]*(?:[-$%>❯]|\d+\.|PS[^>\n]{0,80}>) /;
const WRAPPERS = new Set(['env', 'sudo', 'exec', 'command', 'nice', 'nohup', 'timeout', 'cross-env', 'corepack']);
const LAUNCHER = /^(?:mise (?:exec|x)|dotenv|(?:dotenvx|doppler|op|infisical|devbox) run|aws-vault exec)(?: |$)/;
const MOVING_FLAG = / (?:-C|--cd)\b/;
const WRAPPER_ARGUMENT = /^-|^\w+=|^\d+[smh]?$/;
// What follows a command in a list that is laid out for people: "make test   runs the tests", "make test - all".
const REMARK = /^(?:[-–—→:|]|=>|\/\/.*|\.\.\.|…|or)$/;
const MAX_MOVES = 16;
const MAX_BINDING_LENGTH = 1000;

/** The commands of a snippet as documents write them: with prompts, placeholders, output and remarks. */
export function parseShell(snippet: string): ShellCommand[] {
  const source = withoutPrompts(snippet).replace(PLACEHOLDER, (text) => '$'.padEnd(text.length, '_'));
  const script = parse(source);
  const steps: Steps = [];
  if (!script.errors?.length) return collect(script, source, 0, steps);
  // One apostrophe in a line of prose would otherwise swallow all the lines below it.
  return [...source.matchAll(/(?:\\\n|.)+/g)].flatMap((line) => collect(parse(line[0]), source, line.index, steps));
}

/** The same for text with any line ends, without moving an offset. */
export function parseShellAsWritten(source: string): ShellCommand[] {
  return parseShell(source.replaceAll('\\\r\n', ' \\\n').replaceAll('\r\n', ' \n').replaceAll('\r', '\n'));
}

export function isShellBlock({ lang }: Code): boolean {
  return /^(?:(?:ba|z|fi)?sh|shell(?:script)?|console|shell-?session|terminal|powershell|pwsh|ps1|cmd|bat)$/i.test(
    lang ?? '',
  );
}

/** What stands between a block's fences, as it is written, and where that starts. */
export function sourceOfBlock(text: string, node: Code): { source: string; offset: number } {
  const { start, end } = spanOf(node);
  const whole = text.slice(start, end);
  const opening = /^[ \t]*(?:```|~~~).*/.exec(whole)?.[0].length ?? 0;
  const lastLine = Math.max(whole.lastIndexOf('\n'), whole.lastIndexOf('\r'));
  const isClosed = opening > 0 && /```|~~~/.test(whole.slice(lastLine));
  return { source: whole.slice(opening, isClosed ? lastLine : undefined), offset: start + opening };
}

/** Blanks prompts and list marks, and with them the lines of output that a transcript has between its commands. */
function withoutPrompts(snippet: string): string {
  const lines = snippet.split('\n');
  const isTranscript = lines.some((line) => /^\s*\$ /.test(line));
  const blank = (text: string): string => ' '.repeat(text.length);
  const cleaned = lines.map((line, i) => {
    const isOutput = isTranscript && !/^\s*\$ /.test(line) && !lines[i - 1]?.endsWith('\\');
    return isOutput ? blank(line) : line.replace(PROMPT, blank);
  });
  return cleaned.join('\n');
}

type Steps = { path: string; offset: number }[];

function collect(root: SyntaxNode, source: string, shift: number, steps: Steps): ShellCommand[] {
  const commands: ShellCommand[] = [];
  // unbash limits the depth of its trees, so this recursion is safe.
  const walk = (node: SyntaxNode, steps: Steps): void => {
    if (node.type !== 'Command') {
      const inner = node.type === 'Subshell' ? [...steps] : steps;
      if (node.type !== 'Function') forEachChild(node, (child) => walk(child, inner));
      return;
    }
    const words = wordsOf(node, source, shift);
    const [name, ...args] = words;
    if (!name) return;
    const last = steps.at(-1);
    commands.push({
      program: name.value,
      args: args.map(({ value }) => value),
      words,
      outputs: outputsOf(node, source, shift),
      start: name.start,
      end: (args.at(-1) ?? name).end,
      moves: steps.map(({ path }) => path),
      isBound: last !== undefined && binds(source.slice(last.offset, name.start)),
    });
    if (!['cd', 'pushd', 'popd'].includes(name.value)) return;
    const path = name.value === 'popd' ? '-' : (args[0]?.value ?? '~');
    if (path === '-') steps.pop();
    else if (steps.push({ path, offset: name.start }) > MAX_MOVES) steps.shift();
  };
  walk(root, steps);
  return commands;
}

/** Given the text from a `cd` to a command: they share a line, or the `cd` has its own and no break follows. */
function binds(between: string): boolean {
  if (between.length > MAX_BINDING_LENGTH) return false;
  const [first = '', ...rest] = between.split('\n');
  return rest.length === 0 || (!/&&|;/.test(first) && rest.slice(0, -1).every((line) => /^\s*[^\s#]/.test(line)));
}

function outputsOf({ redirects }: Command, source: string, shift: number): Word[] {
  return redirects.flatMap((redirect) => {
    // "a -> b" is an arrow.
    if (redirect.operator !== '>' || !redirect.target || /[-=]/.test(source.charAt(redirect.pos + shift - 1)))
      return [];
    const { value, pos, end } = redirect.target;
    return { value, start: pos + shift, end: end + shift };
  });
}

/** "mise exec -- cargo test" runs Cargo here, with another environment. */
function withoutLauncher<T extends { text: string }>(words: T[]): T[] {
  const end = words.findIndex(({ text }) => text === '--');
  const launcher = words
    .slice(0, Math.max(0, end))
    .map(({ text }) => text)
    .join(' ');
  return LAUNCHER.test(launcher) && !MOVING_FLAG.test(launcher) ? words.slice(end + 1) : words;
}

/** From the program that really runs, up to the first remark. */
function wordsOf({ name, args }: Command, source: string, shift: number): Word[] {
  const words: Word[] = [];
  let isWrapped = false;
  for (const word of name ? withoutLauncher([name, ...args]) : []) {
    const value = word.type === 'Word' ? word.value : word.text;
    const previous = words.at(-1);
    if (!previous && (WRAPPERS.has(value) || (isWrapped && WRAPPER_ARGUMENT.test(value)))) {
      isWrapped = true;
      continue;
    }
    const isSetApart = words.length > 1 && /^[ \t]{2,}$|^\t$/.test(source.slice(previous?.end, word.pos + shift));
    if (previous && (REMARK.test(value) || (isSetApart && !value.startsWith('-')))) break;
    words.push({ value, start: word.pos + shift, end: word.end + shift });
  }
  return words;
}
