import { AgentbriefError } from '../text/errors.js';
import { closest } from '../text/words.js';

export const AGENT_IDS = ['codex', 'claude', 'kiro', 'copilot', 'cursor', 'gemini', 'opencode'] as const;

export type AgentId = (typeof AGENT_IDS)[number];

export function toAgentId(name: string): AgentId {
  const id = AGENT_IDS.find((known) => known === name.trim().toLowerCase());
  if (id) return id;
  const guess = closest(name, AGENT_IDS) ?? AGENT_IDS.find((known) => name.toLowerCase().includes(known));
  const help = guess ? `did you mean ${guess}?` : `choose from ${AGENT_IDS.join(', ')}`;
  throw new AgentbriefError(`unknown agent "${name}"; ${help}`);
}

/** Without repeats, in the order of `AGENT_IDS`. */
export function inAgentOrder(ids: Iterable<AgentId>): AgentId[] {
  const present = new Set(ids);
  return AGENT_IDS.filter((id) => present.has(id));
}
