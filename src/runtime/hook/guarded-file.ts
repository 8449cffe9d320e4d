// Whether a change reaches a file that a path guard covers.
import { unique } from '../../text/collections.js';
import { childOf, isInside, nameOf, parentOf, relativePath, resolvePath } from '../../workspace/paths.js';
import { walk } from '../../workspace/walk.js';
import type { Workspace } from '../../workspace/workspace.js';
import { realPathOf } from './disk.js';
import type { Change } from './effects.js';
import { pathBelow, toPathPattern } from './path-pattern.js';

/** Makes a function that gives the first guarded file that a change reaches, of those that count. */
export function guardedFileFinder(
  disk: Workspace,
  glob: string,
  counts = (_file: string, _change: Change): boolean => true,
): (change: Change) => string | undefined {
  const { base, matchesBelow } = toPathPattern(glob);
  const bases = unique([disk.absolute(base), disk.resolve(disk.absolute(base)).real]);
  const isCovered = (path: string): boolean =>
    bases.some((at) => {
      const rest = pathBelow(at, path);
      return rest !== undefined && matchesBelow(rest);
    });
  const isInGuardedFolder = (path: string): boolean =>
    isCovered(path) || (base !== '' && /^\*[^/]*$/.test(nameOf(glob)) && disk.absolute(parentOf(glob)) === path);
  return (change) => {
    const spellings = spellingsOf(disk, change);
    const only = change.coversGuardedFolder && spellings.some(isInGuardedFolder) ? undefined : change.only;
    const isGuarded = (path: string): boolean => isCovered(path) && counts(path, change);
    const named = only ? undefined : spellings.find(isGuarded);
    if (named !== undefined || change.tree === undefined) return named;
    // `only` may read the file or ask git, so it comes after the glob.
    return spellings
      .flatMap((path) => bases.flatMap((at) => filesBelow(disk, change, path, at)))
      .find(({ source, target }) => isCovered(target) && (only?.(source) ?? true) && counts(target, change))?.target;
  };
}

/** The path as written, the entry that it names and, for a write, the file behind that entry. */
function spellingsOf(disk: Workspace, { path, action }: Change): string[] {
  const isThroughLink = action === 'write' || /\/\.{0,2}$/.test(path);
  const entry = resolvePath(realPathOf(disk, parentOf(path)), nameOf(path));
  return unique([resolvePath('', path), entry, ...(isThroughLink ? [realPathOf(disk, path)] : [])]);
}

/** The files that change under both `path` and `base`. */
function filesBelow(disk: Workspace, change: Change, path: string, base: string): { source: string; target: string }[] {
  const { tree = path, action } = change;
  const towardBase = pathBelow(base, path) === undefined ? pathBelow(path, base) : '';
  if (towardBase === undefined) return [];
  if (action === 'remove' && disk.resolve(path).linkTarget !== undefined) return [];
  const source = realPathOf(disk, tree);
  const start = childOf(source, towardBase);
  const targetOf = (file: string): string => childOf(path, relativePath(source, file));
  const skip = (_name: string, file: string): boolean => isInScratchFolder(disk, targetOf(file), base);
  const files = disk.isFile(start) ? [start] : walk(disk, start, { skip });
  return files.map((file) => ({ source: file, target: targetOf(file) }));
}

// Clearing out node_modules or a build folder is ordinary work, though a lock file or the like lies in it.
function isInScratchFolder(disk: Workspace, file: string, base: string): boolean {
  const isIgnored = (folder: string): boolean =>
    folder !== disk.root && isInside(folder, disk.root) && disk.isIgnored(`${disk.relative(folder)}/`);
  if (/(?:^|\/)(?:node_modules|\.git)\//.test(pathBelow(base, file) ?? '')) return true;
  return isIgnored(parentOf(file)) && !isIgnored(base);
}
