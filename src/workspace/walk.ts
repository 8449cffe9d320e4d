import { childOf } from './paths.js';
import type { Workspace } from './workspace.js';

export interface WalkOptions {
  /** Enter linked folders, each real folder once. */
  followLinks?: boolean;
  /** Visit each folder's entries by code unit, not in the disk's order. */
  sorted?: boolean;
  /** Leaves out an entry, and all below it. */
  skip?: (name: string, path: string) => boolean;
}

/** Every path below `folder` that is not entered as a folder, depth first. That includes broken links. */
export function walk(workspace: Workspace, folder: string, options: WalkOptions = {}): string[] {
  if (!workspace.isFolder(folder)) return [];
  const found: string[] = [];
  const entered = new Set<string>();
  const enter = (at: string): void => {
    entered.add(workspace.resolve(at).real);
    const names = workspace.list(at);
    for (const name of options.sorted ? names.toSorted() : names) {
      const path = childOf(at, name);
      if (options.skip?.(name, path)) continue;
      const { kind, real, linkTarget } = workspace.resolve(path);
      if (kind !== 'folder' || (linkTarget && !options.followLinks)) found.push(path);
      else if (!entered.has(real)) enter(path);
    }
  };
  enter(folder);
  return found;
}
