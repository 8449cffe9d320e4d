import { catalogOf, isSample } from '../../agents/catalog.js';
import { configOf, isIgnoredBy } from '../../config/load.js';
import { guardMatcher, toPathPattern } from '../../runtime/hook/path-pattern.js';
import { type Guard, isPathGuard } from '../../runtime/hook/store.js';
import { unique } from '../../text/collections.js';
import { parentOf, upwardFrom } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';

/** The subfolders where people are likely to start an agent: on the way to a guarded path, or with instructions. */
export function likelyStartFolders(workspace: Workspace, guards: readonly Guard[]): string[] {
  const config = configOf(workspace);
  const isOwn = (path: string): boolean => !isSample(path) && !isIgnoredBy(config, path);
  const globs = guards.filter(isPathGuard).map(({ path }) => path);
  const matchers = globs.map(guardMatcher);
  const ends = globs.flatMap((glob) => {
    const { base, isPlain } = toPathPattern(glob);
    return [
      base,
      ...(isPlain ? [] : unique(workspace.index.paths.filter(guardMatcher(glob)).filter(isOwn).map(parentOf))),
    ];
  });
  // A guarded folder gets no file of ours, which a migration tool or a generator could trip over.
  const onTheWay = unique(ends.flatMap(upwardFrom)).filter((folder) => !matchers.some((matches) => matches(folder)));
  const instructed = catalogOf(workspace)
    .filter(({ kind, path }) => (kind === 'instructions' || kind === 'rule') && isOwn(path))
    .map(({ folder }) => folder);
  return unique([...onTheWay, ...instructed])
    .filter((folder) => folder !== '' && workspace.index.hasFolder(folder))
    .sort();
}
