import { mkdirSync, writeFileSync } from 'node:fs';
import { gitFolderOf } from '../../../workspace/git-root.js';
import { childOf, portable, resolvePath } from '../../../workspace/paths.js';
import type { Workspace } from '../../../workspace/workspace.js';
import type { Mirror } from './mirror.js';

const HEAD = 'ref: refs/heads/main\n';

/** Repeats a folder's .git as an empty repository: without history, hooks or config, which can start programs. */
export function addGit(source: Workspace, mirror: Mirror, folder: string): void {
  const entry = childOf(folder, '.git');
  // A view of the repository alone has no .git, and takes its root for that of a work tree.
  if (!source.user && folder === source.root) initialise(mirror.inCopy(entry));
  const gitFolder = gitFolderOf(source, folder);
  const realOf = (path: string): string => mirror.inCopy(source.resolve(path).real);
  mirror.add(entry, () => (gitFolder ? `gitdir: ${realOf(gitFolder)}\n` : 'not a repository\n'));
  if (!gitFolder) return;

  const pointer = source.read(childOf(gitFolder, 'commondir'))?.utf8.trim();
  const common = pointer ? resolvePath(gitFolder, portable(pointer)) : gitFolder;
  for (const at of [gitFolder, common]) {
    mirror.add(childOf(at, 'HEAD'), () => HEAD);
    initialise(realOf(at));
  }
  mirror.add(childOf(common, 'info/exclude'));
  mirror.add(childOf(gitFolder, 'commondir'), () => `${realOf(common)}\n`);
  mirror.add(childOf(gitFolder, 'gitdir'), () => `${realOf(entry)}\n`);
}

function initialise(gitFolder: string): void {
  for (const name of ['objects', 'refs']) mkdirSync(childOf(gitFolder, name), { recursive: true });
  writeFileSync(childOf(gitFolder, 'HEAD'), HEAD);
}
