import { stripBom } from '../../text/encoding.js';
import { gitRootOf } from '../../workspace/git-root.js';
import { childOf, foldersBetween, parentOf, topOf, upwardFrom } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { emptySkip, readCandidate, skipLosers } from '../common/candidates.js';
import { inHome, isSwitchedOn, pathsIn, pathVariable } from '../common/environment.js';
import type { Launch, Load, LoadReason, Remarks, Session } from '../model.js';
import { listedFiles } from './config.js';
import { offerAgents, offerCommands, offerSkills } from './offers.js';

export function launchOpencode(launch: Launch, remarks: Remarks): Session {
  const { workspace, startFolder } = launch;
  const isClaudeOff = isSwitchedOn(launch, 'OPENCODE_DISABLE_CLAUDE_CODE');
  const readsClaude = !isClaudeOff && !isSwitchedOn(launch, 'OPENCODE_DISABLE_CLAUDE_CODE_PROMPT');
  const names = readsClaude ? ['AGENTS.md', 'CLAUDE.md', 'CONTEXT.md'] : ['AGENTS.md', 'CONTEXT.md'];
  const folders = foldersBetween(gitRootOf(workspace, startFolder) ?? topOf(startFolder), startFolder).reverse();
  const chain = isSwitchedOn(launch, 'OPENCODE_DISABLE_PROJECT_CONFIG') ? [] : folders;
  const [globalFolder] = pathsIn([pathVariable(launch, 'XDG_CONFIG_HOME') ?? inHome(launch, '.config')], ['opencode']);
  const chosenFolder = pathVariable(launch, 'OPENCODE_CONFIG_DIR');

  // A path loads once, compared as text: two links to one file both load.
  const taken = new Set<string>();
  const load = (path: string, reason: LoadReason, via?: string): Load[] => {
    const file = taken.has(path) ? undefined : readCandidate(workspace, path, remarks);
    taken.add(path);
    const text = stripBom(file?.utf8 ?? '');
    if (file && text === '') remarks.skipped.push(emptySkip(path));
    return file && text ? [{ path, file, reason, via, text }] : [];
  };
  const first = (groups: string[][]): string[] => firstThatExists(workspace, groups, remarks);

  const globalFiles = [
    pathsIn([chosenFolder ?? globalFolder], ['AGENTS.md']),
    pathsIn([readsClaude ? inHome(launch, '.claude') : undefined], ['CLAUDE.md']),
  ];
  const start = [
    ...first(globalFiles).flatMap((path) => load(path, 'user')),
    ...first(names.map((name) => pathsIn(chain, [name]))).flatMap((path) => load(path, 'project')),
    ...listedFiles(launch, { chain, globalFolder, chosenFolder }, remarks).flatMap(({ path, via }) =>
      load(path, 'resource', via),
    ),
  ];
  const sharedSkills = isClaudeOff ? ['.agents/skills'] : ['.agents/skills', '.claude/skills'];
  // Whatever it reads last wins a clash of names.
  const ownFolders = [
    chosenFolder,
    inHome(launch, '.opencode'),
    ...pathsIn(chain.toReversed(), ['.opencode']),
    globalFolder,
  ].filter((folder) => folder !== undefined && workspace.isFolder(folder));
  const sharedFolders = pathsIn([...folders.toReversed(), inHome(launch, '')], sharedSkills);
  offerSkills(workspace, [...pathsIn(ownFolders, ['skills', 'skill']), ...sharedFolders], remarks);
  offerAgents(workspace, pathsIn(ownFolders, ['agents', 'agent']), remarks);
  offerCommands(workspace, pathsIn(ownFolders, ['commands', 'command']), remarks);

  const read = (path: string): Load[] =>
    (isBinary(workspace, path) ? [] : upwardFrom(parentOf(path)))
      // A test of spelling alone: started in "app", a read in "app-admin" counts as below it.
      .filter((folder) => folder.startsWith(startFolder) && folder !== startFolder)
      .flatMap((folder) => first(names.map((name) => [childOf(folder, name)])))
      .flatMap((found) => (found === path ? [] : load(found, 'nested')));
  return { start, read, compact: () => start };
}

/** The read tool refuses such a file, and so brings nothing. */
function isBinary(workspace: Workspace, path: string): boolean {
  return workspace.read(path)?.bytes.subarray(0, 4096).includes(0) ?? false;
}

/** The existing paths of the first group that has any. An empty file or a folder counts; a broken link does not. */
function firstThatExists(workspace: Workspace, groups: string[][], remarks: Remarks): string[] {
  for (const [i, group] of groups.entries()) {
    const existing = group.filter((path) => workspace.exists(path));
    const [nearest] = existing;
    if (nearest === undefined) continue;
    const loop = group.find((path) => !existing.includes(path) && workspace.resolve(path).kind === 'loop');
    if (loop) {
      const message = `${workspace.relative(loop)} is a loop of links, which makes opencode drop every file of that name`;
      const skip = { reason: 'broken-link', by: loop, message, help: 'delete that link' } as const;
      remarks.skipped.push(...existing.map((path) => ({ path, ...skip })));
      continue;
    }
    for (const loser of groups.slice(i + 1).flat()) {
      skipLosers(workspace, existing.find((path) => parentOf(path) === parentOf(loser)) ?? nearest, [loser], remarks);
    }
    return existing;
  }
  return [];
}
