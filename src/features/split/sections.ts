import type { Heading, RootContent } from 'mdast';
import type { Document } from '../../document/document.js';
import { plainTextOf, spanOf } from '../../document/markdown.js';
import { oncePer } from '../../text/collections.js';
import type { Span } from '../../text/lines.js';

/** A heading with all that stands under it. The document itself is the section without one. */
export interface Section extends Span {
  heading: Heading | undefined;
  title: string;
  parent: Section | undefined;
  /** Those before its first subsection. */
  blocks: RootContent[];
  children: Section[];
}

export const sectionTreeOf: (document: Document) => Section = oncePer(({ text, tree, lines }) => {
  const top: Section = {
    heading: undefined,
    title: '',
    parent: undefined,
    blocks: [],
    children: [],
    start: 0,
    end: text.length,
  };
  let open = top;
  for (const node of tree.children) {
    if (node.type !== 'heading') {
      open.blocks.push(node);
      continue;
    }
    const start = lines.startOf(lines.positionAt(spanOf(node).start).line);
    for (; open.parent && (open.heading?.depth ?? 0) >= node.depth; open = open.parent) open.end = start;
    const section: Section = {
      heading: node,
      title: plainTextOf(node).trim(),
      parent: open,
      blocks: [],
      children: [],
      start,
      end: text.length,
    };
    open.children.push(section);
    open = section;
  }
  return top;
});

/** The section and all below it, in reading order. */
export function flatten(section: Section): Section[] {
  return [section, ...section.children.flatMap(flatten)];
}

/** The document itself, or the heading that names it. */
export function isWholeDocument({ heading, parent }: Section): boolean {
  if (!heading || !parent) return true;
  const isFirst = parent.heading === undefined && parent.children[0]?.heading === heading;
  const isBare = parent.blocks.every(({ type }) => type === 'yaml' || type === 'html');
  return isFirst && (parent.children.length === 1 || (heading.depth === 1 && isBare));
}

export function holds(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.start < outer.end;
}
