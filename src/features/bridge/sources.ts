import { catalogOf, isSample } from '../../agents/catalog.js';
import type { Bridge } from '../../agents/descriptor.js';
import { AGENT_IDS, type AgentId } from '../../agents/ids.js';
import { AGENTS } from '../../agents/registry.js';
import { configOf, isIgnoredBy } from '../../config/load.js';
import { AgentbriefError } from '../../text/errors.js';
import { childOf, nameOf } from '../../workspace/paths.js';
import type { SourceFile } from '../../workspace/source.js';
import type { Workspace } from '../../workspace/workspace.js';

export const SOURCE_NAME = 'AGENTS.md';

/** The agent whose own file becomes the AGENTS.md of a repository that has none. */
export const ADOPTED: Adopted = AGENT_IDS.flatMap((agent) => {
  const adoption = AGENTS[agent].bridge?.adoption;
  return adoption ? { agent, ...adoption } : [];
})[0] as Adopted;

type Adopted = { agent: AgentId } & NonNullable<Bridge['adoption']>;

/** Claude Code loads no larger file, and no model has room for one. */
export const MAX_BRIDGED_BYTES: number = 4 * 2 ** 20;

/** The AGENTS.md files to deliver, by their folder from the root. */
export type Sources = ReadonlyMap<string, SourceFile>;

/** Fixtures, templates, other people's code and what the config ignores are not the team's instructions. */
export function isLeftAlone(workspace: Workspace, path: string): boolean {
  return isSample(path) || isIgnoredBy(configOf(workspace), path);
}

export function sourcesOf(workspace: Workspace): { sources: Sources; samples: string[] } {
  const sources = new Map<string, SourceFile>();
  const samples: string[] = [];
  for (const { path, folder, kind } of catalogOf(workspace)) {
    if (kind !== 'instructions' || nameOf(path) !== SOURCE_NAME || path !== childOf(folder, SOURCE_NAME)) continue;
    const file = workspace.read(workspace.absolute(path));
    if (!file || !/\S/.test(file.utf8)) continue;
    if (isLeftAlone(workspace, path)) samples.push(path);
    else if (file.bytes.length <= MAX_BRIDGED_BYTES) sources.set(folder, file);
    else throw new AgentbriefError(`cannot bridge ${path}: it is over the limit of 4 MiB; shorten it`);
  }
  return { sources, samples };
}
