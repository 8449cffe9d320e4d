// The folders in which skills, commands and custom agents are looked for.
import { gitRootOf } from '../../workspace/git-root.js';
import { childOf, foldersBetween, isInside, upwardFrom } from '../../workspace/paths.js';
import { inHome, pathsIn, variable } from '../common/environment.js';
import type { Launch, Remarks } from '../model.js';
import { fitList, offerAgents, offerCommands, offerSkills } from './offers.js';

export function offerAll(launch: Launch, userFolder: string | undefined, remarks: Remarks): void {
  const { workspace, startFolder } = launch;
  const gitRoot = gitRootOf(workspace, startFolder);
  const skillRoot = gitRoot ?? brokenWorktreeOf(launch);
  const shared = variable(launch, 'COPILOT_HOME') ? undefined : inHome(launch, '.agents');
  const skills = foldersUpTo(launch, skillRoot, ['.github/skills', '.agents/skills', '.claude/skills']);
  offerSkills(workspace, [...skills, ...pathsIn([userFolder, shared], ['skills'])], remarks);
  offerCommands(workspace, foldersUpTo(launch, skillRoot, ['.claude/commands']), remarks);
  remarks.onRequest = fitList(remarks.onRequest);
  const agents = foldersUpTo(launch, gitRoot, ['.github/agents', '.claude/agents']);
  offerAgents(workspace, [...pathsIn([userFolder], ['agents']), ...agents], remarks);
}

/** For skills, a .git file marks a root even if it points nowhere. */
function brokenWorktreeOf({ workspace, startFolder }: Launch): string | undefined {
  const folder = upwardFrom(startFolder).find((at) => workspace.isFile(childOf(at, '.git')));
  return folder && workspace.read(childOf(folder, '.git'))?.utf8.startsWith('gitdir: ') ? folder : undefined;
}

/** Without a root the search ends with the home folder, or at the top. The user's own .claude is never searched. */
function foldersUpTo({ workspace, startFolder }: Launch, root: string | undefined, names: string[]): string[] {
  const home = workspace.user && workspace.resolve(workspace.user.home).real;
  const top = root ?? (home && isInside(startFolder, home) ? home : undefined);
  const folders = top === undefined ? upwardFrom(startFolder).toReversed() : foldersBetween(top, startFolder);
  const ordered = [startFolder, ...folders.slice(0, -1)];
  return names.flatMap((name) =>
    pathsIn(name.startsWith('.claude/') ? ordered.filter((folder) => folder !== home) : ordered, [name]),
  );
}
