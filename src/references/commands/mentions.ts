import type { Code, InlineCode, Text } from 'mdast';
import { type MarkdownNode, spanOf } from '../../document/markdown.js';
import { remembered } from '../../text/collections.js';
import { Lines, withLineEnd } from '../../text/lines.js';
import { wordSet } from './arguments.js';
import { RUNNER_BY_PROGRAM } from './runners.js';
import { isShellBlock, parseShell, type ShellCommand } from './shell.js';

/** A command of a package manager or task runner in a document. Its offsets are into the document's text. */
export interface CommandMention extends Omit<ShellCommand, 'words' | 'outputs'> {
  form: 'block' | 'span' | 'prose';
  /** The code block, or the paragraph, heading or table cell, that holds it. */
  block: MarkdownNode;
}

const PLAIN_LANGUAGES = wordSet('text txt plain plaintext');
const PROGRAMS = [...RUNNER_BY_PROGRAM.keys()].join('|');
const MAY_NAME_PROGRAM = new RegExp(`\\b(?:${PROGRAMS})\\b`);
const NAMES_PROGRAM = new RegExp(`(?:^|[\\s(;&|])(?:${PROGRAMS})(?:\\s|$)`);
const IN_PROSE = /(?<![\w/-])(?:(?:npm|pnpm|yarn|bun|mise) run|deno task) [a-z][\w:-]*\w(?![\w:*<{/-])/g;
const MAY_BE_IN_PROSE = / (?:run|task) /;
const ENGLISH_PROGRAMS = wordSet('make just task go');
const MAX_WORDS_OF_BARE_COMMAND = 2;
/** A longer snippet is a program or data, not an instruction. */
const MAX_SNIPPET_LENGTH = 32 * 1024;
export const MAX_COMMANDS = 1000;
const MAX_REMEMBERED_SNIPPETS = 10_000;

// A monorepo says "npm run build" a thousand times.
const parsed = new Map<string, ShellCommand[]>();

function callsIn(snippet: string): ShellCommand[] {
  if (snippet.length > MAX_SNIPPET_LENGTH || !NAMES_PROGRAM.test(snippet)) return [];
  if (parsed.size > MAX_REMEMBERED_SNIPPETS) parsed.clear();
  return remembered(parsed, snippet, () => parseShell(snippet).filter(({ program }) => RUNNER_BY_PROGRAM.has(program)));
}

/** The commands in one node, apart from its children. `block` is the paragraph, heading or cell around it. */
export function commandsIn(text: string, node: MarkdownNode, block: MarkdownNode): CommandMention[] {
  if (node.type === 'code') return inBlock(text, node);
  if (node.type === 'inlineCode') return inSpan(text, node, block);
  return node.type === 'text' ? inProse(text, node, block) : [];
}

function inBlock(text: string, node: Code): CommandMention[] {
  const language = node.lang?.toLowerCase() ?? 'text';
  if (!isShellBlock(node) && !PLAIN_LANGUAGES.has(language)) return [];
  const snippet = withLineEnd(node.value, '\n');
  const commands = callsIn(snippet).filter((command) => isShellBlock(node) || !isSentence(command));
  if (commands.length === 0) return [];

  const holder = spanOf(node);
  const shiftAt = shiftsOf(text.slice(holder.start, holder.end), snippet);
  return commands.map(({ program, args, moves, isBound, start, end }) => ({
    program,
    args,
    moves,
    isBound,
    start: holder.start + start + shiftAt(start),
    end: holder.start + end + shiftAt(end),
    form: 'block',
    block: node,
  }));
}

/** How far an offset of a block's value lies from its place in the source, which has the fence and the indentation. */
function shiftsOf(source: string, snippet: string): (offset: number) => number {
  const fenceLines = Number(/^\s*(?:```|~~~)/.test(source));
  const first = source.indexOf('\n') + 1;
  if (fenceLines > 0 && source.startsWith(snippet, first)) return () => first;
  const [inner, outer] = [new Lines(snippet), new Lines(source)];
  const endOf = (lines: Lines, line: number): number => lines.startOf(line) + lines.textOf(line).length;
  return (offset) => {
    const { line } = inner.positionAt(offset);
    return endOf(outer, line + fenceLines) - endOf(inner, line);
  };
}

/** In a block that is not marked as shell, "make the change and test it" is English. */
function isSentence({ program, args }: ShellCommand): boolean {
  return (
    ENGLISH_PROGRAMS.has(program) &&
    args.length > MAX_WORDS_OF_BARE_COMMAND &&
    args.every((word) => /^[\p{L}.,:']+$/u.test(word))
  );
}

function inSpan(text: string, node: InlineCode, block: MarkdownNode): CommandMention[] {
  const commands = MAY_NAME_PROGRAM.test(node.value) ? callsIn(node.value.replace(/[\r\n]/g, ' ')) : [];
  if (commands.length === 0) return [];
  const { start, end } = spanOf(node);
  const shift = start + Math.max(0, text.slice(start, end).indexOf(node.value.slice(0, 2)));
  return commands.map((command) => placed(command, shift, 'span', block));
}

function inProse(text: string, node: Text, block: MarkdownNode): CommandMention[] {
  if (!MAY_BE_IN_PROSE.test(node.value)) return [];
  const { start, end } = spanOf(node);
  return [...text.slice(start, end).matchAll(IN_PROSE)].flatMap((match) =>
    callsIn(match[0]).map((command) => placed(command, start + match.index, 'prose', block)),
  );
}

function placed(
  command: ShellCommand,
  shift: number,
  form: CommandMention['form'],
  block: MarkdownNode,
): CommandMention {
  const { program, args, moves, isBound, start, end } = command;
  return { program, args, moves, isBound, start: start + shift, end: end + shift, form, block };
}
