import { parseCommonMark, plainTextOf, spanOf, visit } from '../../document/markdown.js';
import type { Span } from '../../text/lines.js';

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
  value: string;
}

export interface Outline {
  headings: Heading[];
  literals: Literal[];
}

/** The headings of a text, and those code blocks and comments that are not inside a list or a quotation. */
export function outlineOf(text: string): Outline {
  const outline: Outline = { headings: [], literals: [] };
  visit(parseCommonMark(text), (node) => {
    if (node.type === 'heading') {
      const span = spanOf(node);
      const source = text.slice(span.start, span.end);
      const isUnderlined = /[\r\n]/.test(source.trimEnd());
      const words = isUnderlined ? plainTextOf(node) : source.replace(/^\s*#+|\s#+\s*$/g, '');
      outline.headings.push({ ...span, depth: node.depth, text: words.trim(), isUnderlined });
    } else if (node.type === 'code') {
      const info = `${node.lang ?? ''} ${node.meta ?? ''}`.trim();
      outline.literals.push({ ...spanOf(node), kind: 'code', info, value: node.value });
    } else if (node.type === 'html' && node.value.trimStart().startsWith('<!--')) {
      outline.literals.push({ ...spanOf(node), kind: 'comment', info: '', value: node.value });
    }
    return node.type === 'root';
  });
  return outline;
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
