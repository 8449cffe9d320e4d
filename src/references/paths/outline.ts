import type { Document } from '../../document/document.js';
import { type MarkdownNode, visit } from '../../document/markdown.js';
import { oncePer } from '../../text/collections.js';

/** A reader remembers no more of the list items above a block than this. */
const MAX_LEAD_INS = 4;

/** What a reader has in mind on reaching a block. */
export interface Setting {
  /** The headings above it, nearest first. */
  headings: MarkdownNode[];
  /** What introduces it, nearest first: the list items above it, the paragraph before its list, its column's head. */
  leadIns: MarkdownNode[];
  /** Its list or table, else itself. */
  group: MarkdownNode;
  /** Its table row, else itself. */
  row: MarkdownNode;
}

/** The setting of each block that can hold a mention. */
export const outlineOf: (document: Document) => ReadonlyMap<MarkdownNode, Setting> = oncePer(({ tree }) => {
  const settings = new Map<MarkdownNode, Setting>();
  const inherited = new Map<MarkdownNode, Partial<Setting>>();
  let headings: MarkdownNode[] = [];
  let columns: MarkdownNode[] = [];
  visit(tree, (node) => {
    const { leadIns = [], group, row = node } = inherited.get(node) ?? {};
    if (node.type === 'heading')
      headings = headings.filter((above) => above.type === 'heading' && above.depth < node.depth);
    settings.set(node, { headings, leadIns, group: group ?? node, row });
    if (node.type === 'heading') headings = [node, ...headings];
    if (node.type === 'table') columns = node.children[0]?.children ?? [];
    if (!('children' in node) || /^(?:paragraph|heading|tableCell)$/.test(node.type)) return false;

    for (const [index, child] of node.children.entries()) {
      const before = node.type === 'tableRow' ? columns[index] : node.children[index - 1];
      const introduces = before?.type === 'tableCell' || (before?.type === 'paragraph' && child.type !== 'paragraph');
      inherited.set(child, {
        leadIns: introduces && before !== child ? [before, ...leadIns].slice(0, MAX_LEAD_INS) : leadIns,
        group: node.type === 'list' || node.type === 'table' ? node : child.type === 'code' ? undefined : group,
        row: node.type === 'tableRow' ? node : undefined,
      });
    }
    return true;
  });
  return settings;
});
