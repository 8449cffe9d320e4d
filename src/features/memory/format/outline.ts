import { parseCommonMark, plainTextOf, spanOf } from '../../../document/markdown.js';
import type { Span } from '../../../text/lines.js';

export interface Heading extends Span {
  depth: number;
  /** With its inline markup. */
  text: string;
  /** Underlined. A line that happens to stand above a "---" rule is one too, so these need a second sign. */
  isUnderlined: boolean;
}

/** Text that is no prose: a code block, or a comment that no reader sees. */
export interface Literal extends Span {
  kind: 'code' | 'comment';
  /** What follows a code block's opening fence. */
  info: string;
}

export interface Outline {
  headings: Heading[];
  literals: Literal[];
}

/** A line that is a heading unless a code block or HTML above it is still open. Either way it ends all else. */
const HEADING_LINE = /(?<![^\r\n])(#{1,6})[ \t][^\r\n]*/g;
/** A line after the first that could start a code block, HTML or a heading, or underline one. */
const NEEDS_PARSER = /[\r\n](?: {0,3}(?:```|~~~|[<#\t]|[=-]+[ \t]*(?![^\r\n]))| {4})/;

/**
 * The headings of a text, and those code blocks and comments that are not inside a list or a quotation.
 * Most of a long journal is plain prose between headings, and only the other stretches go to the parser.
 */
export function outlineOf(text: string): Outline {
  const outline: Outline = { headings: [], literals: [] };
  const lines = [...text.matchAll(HEADING_LINE)];
  const startOf = (i: number): number => (i < 0 ? 0 : (lines[i]?.index ?? text.length));
  const isPlain = (i: number): boolean => i >= 0 && !NEEDS_PARSER.test(text.slice(startOf(i), startOf(i + 1)));
  for (let i = startOf(0) > 0 ? -1 : 0; i < lines.length; ) {
    const line = lines[i];
    if (line && isPlain(i)) {
      outline.headings.push(headingOf(line[0], line.index, line[1]?.length ?? 1));
      i++;
      continue;
    }
    // The stretch grows until the line after it proves to be a heading.
    for (let length = 1; ; length *= 2) {
      const [start, end] = [startOf(i), startOf(i + length)];
      const parsed = parsedOutlineOf(text.slice(start, end) + (lines[i + length]?.[0] ?? ''), start);
      if (end < text.length && parsed.headings.pop()?.start !== end) continue;
      for (const heading of parsed.headings) outline.headings.push(heading);
      for (const literal of parsed.literals) outline.literals.push(literal);
      i += length;
      break;
    }
  }
  return outline;
}

/** The same from the parser alone, for a text that starts at `offset`. */
export function parsedOutlineOf(text: string, offset = 0): Outline {
  const outline: Outline = { headings: [], literals: [] };
  for (const node of parseCommonMark(text).children) {
    const { start, end } = spanOf(node);
    const span = { start: start + offset, end: end + offset };
    if (node.type === 'heading') {
      const heading = headingOf(text.slice(start, end), span.start, node.depth);
      const isUnderlined = /[\r\n]/.test(text.slice(start, heading.end - offset));
      outline.headings.push(isUnderlined ? { ...heading, text: plainTextOf(node).trim(), isUnderlined } : heading);
    } else if (node.type === 'code') {
      const info = `${node.lang ?? ''} ${node.meta ?? ''}`.trim();
      outline.literals.push({ ...span, kind: 'code', info });
    } else if (node.type === 'html' && node.value.trimStart().startsWith('<!--')) {
      outline.literals.push({ ...span, kind: 'comment', info: '' });
    }
  }
  return outline;
}

function headingOf(source: string, start: number, depth: number): Heading {
  const line = source.trimEnd();
  const text = line.replace(/^\s*#+|\s#+$/g, '').trim();
  return { start, end: start + line.length, depth, text, isUnderlined: false };
}

/** Those of a list in reading order that start inside a span. */
export function within<T extends { start: number }>(items: readonly T[], { start, end }: Span): T[] {
  const firstFrom = (offset: number): number => {
    let [low, high] = [0, items.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((items[middle] as T).start < offset) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  return items.slice(firstFrom(start), firstFrom(end));
}
