import { guardMatcher } from '../../runtime/hook/path-pattern.js';
import { type Guard, isPathGuard } from '../../runtime/hook/store.js';
import type { Workspace } from '../../workspace/workspace.js';
import { filesStating } from './rules.js';

export type ListedGuard = Guard & {
  /** The instruction files that state it. */
  statedIn: string[];
  /** How many of the files that git does not ignore a path guard covers. */
  files?: number;
};

export function listedGuard(workspace: Workspace, guard: Guard): ListedGuard {
  const listed = { ...guard, statedIn: filesStating(workspace, guard) };
  return isPathGuard(guard)
    ? { ...listed, files: workspace.index.paths.filter(guardMatcher(guard.path)).length }
    : listed;
}
