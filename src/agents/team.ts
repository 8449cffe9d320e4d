import type { Workspace } from '../workspace/workspace.js';
import { catalogOf } from './catalog.js';
import { type AgentId, inAgentOrder } from './ids.js';

/** The agents that a command speaks about, and where that choice comes from. */
export interface Team {
  agents: AgentId[];
  pickedBy: 'request' | 'config' | 'files';
}

/** With no request, no config and no agent files, the team is empty. */
export function pickTeam(workspace: Workspace, requested?: readonly AgentId[], configured?: readonly AgentId[]): Team {
  if (requested?.length) return { agents: [...new Set(requested)], pickedBy: 'request' };
  if (configured?.length) return { agents: [...new Set(configured)], pickedBy: 'config' };
  return { agents: inAgentOrder(catalogOf(workspace).flatMap(({ owner }) => owner ?? [])), pickedBy: 'files' };
}
