import { type MarkdownNode, parseCommonMark, spanOf } from '../../../document/markdown.js';
import { sectionsOf } from '../../../document/outline.js';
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

/** The headings of a text, and those code blocks and comments that are not inside a list or a quotation. */
export function outlineOf(text: string): Outline {
  const sections = sectionsOf({ text, tree: parseCommonMark(text) });
  const headings = sections.flatMap(({ heading, title }): Heading | [] => {
    if (!heading) return [];
    const { start, end } = spanOf(heading);
    const line = text.slice(start, end).trimEnd();
    const isUnderlined = /[\r\n]/.test(line);
    const words = isUnderlined ? title : line.replace(/^\s*#+|\s#+$/g, '').trim();
    return { start, end: start + line.length, depth: heading.depth, text: words, isUnderlined };
  });
  return { headings, literals: sections.flatMap(({ blocks }) => blocks.flatMap(literalOf)) };
}

function literalOf(node: MarkdownNode): Literal | [] {
  if (node.type === 'code')
    return { ...spanOf(node), kind: 'code', info: `${node.lang ?? ''} ${node.meta ?? ''}`.trim() };
  const isComment = node.type === 'html' && node.value.trimStart().startsWith('<!--');
  return isComment ? { ...spanOf(node), kind: 'comment', info: '' } : [];
}
