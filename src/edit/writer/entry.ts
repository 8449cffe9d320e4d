import { lstatSync, readFileSync, readlinkSync, type Stats } from 'node:fs';
import { sep } from 'node:path';
import { AgentbriefError, causeOf } from '../../text/errors.js';
import { tooLarge } from '../../workspace/disk-source.js';
import type { FileState } from '../../workspace/edited-source.js';
import { childOf, foldersBetween, parentOf, portable } from '../../workspace/paths.js';
import { MAX_FILE_BYTES } from '../../workspace/source.js';

/** What the writer puts at a path. A file without a mode gets the user's default. */
export type Entry = Exclude<FileState, { kind: 'file' }> | { kind: 'file'; bytes: Buffer; mode?: number | undefined };

/** The folder that holds the undo records where git has no place for them. */
export const OWN_FOLDER = '.agentbrief-undo';

// Windows and macOS take other letter case, closing dots, short names and invisible characters for ".git" too.
const RESERVED_NAME = /^(?:\.git|git~\d+|\.agentbrief-undo)[. ]*(?::.*)?$|^\.{0,2}$/is;
const FORBIDDEN_CHARACTER = sep === '\\' ? /[\0\\:]/ : /\0/;

/** Whether a path is spelt from the root, stays inside it, and keeps out of git's files and the writer's own. */
export function isWritablePath(path: string): boolean {
  const names = path.replace(/\p{Cf}/gu, '').split('/');
  return !FORBIDDEN_CHARACTER.test(path) && !names.some((name) => RESERVED_NAME.test(name));
}

export function statsOf(path: string): Stats | undefined {
  return lstatSync(path, { throwIfNoEntry: false });
}

/** The folders above a path that do not exist yet, outermost first. Throws when a link or a file stands for one. */
export function missingFoldersOf(root: string, path: string): string[] {
  return foldersBetween('', parentOf(path))
    .slice(1)
    .filter((folder) => {
      const stats = statsOf(childOf(root, folder));
      if (!stats || stats.isDirectory()) return !stats;
      throw new AgentbriefError(`${folder} is a ${stats.isSymbolicLink() ? 'link' : 'file'}, not a folder`);
    });
}

/** What is at a path right now. It follows no link. */
export function readEntry(root: string, path: string): Entry {
  const absolute = childOf(root, path);
  try {
    if (!isWritablePath(path)) throw new AgentbriefError("it is not one of the repository's own files");
    const stats = missingFoldersOf(root, path).length === 0 ? statsOf(absolute) : undefined;
    if (!stats) return { kind: 'absent' };
    if (stats.isSymbolicLink()) return { kind: 'link', target: portable(readlinkSync(absolute)) };
    if (!stats.isFile()) throw new AgentbriefError('it is not a regular file');
    if (stats.size > MAX_FILE_BYTES) throw tooLarge();
    return { kind: 'file', bytes: readFileSync(absolute), mode: stats.mode & 0o777 };
  } catch (error) {
    throw new AgentbriefError(`cannot change ${path}: ${causeOf(error)}`);
  }
}
