import type { Document } from '../document/document.js';
import { type MarkdownNode, visit } from '../document/markdown.js';
import { within } from '../document/outline.js';
import { oncePer } from '../text/collections.js';
import type { Span } from '../text/lines.js';
import { type CommandMention, commandsIn, MAX_COMMANDS } from './commands/mentions.js';
import type { Mention } from './paths/mention.js';
import { pathsIn } from './paths/mentions.js';

/** All that a document says about its repository, each kind in reading order. None of it has been looked up. */
export interface References {
  /** All that is spelt like a path. Imports and addresses are not among it. */
  paths: readonly Mention[];
  /** Calls of package managers and task runners, up to `MAX_COMMANDS`. */
  commands: readonly CommandMention[];
}

export const referencesOf: (document: Document) => References = oncePer(({ text, tree }) => {
  const paths: Mention[] = [];
  const commands: CommandMention[] = [];
  let block: MarkdownNode = tree;
  let isInLink = false;
  const read = (node: MarkdownNode, parent: MarkdownNode | undefined): boolean => {
    const { type } = node;
    if (type === 'paragraph' || type === 'heading' || type === 'tableCell') block = node;
    // A link's text is about its target, which may lie anywhere.
    if (!isInLink) for (const path of pathsIn(text, node, parent, block)) paths.push(path);
    if (commands.length < MAX_COMMANDS) for (const command of commandsIn(text, node, block)) commands.push(command);
    if (isInLink || (type !== 'link' && type !== 'linkReference')) return type !== 'delete';
    isInLink = true;
    for (const child of node.children) visit(child, read);
    isInLink = false;
    return false;
  };
  visit(tree, read);
  return { paths, commands: commands.slice(0, MAX_COMMANDS) };
});

/** The paths that start in a span, such as a sentence or a section. */
export function pathsWithin(document: Document, span: Span): Mention[] {
  return within(referencesOf(document).paths, span);
}
