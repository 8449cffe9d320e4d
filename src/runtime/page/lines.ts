// A text with the line numbers of its file, and the file's findings in place.

import type { Part, Source } from '../../features/map/page-data.js';
import type { Finding } from '../../rules/finding.js';
import { groupBy } from '../../text/collections.js';
import { Lines, splitLines } from '../../text/lines.js';
import { formatNumber } from '../../text/words.js';
import { at, data, sourceOf, textOf } from './data.js';
import { button, element, paged, withAttributes } from './dom.js';
import { findingNote } from './findings.js';

export interface Line {
  /** None for a line that the agent has added or changed. */
  number?: number | undefined;
  text: string;
}

const LINES_AT_ONCE = 600;
const LINES_BEFORE_CUT = 3;

export function linesOfSource(source: Source): Line[] {
  return numbered(textOf(source), 1);
}

export function linesOfPart(part: Part): Line[] {
  const whole = textOf(sourceOf(part));
  if (typeof part.text === 'number') return aligned(at(data.texts, part.text), whole);
  return numbered(whole.slice(...part.text), new Lines(whole).positionAt(part.text[0]).line);
}

/** What a cut keeps from the model. */
export function linesAfterCut(part: Part): Line[] {
  const whole = textOf(sourceOf(part));
  const lines = new Lines(whole);
  const offset = typeof part.text === 'number' ? lines.startOf(part.cut?.line ?? 1) : part.text[1];
  return numbered(whole.slice(offset), lines.positionAt(offset).line);
}

/** `marked` is a line to draw the eye to. It is always among those that are drawn at once. */
export function lineTable(
  lines: readonly Line[],
  findings: readonly Finding[],
  marked = 0,
  first = marked + LINES_AT_ONCE,
): HTMLElement {
  const notes = groupBy(findings, ({ line }) => line);
  const render = ({ number, text }: Line): HTMLElement[] => [
    withAttributes(element(number === marked ? 'div.line.marked' : 'div.line', text), { 'data-number': number ?? '' }),
    ...(notes.get(number ?? 0) ?? []).map(findingNote),
  ];
  return element('div.lines', paged(lines, render, first, LINES_AT_ONCE));
}

/** Only the last few lines, under a button for the others, so that the cut behind them is in sight. */
export function lineTableBeforeCut(lines: readonly Line[], findings: readonly Finding[]): HTMLElement {
  const hidden = lines.length - LINES_BEFORE_CUT;
  if (hidden <= LINES_BEFORE_CUT) return lineTable(lines, findings);
  const table = lineTable(lines.slice(hidden), findings);
  const showAll = (): void => table.replaceWith(lineTable(lines, findings, 0, lines.length));
  table.prepend(element('div.paged', button('more', showAll, `${formatNumber(hidden)} earlier lines`)));
  return table;
}

function numbered(text: string, first: number): Line[] {
  const lines = splitLines(text.replace(/^\ufeff/, ''));
  if (lines.at(-1) === '') lines.pop();
  return lines.map((line, i) => ({ number: first + i, text: line }));
}

/** Numbers the lines of a text that an agent has changed by finding each, in order, in the file. */
function aligned(text: string, whole: string): Line[] {
  const places = groupBy(numbered(whole, 1), (line) => line.text.trim());
  let last = 0;
  return numbered(text, 1).map((line) => {
    const wording = line.text.trim();
    const number = places.get(wording)?.find((place) => (place.number ?? 0) > last)?.number;
    if (number === undefined || (wording === '' && number !== last + 1)) return { text: line.text };
    last = number;
    return { number, text: line.text };
  });
}
