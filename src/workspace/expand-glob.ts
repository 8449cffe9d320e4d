import { unique } from '../text/collections.js';
import { AgentbriefError } from '../text/errors.js';
import { formatNumber } from '../text/words.js';
import { expandBraces, globMatcher } from './glob.js';
import { childOf, isAbsolute, resolvePath, topOf } from './paths.js';
import type { Workspace } from './workspace.js';

/** Outside a repository, opencode searches from the top of the disk. */
const MAX_FOLDERS = 200_000;

/** The files that a pattern matches from a folder, sorted. `**` enters no linked folder, and none that is `skipped`. */
export function expandGlob(workspace: Workspace, folder: string, pattern: string, skipped = ['.git']): string[] {
  const withSubfolders = (top: string): string[] => {
    const folders = [top];
    for (const at of folders) {
      if (folders.length > MAX_FOLDERS)
        throw new AgentbriefError(
          `${pattern} would search over ${formatNumber(MAX_FOLDERS)} folders below ${top}; use --no-user`,
        );
      for (const name of workspace.list(at)) {
        if (!skipped.includes(name) && isPlainFolder(workspace, childOf(at, name))) folders.push(childOf(at, name));
      }
    }
    return folders;
  };
  const step = (places: string[], segment: string): string[] => {
    if (segment === '**') return unique(places.flatMap(withSubfolders));
    if (!/[*?[]/.test(segment)) return places.map((at) => resolvePath(at, segment));
    const matches = globMatcher(segment);
    return places.flatMap((at) => workspace.list(at).flatMap((name) => (matches(name) ? childOf(at, name) : [])));
  };
  const found = expandBraces(pattern).flatMap((plain) => {
    const top = isAbsolute(plain) ? topOf(plain) : '';
    const segments = plain
      .slice(top.length)
      .replace(/(^|\/)\*\*$/, '$&/*')
      .split('/');
    return segments.reduce(step, [top || folder]);
  });
  return unique(found)
    .filter((path) => workspace.isFile(path))
    .sort();
}

function isPlainFolder(workspace: Workspace, path: string): boolean {
  if (!workspace.user) return workspace.index.hasFolder(workspace.relative(path));
  const { kind, linkTarget } = workspace.resolve(path);
  return kind === 'folder' && linkTarget === undefined;
}
