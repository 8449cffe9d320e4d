import { statSync } from 'node:fs';
import { dependOnWorkTree, tryGit } from './git.js';
import type { Workspace } from './workspace.js';

/** As git has the file, which is what every other clone gets; as the disk has it where it is untracked. */
export function lacksExecuteBit(workspace: Workspace, relative: string): boolean {
  dependOnWorkTree();
  const staged = tryGit(workspace.root, ['ls-files', '--stage', '--', `:(literal)${relative}`]);
  if (staged) return staged.startsWith('100644');
  const mode = statSync(workspace.absolute(relative), { throwIfNoEntry: false })?.mode;
  return process.platform !== 'win32' && mode !== undefined && (mode & 0o111) === 0;
}
