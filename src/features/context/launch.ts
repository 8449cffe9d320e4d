import { AGENT_IDS, type AgentId } from '../../agents/ids.js';
import type { Launch } from '../../agents/model.js';
import { AGENTS } from '../../agents/registry.js';
import { pickTeam, type Team } from '../../config/team.js';
import { AgentbriefError } from '../../text/errors.js';
import { closest } from '../../text/words.js';
import { openMachine, openRepository } from '../../workspace/open.js';
import { childOf, nameOf, parentOf } from '../../workspace/paths.js';
import type { User, Workspace } from '../../workspace/workspace.js';

export interface LaunchRequest {
  /** Real. */
  startFolder: string;
  /** Without one, only the repository's own files count. */
  user: User | undefined;
  agents: readonly AgentId[] | undefined;
  customAgent: string | undefined;
}

/** Where the agents start, and which of them to show. */
export function prepareLaunch({ startFolder, user, agents, customAgent }: LaunchRequest): {
  launch: Launch;
  team: Team;
} {
  const workspace = user ? openMachine(startFolder, user) : openRepository(startFolder);
  const team = teamToShow(workspace, agents);
  const runners = customAgent === undefined ? [] : AGENT_IDS.filter((agent) => AGENTS[agent].customAgents);
  for (const agent of runners.filter((runner) => !team.agents.includes(runner))) {
    if (team.pickedBy === 'request') throw new AgentbriefError(`--${agent}-agent needs ${agent} among the agents`);
    team.agents.push(agent);
  }
  return { launch: { workspace, startFolder, customAgent }, team };
}

/** All where nothing points to any. */
export function teamToShow(workspace: Workspace, requested: readonly AgentId[] | undefined): Team {
  const picked = pickTeam(workspace, requested);
  return picked.agents.length > 0 ? picked : { ...picked, agents: [...AGENT_IDS] };
}

/** Checks a file that an agent is to read. A folder is refused, since reading one loads nothing for most agents. */
export function fileToRead(workspace: Workspace, path: string): string {
  const { kind } = workspace.resolve(path);
  const shown = workspace.relative(path) || '.';
  if (kind === 'file') return path;
  if (kind === 'folder')
    throw new AgentbriefError(`${shown} is a folder; name a file in it, or start there with -C ${shown}`);
  const guess = closest(nameOf(path), workspace.list(parentOf(path)));
  const scope = workspace.user ? '' : ' among the files that git does not ignore';
  const help = guess ? `; did you mean ${workspace.relative(childOf(parentOf(path), guess))}?` : '';
  throw new AgentbriefError(`there is no file ${shown}${scope}${help}`);
}
