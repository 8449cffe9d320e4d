import type { Nodes, Parent, Root } from 'mdast';
import { markdownToMdast } from 'satteri';
import type { Span } from '../text/lines.js';

export type { Nodes as MarkdownNode } from 'mdast';

/** GitHub's dialect, with front matter. */
export function parseMarkdown(text: string): Root {
  return markdownToMdast(text) as Root;
}

/** Plain CommonMark, in which a leading "---" is a rule. */
export function parseCommonMark(text: string): Root {
  return markdownToMdast(text, { features: { gfm: false, frontmatter: false } }) as Root;
}

/**
 * Visits nodes in reading order; return false to leave out a node's children.
 * It keeps its own stack, because trees can be deeper than the call stack.
 */
export function visit(root: Nodes, visitor: (node: Nodes, parent: Nodes | undefined) => boolean | undefined): void {
  const nodes: Nodes[] = [root];
  const parents: (Nodes | undefined)[] = [undefined];
  for (let node = nodes.pop(); node; node = nodes.pop()) {
    if (visitor(node, parents.pop()) === false) continue;
    const { children } = node as Partial<Parent>;
    if (!children) continue;
    for (let i = children.length - 1; i >= 0; i--) {
      nodes.push(children[i] as Nodes);
      parents.push(node);
    }
  }
}

export function spanOf({ position }: Nodes): Span {
  return { start: position?.start.offset ?? 0, end: position?.end.offset ?? 0 };
}

/** A node's words without their markup. */
export function plainTextOf(root: Nodes): string {
  let text = '';
  visit(root, (node) => {
    if (node.type === 'text' || node.type === 'inlineCode') text += node.value;
    return true;
  });
  return text;
}
