import { childOf, isInside, nameOf, parentOf, portable, resolvePath, upwardFrom } from './paths.js';
import type { Workspace } from './workspace.js';

/** The top of the work tree around a folder, as git sees it: an empty .git is passed over, a junk one ends the search. */
export function gitRootOf(workspace: Workspace, folder: string): string | undefined {
  if (!workspace.user) return workspace.root;
  for (const candidate of upwardFrom(folder)) {
    if (gitFolderOf(workspace, candidate)) return candidate;
    if (workspace.isFile(childOf(candidate, '.git'))) return undefined;
  }
  return undefined;
}

/** The folder where git keeps the state of the work tree at `root`. */
export function gitFolderOf(workspace: Workspace, root: string): string | undefined {
  const entry = childOf(root, '.git');
  const pointer = /^gitdir: (.+)/.exec(workspace.read(entry)?.utf8 ?? '')?.[1];
  const folder = pointer ? resolvePath(root, portable(pointer.trim())) : entry;
  return workspace.isFile(childOf(folder, 'HEAD')) ? folder : undefined;
}

/** For a linked worktree, the checkout that it belongs to; otherwise `root` itself. */
export function mainCheckoutOf(workspace: Workspace, root: string): string {
  const gitFolder = workspace.user && gitFolderOf(workspace, root);
  const pointer = gitFolder && workspace.read(childOf(gitFolder, 'commondir'))?.utf8.trim();
  if (!gitFolder || !pointer) return root;
  const common = workspace.resolve(resolvePath(gitFolder, portable(pointer))).real;
  return nameOf(common) === '.git' ? parentOf(common) : root;
}

/** The nearest folder at or above `folder` that holds an entry with one of these names. */
export function markedFolderOf(workspace: Workspace, folder: string, markers: readonly string[]): string | undefined {
  // A view of the repository alone has one .git, at its root.
  const isByGit = markers.length === 1 && markers[0] === '.git';
  if (isByGit && !workspace.user && isInside(folder, workspace.root)) return workspace.root;
  return upwardFrom(folder).find((at) => markers.some((marker) => workspace.exists(resolvePath(at, marker))));
}
