import { counted, formatNumber } from '../../../text/words.js';

export const MAX_LINES = 30;
const MAX_CHARACTERS = 4000;

export const LOG_LIMIT = `${MAX_LINES} lines or ${formatNumber(MAX_CHARACTERS)} characters`;

/** The size of a text that is past the limit, such as "312 lines". */
export function excessOf(text: string): string | undefined {
  const lines = text.match(/^.*\S/gm)?.length ?? 0;
  if (lines > MAX_LINES) return counted(lines, 'line');
  return text.length > MAX_CHARACTERS ? counted(text.length, 'character') : undefined;
}

/** The same for a saved section, in which a long list is no log. */
export function excessOfSection(text: string): string | undefined {
  return excessOf(text.replace(/^[ \t]*(?:[-*+]|\d{1,3}[.)]) .{0,4000}$(?:\n {2,4}[\p{L}`(].*){0,5}/gmu, ''));
}
