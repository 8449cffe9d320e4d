import { createHash } from 'node:crypto';
import { closeSync, openSync, readSync } from 'node:fs';
import { errorCode } from '../../../text/errors.js';
import { childOf, isAbsolute, isInside, nameOf, parentOf } from '../../../workspace/paths.js';
import type { Workspace } from '../../../workspace/workspace.js';
import { findCommit, isRepository } from './work-tree.js';

/** In place of the hash of a file that is not there. */
export const ABSENT = '-';

/** The most uncommitted files that are hashed. */
export const MAX_UNCOMMITTED = 2000;

const CHUNK_BYTES = 1024 * 1024;

/** Whether a path from a checkpoint stays among a repository's files, by its spelling. */
export function isPlainPath(path: string): boolean {
  return !isAbsolute(path) && !path.split(/[/\\]/).some((step) => /^(?:\.{0,2}|\.git|[a-z]:)$/i.test(step));
}

/** Nothing when the file cannot be read or lies outside `root`. As in git, a link counts as its own text, and a submodule as its commit. */
export function hashOfFile(workspace: Workspace, root: string, path: string): string | undefined {
  if (!isPlainPath(path)) return undefined;
  const folder = workspace.resolve(childOf(root, parentOf(path))).real;
  if (!isInside(folder, root)) return undefined;
  const { kind, real, linkTarget } = workspace.resolve(childOf(folder, nameOf(path)));
  if (linkTarget !== undefined) return hashOfChunks([Buffer.from(linkTarget)]);
  if (kind === 'missing') return ABSENT;
  if (kind === 'folder' && isRepository(real)) return hashOfChunks([Buffer.from(findCommit(real, 'HEAD') ?? '')]);
  if (kind !== 'file') return hashOfChunks([Buffer.from(kind)]);
  try {
    return hashOfChunks(chunksOf(real));
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
    return undefined;
  }
}

/** Text counts with LF line ends, so that a checkout on Windows has the same hashes. */
export function hashOfChunks(chunks: Iterable<Buffer>): string {
  const hash = createHash('sha256');
  let isBinary: boolean | undefined;
  let heldBack = '';
  for (const chunk of chunks) {
    isBinary ??= chunk.subarray(0, 8000).includes(0);
    if (isBinary) hash.update(chunk);
    else {
      const text = (heldBack + chunk.toString('latin1')).replaceAll('\r\n', '\n');
      heldBack = text.endsWith('\r') ? '\r' : '';
      hash.update(text.slice(0, text.length - heldBack.length), 'latin1');
    }
  }
  return hash.update(heldBack).digest('hex').slice(0, 16);
}

// Files in play can be data sets, far past what a workspace holds in memory.
function* chunksOf(path: string): Generator<Buffer> {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  const descriptor = openSync(path, 'r');
  try {
    for (let size = readSync(descriptor, buffer); size > 0; size = readSync(descriptor, buffer)) {
      yield buffer.subarray(0, size);
    }
  } finally {
    closeSync(descriptor);
  }
}
