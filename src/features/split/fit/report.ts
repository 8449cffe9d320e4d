import type { AgentId } from '../../../agents/ids.js';
import { AGENTS } from '../../../agents/registry.js';
import { surveyOf } from '../../../agents/survey.js';
import { groupBy, sum } from '../../../text/collections.js';
import { printableLine } from '../../../text/printable.js';
import { tableLines } from '../../../text/table.js';
import { estimateTokens } from '../../../text/tokens.js';
import { counted, formatNumber, listed } from '../../../text/words.js';
import type { Workspace } from '../../../workspace/workspace.js';
import { type Budgets, tokensOf } from './limits.js';
import type { Fitting } from './plan.js';

type Fitted = Fitting['chains'][number];

const SHOWN_CHAINS = 5;

/** Estimated tokens for a session that starts at the root, before and after. */
export interface AgentShares {
  agent: AgentId;
  start: [number, number];
  read: [number, number];
  request: [number, number];
}

export function sharesOf(
  before: Workspace,
  { draft, splits, applied }: Fitting,
  team: readonly AgentId[],
): AgentShares[] {
  const after = draft.workspace;
  const pagesOf = (agent: AgentId): Set<string | undefined> => {
    const moves = splits.flatMap(({ source, moves: all }) => (source.agents.includes(agent) ? all : []));
    return new Set(moves.filter(({ to }) => to.kind === 'page').map((move) => applied.paths.get(move)));
  };
  const measure = (workspace: Workspace, agent: AgentId): [number, number, number] => {
    const { start, onTouch, scoped, onRequest } = surveyOf(workspace).traceFrom(agent, workspace.root);
    const waiting = scoped.filter(({ file }) => ![...start, ...onTouch].some((load) => load.file === file));
    const rules = sum(waiting.map(({ file }) => estimateTokens(file.utf8)));
    return [tokensOf(start), tokensOf(onTouch) + rules, tokensOf(onRequest)];
  };
  return team.map((agent) => {
    const [was, is] = [measure(before, agent), measure(after, agent)];
    const pages = sum([...pagesOf(agent)].map((path = '') => estimateTokens(draft.readText(path) ?? '')));
    return { agent, start: [was[0], is[0]], read: [was[1], is[1]], request: [was[2], is[2] + pages] };
  });
}

/** What now fits, and what each agent then gets when. */
export function fitSummary(chains: readonly Fitted[], shares: readonly AgentShares[]): string[] {
  const change = ([before, after]: [number, number]): string =>
    before === after ? formatNumber(after) : `${formatNumber(before)} → ${formatNumber(after)}`;
  return [
    ...describeChains(
      chains,
      ({ used, after, limit, unit }) => `${change([used, after])} ${unit}, of ${formatNumber(limit)}`,
    ),
    '',
    ...tableLines([
      ['Tokens, from the root', 'at start', 'on a read', 'on request'],
      ...shares.map(({ agent, start, read, request }) => [agent, change(start), change(read), change(request)]),
    ]),
    '',
  ];
}

export function shortfallLines(over: readonly Fitted[], budgets: Budgets): string[] {
  const tokens = over.filter(({ unit }) => unit === 'tokens');
  const isAllTokens = tokens.length === over.length;
  const fitsAtRoot = isAllTokens && budgets.start === undefined && over.every(({ place }) => place !== '');
  return [
    'It cannot be made to fit, so nothing was changed. With all that can move moved:',
    ...describeChains(
      over,
      ({ after, limit, unit }) =>
        `${formatNumber(after)} ${unit}, which is ${formatNumber(after - limit)} over ${formatNumber(limit)}`,
    ),
    '',
    'What is left is prohibitions, commands, safety rules, rules for every task, and text with no heading of its own.',
    ...(isAllTokens
      ? [`The lowest budget that can be met: --fit ${Math.max(...tokens.map(({ after }) => after))}`]
      : []),
    ...(fitsAtRoot ? ['A session at the root can fit. To ask only that, add: --start .'] : []),
  ];
}

/** The fullest first, with the agents that have the same figures on one line. */
function describeChains(chains: readonly Fitted[], figuresOf: (chain: Fitted) => string): string[] {
  const fullest = chains.toSorted((a, b) => b.after / b.limit - a.after / a.limit);
  const groups = [...groupBy(fullest, (chain) => `${chain.place}\0${figuresOf(chain)}`).values()];
  const lines = groups.slice(0, SHOWN_CHAINS).map((alike) => {
    const [{ place, files }] = alike;
    const where = files[0] === place ? `for ${place}` : `started in ${place === '' ? 'the root' : `${place}/`}`;
    return printableLine(`${listed(alike.map(({ agent }) => AGENTS[agent].name))} ${where}: ${figuresOf(alike[0])}`);
  });
  const more = groups.length - SHOWN_CHAINS;
  return more > 0 ? [...lines, `and ${counted(more, 'more chain')}`] : lines;
}
