import { closeSync, fchmodSync, fsyncSync, openSync, writeFileSync } from 'node:fs';

/** Makes a new file whose bytes are on the disk when this returns. It never follows a link. */
export function createDurably(path: string, content: Buffer | string, mode?: number): void {
  const descriptor = openSync(path, 'wx', mode);
  try {
    writeFileSync(descriptor, content);
    // The mode given to open is narrowed by the umask.
    if (mode !== undefined) attempt(() => fchmodSync(descriptor, mode));
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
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
