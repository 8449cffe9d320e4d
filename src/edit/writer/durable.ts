import { randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { AgentbriefError } from '../../text/errors.js';

/** Makes a new file whose bytes are on the disk when this returns. It never follows a link. */
export function createDurably(path: string, content: Buffer | string, mode?: number): void {
  const descriptor = fs.openSync(path, 'wx', mode);
  try {
    fs.writeFileSync(descriptor, content);
    // The mode given to open is narrowed by the umask.
    if (mode !== undefined) attempt(() => fs.fchmodSync(descriptor, mode));
    fs.fsyncSync(descriptor);
  } catch (error) {
    attempt(() => fs.rmSync(path));
    throw error;
  } finally {
    fs.closeSync(descriptor);
  }
}

/** For a command's output file, which `undo` does not cover: it is written whole, or stays as it was. */
export function replaceFile(path: string, content: string): void {
  const old = fs.statSync(path, { throwIfNoEntry: false });
  const real = old ? fs.realpathSync(path) : path;
  if (old) refuseReadOnly(real);
  const staged = join(dirname(real), `.agentbrief-${randomBytes(4).toString('hex')}.tmp`);
  fs.mkdirSync(dirname(real), { recursive: true });
  createDurably(staged, content, old && old.mode & 0o777);
  try {
    fs.renameSync(staged, real);
  } finally {
    fs.rmSync(staged, { force: true });
  }
}

/** A rename asks only for the right to the folder, and root may write to anything, so the file's own mode is read. */
export function refuseReadOnly(path: string): void {
  if (fs.statSync(path).mode & 0o222 && attempt(() => fs.accessSync(path, fs.constants.W_OK))) return;
  throw new AgentbriefError('it is read-only');
}

/** For a step that some systems refuse and that nothing depends on. Says whether it worked. */
export function attempt(action: () => void): boolean {
  try {
    action();
    return true;
  } catch {
    return false;
  }
}
