import { AGENT_IDS, type AgentId } from '../../agents/ids.js';
import { AGENTS } from '../../agents/registry.js';
import type { Wire } from '../../agents/wire.js';
import { AgentbriefError } from '../../text/errors.js';

/** Whether an agent can be run against a mock model. */
export function isDriven(agent: AgentId): boolean {
  return AGENTS[agent].wire !== undefined;
}

export const DRIVEN_AGENTS: AgentId[] = AGENT_IDS.filter(isDriven);

export function wireOf(agent: AgentId): Wire {
  const { name, wire } = AGENTS[agent];
  if (wire) return wire;
  throw new AgentbriefError(
    `${name} cannot be run against a mock model; run "agentbrief verify --canary --agent ${agent}"`,
  );
}
