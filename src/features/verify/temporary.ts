import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { AgentbriefError, causeOf } from '../../text/errors.js';
import { childOf, isInside, portable } from '../../workspace/paths.js';

export function temporaryRoot(): string {
  try {
    return portable(realpathSync.native(tmpdir()));
  } catch (error) {
    throw new AgentbriefError(`cannot use the temporary folder ${tmpdir()}: ${causeOf(error)}; set TMPDIR to another`);
  }
}

/** A new folder that only this user can open, outside the repository at `root`. */
export function makeTemporaryFolder(prefix: string, root: string): string {
  const parent = temporaryRoot();
  if (isInside(parent, root)) {
    throw new AgentbriefError(`the temporary folder ${parent} is inside the project; set TMPDIR to one outside it`);
  }
  try {
    return portable(mkdtempSync(childOf(parent, prefix)));
  } catch (error) {
    throw new AgentbriefError(`cannot write in ${parent}: ${causeOf(error)}; set TMPDIR to another folder`);
  }
}

/** An agent that has just been stopped may still be writing, or on Windows holding its files. */
export function removeFolder(folder: string): void {
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
