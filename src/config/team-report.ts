import type { Team } from './team.js';

const SOURCES: Record<Team['pickedBy'], string> = {
  request: 'from --agent',
  config: 'from agentbrief.json',
  files: "from the repository's files; choose with --agent",
};

/** Says which agents were picked, and how. */
export function describeTeam({ agents, pickedBy }: Team): string {
  return `agents: ${agents.join(', ') || 'none'} (${SOURCES[pickedBy]})`;
}
