import type { AgentId } from '../../agents/ids.js';
import type { Trace } from '../../agents/model.js';
import { anyFileIn, surveyOf } from '../../agents/survey.js';
import { trace } from '../../agents/trace.js';
import { configOf } from '../../config/load.js';
import { sum } from '../../text/collections.js';
import { estimateTokens } from '../../text/tokens.js';
import { formatNumber, listed } from '../../text/words.js';
import { isInside, parentOf } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';

/** What stands between agents and a file that has just grown: a byte limit, a token budget, or never loading it. */
export function deliveryWarnings(workspace: Workspace, agents: readonly AgentId[], path: string): string[] {
  const file = workspace.read(workspace.absolute(path));
  const folder = workspace.absolute(parentOf(path));
  const startFolders = [
    folder,
    ...surveyOf(workspace).startFolders.filter((it) => it !== folder && isInside(it, folder)),
  ];
  const warnings: string[] = [];
  const unreached: AgentId[] = [];
  for (const agent of agents) {
    const { start, onTouch, skipped } = trace(agent, { workspace, startFolder: folder }, [anyFileIn(folder)]);
    const excess = firstExcess(workspace, agent, startFolders);
    if (excess) warnings.push(excess);
    const isMet = [...start, ...onTouch].some((load) => load.file === file);
    if (!isMet && !skipped.some(({ reason }) => reason === 'over-budget')) unreached.push(agent);
  }
  if (unreached.length > 0) warnings.push(`${path} does not reach ${listed(unreached)}; run "agentbrief bridge"`);
  return warnings;
}

function firstExcess(workspace: Workspace, agent: AgentId, startFolders: readonly string[]): string | undefined {
  const budget = configOf(workspace).budgets?.[agent];
  for (const startFolder of startFolders) {
    const excess = excessIn(trace(agent, { workspace, startFolder }), workspace, budget);
    const where = startFolder === workspace.root ? '' : ` when started in ${workspace.relative(startFolder)}`;
    if (excess) return `${agent} is over its budget${where}: ${excess}`;
  }
  return undefined;
}

function excessIn({ start, skipped }: Trace, workspace: Workspace, budget: number | undefined): string | undefined {
  const cut = start.find(({ truncated }) => truncated);
  if (cut?.truncated) {
    return `it cuts ${workspace.relative(cut.path)} at line ${cut.truncated.line}; ${cut.truncated.help}`;
  }
  const dropped = skipped.find(({ reason }) => reason === 'over-budget');
  if (dropped) return `it drops ${workspace.relative(dropped.path)}; ${dropped.help ?? dropped.message}`;
  if (budget === undefined) return undefined;
  const tokens = sum(start.map(({ text }) => estimateTokens(text)));
  return tokens > budget ? `about ${formatNumber(tokens)} tokens at start, of ${formatNumber(budget)}` : undefined;
}
