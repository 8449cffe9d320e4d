import { mkdirSync, readdirSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { AgentbriefError, causeOf, errorCode } from '../../text/errors.js';
import { childOf, nameOf } from '../../workspace/paths.js';
import { attempt } from './durable.js';
import { OWN_FOLDER, statsOf } from './entry.js';
import { isCommitted, recordFoldersOf, usedFoldersOf } from './history.js';
import { tryLock } from './lock.js';

/** Longer than a claim on the lock can last. */
const PATIENCE_MS = 130_000;
const IGNORE_ALL = '*\n';
const CLOSED = ['EACCES', 'EPERM', 'EROFS'];
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** The one writer's place while it holds the lock. */
export interface Workbench {
  root: string;
  /** Where new records go. */
  folder: string;
  /** For files that are not in place yet. It is emptied before and after. */
  staging: string;
}

/** Runs `work` while no other writer can. Ctrl-C does not stop it halfway. */
export function atWorkbench<T>(root: string, work: (bench: Workbench) => T): T {
  const { folder, unlock } = waitForTurn(root);
  const staging = childOf(folder, 'staging');
  const clear = (): void => rmSync(staging, { recursive: true, force: true });
  const hold = (): void => {};
  for (const signal of SIGNALS) process.on(signal, hold);
  try {
    clear();
    mkdirSync(staging);
    return work({ root, folder, staging });
  } catch (error) {
    throw errorCode(error) ? cannotRecord(folder, error) : error;
  } finally {
    attempt(clear);
    attempt(unlock);
    attempt(() => usedFoldersOf(root).map(removeIfEmpty));
    for (const signal of SIGNALS) process.off(signal, hold);
  }
}

function waitForTurn(root: string): { folder: string; unlock: () => void } {
  const allFolders = recordFoldersOf(root);
  const folders = [...allFolders];
  const deadline = Date.now() + PATIENCE_MS;
  for (let [folder] = folders; folder && Date.now() < deadline; [folder] = folders) {
    try {
      prepare(root, folder);
      const unlock = tryLock(folder, allFolders);
      if (unlock) return { folder, unlock };
    } catch (error) {
      const code = errorCode(error) ?? '';
      if (CLOSED.includes(code) && folders.length > 1) folders.shift();
      // A folder that is gone again was removed by a writer that has just finished.
      else if (code !== 'ENOENT') {
        if (code) removeIfEmpty(folder);
        throw cannotRecord(folder, error);
      }
    }
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5 + Math.random() * 45);
  }
  throw new AgentbriefError('another agentbrief is writing to this repository; try again when it has finished');
}

function prepare(root: string, folder: string): void {
  const stats = statsOf(folder);
  if (stats && (!stats.isDirectory() || isCommitted(root, folder))) {
    throw new AgentbriefError('agentbrief did not make it here; remove it');
  }
  // Records hold copies of files, which may be private.
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  hideFromGit(folder);
}

function hideFromGit(folder: string): void {
  const ignoreFile = childOf(folder, '.gitignore');
  if (nameOf(folder) !== OWN_FOLDER || statsOf(ignoreFile)?.size) return;
  rmSync(ignoreFile, { force: true });
  writeFileSync(ignoreFile, IGNORE_ALL);
}

function removeIfEmpty(folder: string): void {
  attempt(() => {
    if (readdirSync(folder).some((name) => name !== '.gitignore')) return;
    rmSync(childOf(folder, '.gitignore'), { force: true });
    // Another writer may have come in since the folder was listed.
    if (!attempt(() => rmdirSync(folder))) hideFromGit(folder);
  });
}

function cannotRecord(folder: string, error: unknown): AgentbriefError {
  return new AgentbriefError(`cannot keep an undo record in ${folder}: ${causeOf(error)}; nothing was changed`);
}
