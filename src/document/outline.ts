// The structure of a document: its sections, and what stands above each block.
import type { Heading, Root, RootContent } from 'mdast';
import { oncePer } from '../text/collections.js';
import type { Span } from '../text/lines.js';
import { type MarkdownNode, plainTextOf, spanOf, visit } from './markdown.js';

/** A text and its tree. A `Document` is one; a writer, which needs all of a large text, makes its own. */
export interface ParsedText {
  text: string;
  tree: Root;
}

/** A heading with all that stands under it, from the start of its line. The whole text is the section without one. */
export interface Section extends Span {
  heading: Heading | undefined;
  title: string;
  parent: Section | undefined;
  /** Those before its first subsection. */
  blocks: RootContent[];
  children: Section[];
}

/** In reading order. The first is the whole text. A heading inside a list or a quotation opens no section. */
export const sectionsOf: (parsed: ParsedText) => readonly [Section, ...Section[]] = oncePer(({ text, tree }) => {
  const open = (heading: Heading | undefined, parent: Section | undefined, start: number): Section => {
    const title = heading ? plainTextOf(heading).trim() : '';
    return { heading, title, parent, blocks: [], children: [], start, end: text.length };
  };
  let current = open(undefined, undefined, 0);
  const sections: [Section, ...Section[]] = [current];
  for (const node of tree.children) {
    if (node.type !== 'heading') {
      current.blocks.push(node);
      continue;
    }
    let { start } = spanOf(node);
    while (text[start - 1] === ' ') start--;
    for (; current.parent && (current.heading?.depth ?? 0) >= node.depth; current = current.parent) current.end = start;
    const section = open(node, current, start);
    current.children.push(section);
    sections.push(section);
    current = section;
  }
  return sections;
});

/** The innermost section that holds an offset. */
export function sectionAt(parsed: ParsedText, offset: number): Section {
  const sections = sectionsOf(parsed);
  return sections[firstFrom(sections, offset + 1) - 1] ?? sections[0];
}

/** The section and all below it, in reading order. */
export function flatten(section: Section): Section[] {
  return [section, ...section.children.flatMap(flatten)];
}

/** The whole text, or the heading that names it. */
export function isWholeDocument({ heading, parent }: Section): boolean {
  if (!heading || !parent) return true;
  const isFirst = parent.heading === undefined && parent.children[0]?.heading === heading;
  const isBare = parent.blocks.every(({ type }) => type === 'yaml' || type === 'html');
  return isFirst && (parent.children.length === 1 || (heading.depth === 1 && isBare));
}

/** Whether `inner` starts inside `outer`. */
export function holds(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.start < outer.end;
}

/** Those of a list in reading order that start inside a span. */
export function within<T extends { start: number }>(items: readonly T[], { start, end }: Span): T[] {
  return items.slice(firstFrom(items, start), firstFrom(items, end));
}

function firstFrom(items: readonly { start: number }[], offset: number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((items[middle]?.start ?? offset) < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A reader remembers no more of the list items above a block than this. */
const MAX_LEAD_INS = 4;

/** What a reader has in mind on reaching a block. */
export interface BlockContext {
  /** The headings above it, nearest first. */
  headings: MarkdownNode[];
  /** What introduces it, nearest first: the list items above it, the paragraph before its list, its column's head. */
  leadIns: MarkdownNode[];
  /** Its list or table, else itself. */
  group: MarkdownNode;
  /** Its table row, else itself. */
  row: MarkdownNode;
}

export function contextOf(parsed: ParsedText, block: MarkdownNode): BlockContext {
  const headings: MarkdownNode[] = [];
  for (let at: Section | undefined = sectionAt(parsed, spanOf(block).start); at?.heading; at = at.parent) {
    if (at.heading !== block) headings.push(at.heading);
  }
  const { leadIns = [], group = block, row = block } = nestingOf(parsed).get(block) ?? {};
  return { headings, leadIns, group, row };
}

const nestingOf = oncePer(({ tree }: ParsedText) => {
  const nesting = new Map<MarkdownNode, Partial<BlockContext>>();
  let columns: MarkdownNode[] = [];
  visit(tree, (node) => {
    if (!('children' in node) || /^(?:paragraph|heading|tableCell)$/.test(node.type)) return false;
    const { leadIns = [], group } = nesting.get(node) ?? {};
    if (node.type === 'table') columns = node.children[0]?.children ?? [];
    for (const [index, child] of node.children.entries()) {
      const before = node.type === 'tableRow' ? columns[index] : node.children[index - 1];
      const introduces = before?.type === 'tableCell' || (before?.type === 'paragraph' && child.type !== 'paragraph');
      nesting.set(child, {
        leadIns: introduces && before !== child ? [before, ...leadIns].slice(0, MAX_LEAD_INS) : leadIns,
        group: node.type === 'list' || node.type === 'table' ? node : child.type === 'code' ? undefined : group,
        row: node.type === 'tableRow' ? node : undefined,
      });
    }
    return true;
  });
  return nesting;
});

/** The headings and lead-ins of `contextOf` as plain text. */
export function surroundingsOf(parsed: ParsedText, block: MarkdownNode): { headings: string[]; leadIns: string[] } {
  const { headings, leadIns } = contextOf(parsed, block);
  return { headings: headings.map(wordsOf), leadIns: leadIns.map(wordsOf) };
}

/** Only the start of a very long block, because every item below it asks again. */
const wordsOf = oncePer((block: MarkdownNode) => plainTextOf(block).slice(0, 500));
