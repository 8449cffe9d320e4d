import { AGENT_IDS, type AgentId } from '../../agents/ids.js';
import { hasHook, hookFormatsOf } from '../../agents/installed-hooks.js';
import { AGENTS } from '../../agents/registry.js';
import type { Draft } from '../../edit/draft.js';
import { installHook, removeHook } from '../../edit/hooks/install.js';
import { listed } from '../../text/words.js';
import { type Bridging, planBridge } from '../bridge/plan.js';
import { saveAgents } from '../init/save-agents.js';
import { isMemoryWired } from '../memory/setup.js';
import { addMcpEntries, removeMcpEntries } from './mcp-entries.js';
import { addWorkflow, removeWorkflow } from './workflow.js';

export interface SetupRequest {
  agents: readonly AgentId[];
  mcp: boolean;
  ci: boolean;
  /** Where the workflow installs agentbrief from. */
  url: string | undefined;
}

export interface Setup {
  bridging: Bridging;
  /** The agents that are told at the end of a turn what their work broke, and those that have no hook for it. */
  checked: AgentId[];
  unchecked: AgentId[];
  /** Absent unless the server was asked for. */
  mcp?: { registered: AgentId[]; unregistered: AgentId[] } | undefined;
}

export function planTeamSetup(draft: Draft, { agents, mcp, ci, url }: SetupRequest): Setup {
  saveAgents(draft, agents);
  const bridging = planBridge(draft, agents);
  const checked = agents.filter((agent) => AGENTS[agent].hooks?.continueTurn);
  // At the start of a session, the first hook notes which faults were there before.
  for (const format of hookFormatsOf(checked)) {
    for (const event of ['session-start', 'turn-end'] as const) installHook(draft, format, event);
  }
  if (mcp) addMcpEntries(draft, agents);
  if (ci) addWorkflow(draft, url);
  const registered = agents.filter((agent) => AGENTS[agent].mcp);
  const others = (some: readonly AgentId[]): AgentId[] => agents.filter((agent) => !some.includes(agent));
  return {
    bridging,
    checked,
    unchecked: others(checked),
    mcp: mcp ? { registered, unregistered: others(registered) } : undefined,
  };
}

/** Takes out the hooks, the MCP entries and the workflow. Gives the files that stay because somebody changed ours. */
export function planSetupRemoval(draft: Draft, agents: readonly AgentId[] | undefined): string[] {
  for (const format of hookFormatsOf(agents).filter((each) => hasHook(draft.base, each, 'turn-end'))) {
    removeHook(draft, format, 'turn-end');
    if (!isMemoryWired(draft)) removeHook(draft, format, 'session-start');
  }
  return [...removeMcpEntries(draft, agents ?? AGENT_IDS), ...(agents ? [] : removeWorkflow(draft))];
}

export function setupSummary({ checked, unchecked, mcp }: Setup): string[] {
  const about = (agents: readonly AgentId[] | undefined, line: (names: string) => string): string[] =>
    agents?.length ? [line(listed(agents))] : [];
  return [
    ...about(checked, (names) => `At the end of a turn, ${names} will hear which instructions the session made false.`),
    ...about(unchecked, (names) => `There is no such hook in ${names}.`),
    ...about(mcp?.registered, (names) => `The MCP server is registered with ${names}.`),
    ...about(mcp?.unregistered, (names) => `A repository cannot register one with ${names}.`),
  ];
}

export function setupNotes({ checked }: Setup): string[] {
  const steps = hookFormatsOf(checked).flatMap(({ agent, consent }) => (consent ? `  ${agent}: ${consent}` : []));
  return steps.length > 0
    ? ['The hooks need agentbrief on the PATH or in node_modules, and each person must:', ...steps]
    : [];
}
