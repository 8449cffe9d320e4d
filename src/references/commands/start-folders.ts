import { isSample } from '../../agents/catalog.js';
import type { Document } from '../../document/document.js';
import { spanOf } from '../../document/markdown.js';
import { type Section, sectionAt } from '../../document/outline.js';
import { oncePer, unique } from '../../text/collections.js';
import { replaceSpans } from '../../text/lines.js';
import { isInside, nameOf, resolvePath, upwardFrom } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { referencesOf } from '../extract.js';
import type { CommandMention } from './mentions.js';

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

/** How far above a command its section is read. */
const REACH = 2000;

/** The headings above a command, and the words of its section up to the end of its paragraph, table row or block. */
export function wordsNear(document: Document, { start, block }: CommandMention): string {
  const { text } = document;
  const holder = spanOf(block);
  const section = sectionAt(document, start);
  const from = Math.max(section.start, start - REACH);
  const to = Math.min(holder.end + text.slice(holder.end, holder.end + REACH).search(/$/m), start + REACH);
  // The "docs" of `make docs` names no folder.
  const blanks = referencesOf(document)
    .commands.filter((other) => other.start >= from && other.end <= to)
    .filter((other, i, all) => other.start >= (all[i - 1]?.end ?? 0))
    .map((other) => ({ start: other.start - from, end: other.end - from, text: '' }));
  const parts = [replaceSpans(text.slice(from, to), blanks)];
  for (let at: Section | undefined = section; at; at = at.parent) parts.push(at.title);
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
