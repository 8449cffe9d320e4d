// Measures each chain of files against the limits that hold for it.
import type { AgentId } from '../../../agents/ids.js';
import type { Load } from '../../../agents/model.js';
import { surveyOf } from '../../../agents/survey.js';
import { oncePerPair, sum } from '../../../text/collections.js';
import { estimateTokens } from '../../../text/tokens.js';
import type { SourceFile } from '../../../workspace/source.js';
import type { Workspace } from '../../../workspace/workspace.js';

export interface Budgets {
  /** The most tokens at start. */
  tokens: Partial<Record<AgentId, number>>;
  /** The one start folder that they hold for, from the root. By default they hold for all. */
  start?: string | undefined;
}

/** The files that share one limit. Paths are from the root. */
export interface Chain {
  agent: AgentId;
  /** The start folder, or the file for a limit on one file. */
  place: string;
  unit: 'bytes' | 'tokens';
  used: number;
  limit: number;
  /** Once for each time that it is loaded. */
  files: string[];
}

/** From this share of an agent's byte limit on, the next paragraph that someone adds is cut. */
export const NEAR_LIMIT = 0.95;
/** What a chain is brought down to, as a share of its limit. */
export const FILL = 0.94;

const tokensIn = oncePerPair((_: SourceFile, text: string) => estimateTokens(text));

export function tokensOf(loads: readonly Load[]): number {
  return sum(loads.map(({ file, text }) => tokensIn(file, text)));
}

/** The root's come first. */
export function chainsOf(workspace: Workspace, team: readonly AgentId[], budgets: Budgets): Chain[] {
  const survey = surveyOf(workspace);
  const pathOf = (path: string): string => workspace.relative(workspace.resolve(path).real);
  const chains = new Map<string, Chain>();
  const add = (chain: Chain): unknown => chains.has(keyOf(chain)) || chains.set(keyOf(chain), chain);
  const starts = new Set([...survey.startFolders, workspace.absolute(budgets.start ?? '')]);
  for (const agent of team) {
    const limit = budgets.tokens[agent];
    for (const folder of starts) {
      const place = workspace.relative(folder);
      const { start, budget } = survey.startIn(agent, folder);
      const files = (budget?.files ?? start.filter((load) => !load.isContinuation)).map(({ path }) => pathOf(path));
      if (budget) add({ agent, place, unit: 'bytes', used: budget.used, limit: budget.limit, files });
      if (limit !== undefined && place === (budgets.start ?? place))
        add({ agent, place, unit: 'tokens', used: tokensOf(start), limit, files });
    }
    for (const { start, onTouch, budget } of survey.regions.flatMap((region) => region.traces(agent))) {
      for (const { file, truncated } of budget ? [] : [...start, ...onTouch]) {
        if (!truncated) continue;
        const place = workspace.relative(file.real);
        const most = truncated.fittingBytes ?? truncated.keptBytes;
        add({ agent, place, unit: 'bytes', used: file.bytes.length, limit: most, files: [place] });
      }
    }
  }
  return [...chains.values()].sort((a, b) => a.files.length - b.files.length);
}

export function keyOf({ agent, unit, place }: Chain): string {
  return `${agent} ${unit} ${place}`;
}
