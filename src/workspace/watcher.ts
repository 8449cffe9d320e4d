import { type FSWatcher, readdirSync, watch } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import { AgentbriefError, errorCode } from '../text/errors.js';
import { childOf, foldersBetween, nameOf, portable } from './paths.js';
import type { Workspace } from './workspace.js';

/** An editor's save, or a checkout, is many events. */
const SETTLING_MS = 100;
// Elsewhere Node imitates a recursive watch by watching every file, those of node_modules included.
const HAS_RECURSIVE_WATCH = process.platform === 'darwin' || process.platform === 'win32';

/** Tells when something that git does not ignore has changed in a repository. */
export class Watcher {
  #watches: FSWatcher[] = [];
  #hasChanged = false;
  #wake?: () => void;

  /** Watches the folders that exist now, in place of the earlier ones. */
  cover(workspace: Workspace): void {
    const earlier = this.#watches.splice(0);
    this.#hasChanged = false;
    try {
      const folders = [''];
      for (const folder of folders) {
        const subfolders = this.#watch(workspace, folder).map((name) => childOf(folder, name));
        folders.push(...subfolders.filter((path) => matters(workspace, path, '/')));
      }
    } finally {
      for (const one of earlier) one.close();
    }
  }

  /** Resolves once there has been a change since `cover`. */
  async changed(): Promise<void> {
    if (!this.#hasChanged) {
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
    }
    await pause(SETTLING_MS);
  }

  close(): void {
    for (const one of this.#watches.splice(0)) one.close();
  }

  /** Gives the names of the subfolders that need a watch of their own. */
  #watch(workspace: Workspace, folder: string): string[] {
    const notice = (name: string | null): void => {
      if (name !== null && !matters(workspace, childOf(folder, portable(name)), '')) return;
      this.#hasChanged = true;
      this.#wake?.();
    };
    const path = workspace.absolute(folder);
    try {
      const one = watch(path, { recursive: HAS_RECURSIVE_WATCH }, (_event, name) => notice(name));
      this.#watches.push(one.on('error', () => notice(null)));
      const entries = HAS_RECURSIVE_WATCH ? [] : readdirSync(path, { withFileTypes: true });
      return entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
    } catch (error) {
      // A folder that has just gone, or that we may not read, holds nothing to check.
      if (errorCode(error) !== 'ENOSPC' && errorCode(error) !== 'EMFILE') return [];
      throw new AgentbriefError('the system cannot watch this many folders; raise fs.inotify.max_user_watches');
    }
  }
}

function matters(workspace: Workspace, path: string, suffix: '/' | ''): boolean {
  if (workspace.index.has(path)) return true;
  const isToolFolder = (step: string): boolean => nameOf(step) === '.git' || nameOf(step) === 'node_modules';
  return !foldersBetween('', path).some(isToolFolder) && !workspace.isIgnored(path + suffix);
}
