import type { Document } from '../document/document.js';
import { type MarkdownNode, plainTextOf, visit } from '../document/markdown.js';
import { within } from '../document/outline.js';
import { oncePer } from '../text/collections.js';
import type { Span } from '../text/lines.js';
import { type CommandMention, commandsIn, MAX_COMMANDS } from './commands/mentions.js';
import { type NameMention, namesIn } from './names/mentions.js';
import type { Mention } from './paths/mention.js';
import { pathsIn } from './paths/mentions.js';
import { isGlob } from './paths/spelling.js';
import { packagesIn, type ToolMention, type VersionMention, versionsIn } from './versions/mentions.js';

/** Each pattern costs a walk through its folder. */
const MAX_PATTERNS = 100;

/** All that a document says about its repository, each kind in reading order. None of it has been looked up. */
export interface References {
  /** All that is spelt like a path. Imports and addresses are not among it. */
  paths: readonly Mention[];
  /** Calls of package managers and task runners, up to `MAX_COMMANDS`. */
  commands: readonly CommandMention[];
  /** Functions, classes, variables, flags and subcommands. */
  names: readonly NameMention[];
  /** Words with a version after them. */
  versions: readonly VersionMention[];
  /** What the text says is used. */
  packages: readonly ToolMention[];
}

export const referencesOf: (document: Document) => References = oncePer(({ text, tree }) => {
  const paths: Mention[] = [];
  const commands: CommandMention[] = [];
  const names: NameMention[] = [];
  const versions: VersionMention[] = [];
  const packages: ToolMention[] = [];
  let heading = '';
  let block: MarkdownNode = tree;
  let isInLink = false;
  const read = (node: MarkdownNode, parent: MarkdownNode | undefined): boolean => {
    const { type } = node;
    if (type === 'paragraph' || type === 'heading' || type === 'tableCell') block = node;
    if (type === 'heading') heading = plainTextOf(node);
    if (type === 'paragraph' || type === 'heading' || type === 'tableRow') append(versions, versionsIn(text, node));
    if (type === 'paragraph' || type === 'tableCell') append(packages, packagesIn(text, node, heading));
    // A link's text is about its target, which may lie anywhere.
    if (!isInLink) append(paths, pathsIn(text, node, parent, block));
    if (commands.length < MAX_COMMANDS) append(commands, commandsIn(text, node, block));
    if (type === 'inlineCode' || type === 'code') append(names, namesIn(text, node, block));
    if (isInLink || (type !== 'link' && type !== 'linkReference')) return type !== 'delete';
    isInLink = true;
    for (const child of node.children) visit(child, read);
    isInLink = false;
    return false;
  };
  visit(tree, read);
  let patterns = 0;
  return {
    paths: paths.filter(({ path }) => !isGlob(path) || ++patterns <= MAX_PATTERNS),
    commands: commands.slice(0, MAX_COMMANDS),
    names,
    versions,
    packages,
  };
});

// A spread would overflow the stack on a very long block.
function append<T>(list: T[], more: readonly T[]): void {
  for (const item of more) list.push(item);
}

/** The paths that start in a span, such as a sentence or a section. */
export function pathsWithin(document: Document, span: Span): Mention[] {
  return within(referencesOf(document).paths, span);
}
