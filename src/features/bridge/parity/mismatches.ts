import type { AgentId } from '../../../agents/ids.js';
import { type Region, surveyOf } from '../../../agents/survey.js';
import { oncePerPair, remembered } from '../../../text/collections.js';
import type { Workspace } from '../../../workspace/workspace.js';
import { alwaysOnMismatches } from './always-on.js';
import type { Mismatch } from './mismatch.js';
import { moverIn } from './moves.js';
import { foldersWithTools } from './rule-families.js';
import { ruleMismatches } from './rules.js';
import { skillMismatches } from './skills.js';

/** Compares what the team's agents get, folder by folder. */
export function mismatchesOf(workspace: Workspace, team: readonly AgentId[]): Mismatch[] {
  const { inRegion, inFolder } = finderOf(workspace, team.join());
  return [...inFolder(''), ...surveyOf(workspace).regions.flatMap(inRegion)];
}

/** Those of rules and skills alone, and without their moves, which takes no trace of every folder. */
export function toolMismatchesOf(workspace: Workspace, team: readonly AgentId[]): Mismatch[] {
  return [...foldersWithTools(workspace)].flatMap((folder) => {
    const scene = { workspace, team, folder };
    return [...ruleMismatches(scene, () => undefined), ...skillMismatches(scene)];
  });
}

/** Whether two always-on files, from the root, are copies that tell agents different things. */
export function haveDrifted(
  workspace: Workspace,
  team: readonly AgentId[],
  folder: string,
  pair: readonly string[],
): boolean {
  return finderOf(workspace, team.join())
    .inFolder(folder)
    .some((one) => one.kind === 'drifted' && pair.includes(one.path) && pair.includes(one.other));
}

const finderOf = oncePerPair((workspace: Workspace, key: string) => {
  const team = key.split(',').filter(Boolean) as AgentId[];
  const [byFolder, byRegion] = [new Map<string, Mismatch[]>(), new Map<Region, Mismatch[]>()];
  const find = (folder: string): Mismatch[] => {
    const scene = { workspace, team, folder };
    if (!foldersWithTools(workspace).has(folder)) return alwaysOnMismatches(scene);
    return [...alwaysOnMismatches(scene), ...ruleMismatches(scene, moverIn(scene)), ...skillMismatches(scene)];
  };
  const inFolder = (folder: string): Mismatch[] => remembered(byFolder, folder, find);
  const gather = ({ folders }: Region): Mismatch[] =>
    folders.flatMap((home) => (home === workspace.root ? [] : inFolder(workspace.relative(home))));
  return { inFolder, inRegion: (region: Region): Mismatch[] => remembered(byRegion, region, gather) };
});
