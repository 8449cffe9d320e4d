// Users' words go into Markdown as words: nothing in them may open an entry or a section, or swallow the next one.
import { lineEndOf, splitLines, withLineEnd } from '../../../text/lines.js';
import { maskSecrets } from '../../../text/secrets.js';
import { conflictOffsetOf } from './conflict-markers.js';
import { outlineOf } from './outline.js';

const MAX_EXCERPT_LENGTH = 100;
const BLOCK_OPENER = /^([ \t]*)(?=[#`~<>=|*_-])(?![-*] )/gm;
const ESCAPED_OPENER = /^([ \t]*(?:[-*+] )?)\\(?=[#`~<>=|*_-])/gm;
const LIST_MARK = /^(?:[-*+•]|\d{1,3}[.)])[ \t]+(?:\[[ xX]\][ \t]+)?/;

/** What stands in a section that has nothing to say. */
export const NOTHING = 'None.';
const SAYS_NOTHING = /^(?:[-*] )?(?:none|nothing|not run|n\/a|нет|[-—–])?\.?$/i;

export function saysNothing(text: string): boolean {
  return SAYS_NOTHING.test(text);
}

/** As it is where that is safe, such as a list or a closed code block; otherwise with its openers escaped. */
export function asProse(text: string): string {
  const { headings, literals } = outlineOf(`${text}\n\n# End`);
  const isHarmless =
    headings.length === 1 &&
    (headings[0]?.start ?? 0) > text.length &&
    literals.every(({ kind, info }) => kind === 'code' && !info.includes('agentbrief')) &&
    conflictOffsetOf(text) === undefined;
  return isHarmless ? text : text.replace(BLOCK_OPENER, '$1\\');
}

export function fromProse(text: string): string {
  return text.replace(ESCAPED_OPENER, '$1');
}

/** A list item. It is one line, so that it cannot hold a block. */
export function asItem(text: string): string {
  return `- ${oneLine(text).replace(/^(?=#|<|```|~~~|--)/, '\\')}`;
}

export function asList(items: readonly string[]): string {
  return items.map(asItem).join('\n');
}

export function oneLine(text: string): string {
  return splitLines(text)
    .map((line) => line.trim())
    .filter(Boolean)
    .join(' ');
}

/** The start of a text, on one line. It is masked before it is cut, since half a secret is no longer recognised. */
export function excerptOf(text: string): string {
  const line = oneLine(maskSecrets(text));
  return line.length > MAX_EXCERPT_LENGTH ? `${line.slice(0, MAX_EXCERPT_LENGTH - 1)}…` : line;
}

/** A section's list items or paragraphs, each on one line and without its mark. */
export function itemsOf(text: string): string[] {
  return text
    .split(/\n\n+|\n[ \t]*(?=(?:[-*+•]|\d{1,3}[.)])[ \t])/)
    .map((item) => oneLine(item).replace(LIST_MARK, ''))
    .filter((item) => !saysNothing(item));
}

export function asCode(text: string): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const [fence, padding] = ['`'.repeat(longestRun + 1), longestRun > 0 ? ' ' : ''];
  return fence + padding + text + padding + fence;
}

/** Puts a block at the start of a line or at the end, with an empty line on each side, and changes nothing else. */
export function insertBlock(text: string, offset: number, block: string): string {
  const [before, after] = [text.slice(0, offset), text.slice(offset)];
  const lineEnds = /\n*$/.exec(withLineEnd(before.slice(-4), '\n'))?.[0].length ?? 0;
  const gap = before === '' ? '' : '\n'.repeat(Math.max(0, 2 - lineEnds));
  return before + withLineEnd(`${gap}${block}\n${after === '' ? '' : '\n'}`, lineEndOf(text)) + after;
}
