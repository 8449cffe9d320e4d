import { AgentbriefError } from '../text/errors.js';
import { closest } from '../text/words.js';

/** The one list of agents. Each has a folder of its name here, whose agent.ts describes it. */
export const AGENT_IDS = [
  'codex',
  'claude',
  'kiro',
  'copilot',
  'cursor',
  'gemini',
  'opencode',
  'copilot-vscode',
  'cline',
  'pi',
] as const;

export type AgentId = (typeof AGENT_IDS)[number];

/** AGENTS.md is written for everyone. It counts as this agent's file, which takes it and the shared skills as they are. */
export const AGENTS_MD_OWNER: AgentId = AGENT_IDS[0];

export function forEachAgent<T>(partOf: (id: AgentId) => T): Record<AgentId, T> {
  return Object.fromEntries(AGENT_IDS.map((id) => [id, partOf(id)])) as Record<AgentId, T>;
}

export function toAgentId(name: string): AgentId {
  const id = AGENT_IDS.find((known) => known === name.trim().toLowerCase());
  if (id) return id;
  const guess = closest(name, AGENT_IDS) ?? AGENT_IDS.find((known) => name.toLowerCase().match(`\\b${known}`));
  const help = guess ? `did you mean ${guess}?` : `choose from ${AGENT_IDS.join(', ')}`;
  throw new AgentbriefError(`unknown agent "${name}"; ${help}`);
}

/** Without repeats, in the order of `AGENT_IDS`. */
export function inAgentOrder(ids: Iterable<AgentId>): AgentId[] {
  const present = new Set(ids);
  return AGENT_IDS.filter((id) => present.has(id));
}
