import { isSample } from '../../agents/catalog.js';
import type { Document } from '../../document/document.js';
import { spanOf } from '../../document/markdown.js';
import { oncePer, unique } from '../../text/collections.js';
import { replaceSpans, type Span } from '../../text/lines.js';
import { isInside, nameOf, resolvePath, upwardFrom } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { type CommandMention, commandsOf } from './mentions.js';

/** Where a reader might run a command. */
export interface StartFolders {
  /** The likeliest first. None when the command moves to a folder that is not in the repository. */
  folders: string[];
  /** A `cd` or a flag names the folder, so no other can be meant. */
  isPinned: boolean;
}

const basesOf = oncePer((homes: readonly string[]) => unique(homes.flatMap(upwardFrom)));

/** `homes` are the folders that the document speaks for; `directory` is the value of a flag such as `make -C`. */
export function startFoldersOf(
  workspace: Workspace,
  homes: readonly string[],
  { moves, isBound }: CommandMention,
  directory: string | undefined,
): StartFolders {
  const bases = basesOf(homes);
  if (moves.length === 0 && directory === undefined) return { folders: bases, isPinned: false };
  const steps = directory === undefined ? moves : [...moves, directory];
  let folders = bases;
  let visited = bases;
  const isPinned = isBound || directory !== undefined;
  for (const path of steps) {
    folders = unique(visited.map((folder) => resolvePath(folder, path))).filter((folder) =>
      workspace.index.hasFolder(folder),
    );
    visited = unique([...folders, ...visited]);
  }
  if (folders.some((folder) => workspace.index.isSealed(folder))) return { folders: [], isPinned };
  return { folders: isPinned || folders.length === 0 ? folders : visited, isPinned };
}

/** Whether a document speaks for a folder without having to name it. */
export function isCoveredBy(homes: readonly string[], folder: string): boolean {
  return homes.some((home) => isInside(folder, home) && !isSample(`${folder.slice(home.length)}/`));
}

interface Heading extends Span {
  depth: number;
  parent: Heading | undefined;
}

const headingsOf = oncePer((document: Document): Heading[] => {
  const headings: Heading[] = [];
  for (const node of document.tree.children) {
    if (node.type !== 'heading') continue;
    let parent = headings.at(-1);
    while (parent && parent.depth >= node.depth) parent = parent.parent;
    const { start, end } = spanOf(node);
    headings.push({ start, end, depth: node.depth, parent });
  }
  return headings;
});

/** How far above a command its section is read. */
const REACH = 2000;

/** The headings above a command, and the words of its section up to the end of its paragraph, table row or block. */
export function contextOf(document: Document, { start, holder }: CommandMention): string {
  const { text } = document;
  const nearest = headingsOf(document).findLast((heading) => heading.start <= start);
  const from = Math.max(nearest?.start ?? 0, start - REACH);
  const to = Math.min(holder.end + text.slice(holder.end, holder.end + REACH).search(/$/m), start + REACH);
  // The "docs" of `make docs` names no folder.
  const blanks = commandsOf(document)
    .filter((other) => other.start >= from && other.end <= to)
    .filter((other, i, all) => other.start >= (all[i - 1]?.end ?? 0))
    .map((other) => ({ start: other.start - from, end: other.end - from, text: '' }));
  const parts = [replaceSpans(text.slice(from, to), blanks)];
  for (let heading = nearest; heading; heading = heading.parent) parts.push(text.slice(heading.start, heading.end));
  return parts.join('\n');
}

/** Tells whether a text names a folder: by its own name, or as one of the samples in a folder such as examples/. */
export function folderNamer(context: string): (folder: string) => boolean {
  const singular = (word: string): string => word.toLowerCase().replace(/s$/, '');
  const words = new Set([...(context.match(/[\w-]+/g) ?? []), ...(context.match(/[a-z\d]+/gi) ?? [])].map(singular));
  return (folder) =>
    [nameOf(folder), ...folder.split('/').filter((name) => isSample(`${name}/`))].some((name) =>
      words.has(singular(name)),
    );
}
