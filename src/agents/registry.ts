import type { Agent } from './descriptor.js';
import { type AgentId, forEachAgent } from './ids.js';

// The bundler resolves this path for every folder, so that ids.ts is the only list.
export const AGENTS: Record<AgentId, Agent> = forEachAgent((id) => require(`./${id}/agent.ts`).agent);

/** What all agents say together, without repeats. */
export function ofAllAgents<T>(partOf: (agent: Agent) => T | readonly T[] | undefined): T[] {
  return [...new Set(Object.values(AGENTS).flatMap((agent) => partOf(agent) ?? []))];
}
