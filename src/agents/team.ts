import type { Workspace } from '../workspace/workspace.js';
import { catalogOf, isSample } from './catalog.js';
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
  const catalog = catalogOf(workspace);
  const telling = catalog.some(({ path }) => !isSample(path)) ? catalog.filter(({ path }) => !isSample(path)) : catalog;
  // Shared skills are nobody's own, so alone they bring in Codex.
  const owners = telling.flatMap(({ owner }) => owner ?? []);
  return { agents: inAgentOrder(owners.length === 0 && telling.length > 0 ? ['codex'] : owners), pickedBy: 'files' };
}
