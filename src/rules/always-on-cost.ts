import type { AgentId } from '../agents/ids.js';
import { isBinary } from '../agents/instruction-files.js';
import type { Load, Trace } from '../agents/model.js';
import { perRegion, surveyOf } from '../agents/survey.js';
import { groupBy, oncePer, oncePerPair, sum } from '../text/collections.js';
import { estimateTokens } from '../text/tokens.js';
import { formatNumber, formatRoughly, listed } from '../text/words.js';
import type { SourceFile } from '../workspace/source.js';
import type { Project } from './project.js';
import { FILE_START, type Report, type Rule } from './rule.js';

const DEFAULT_BUDGET = 8000;
/** With this many characters for each token of the budget, a sample shows well enough that it is spent. */
const FAR_OVER = 40;

type Start = Pick<Trace, 'startFolder' | 'start'>;

interface Cost {
  agent: AgentId;
  trace: Start;
  tokens: number;
  /** From the config. */
  budget: number | undefined;
  largest: Load;
}

export const alwaysOnCost: Rule = {
  id: 'always-on-cost',
  summary: 'An agent that is given more tokens at start than its budget.',
  needs: 'project',
  knownBy: 'file',
  *check(project): Iterable<Report> {
    const costs = project.team.agents.flatMap((agent) => highestCostOf(project, agent) ?? []);
    const causes = groupBy(
      costs,
      ({ largest, budget, trace }) => `${largest.file.real}\0${budget}\0${trace.startFolder}`,
    );
    for (const alike of causes.values()) yield reportOn(project, alike);
  },
};

/** A configured budget holds for every start folder; the default one is only tried at the root. */
function highestCostOf(project: Project, agent: AgentId): Cost | undefined {
  const { config, survey, workspace } = project;
  const budget = config.budgets?.[agent];
  const limit = budget ?? DEFAULT_BUDGET;
  let highest: Cost | undefined;
  const root = survey.startIn(agent, workspace.root);
  for (const trace of budget ? [root, ...costliestStarts(survey, agent)] : [root]) {
    const length = sum(trace.start.map(({ text }) => text.length));
    // No text has more tokens than characters.
    if (length <= (highest?.tokens ?? limit)) continue;
    const tokens = !budget && length > limit * FAR_OVER ? sampledTokens(trace.start, length) : tokensAt(trace);
    if (tokens <= (highest?.tokens ?? limit)) continue;
    const largest = trace.start.reduce((a, b) => (b.text.length > a.text.length ? b : a));
    // Its cause is reported as `unreadable`.
    if (isBinary(largest.file)) continue;
    highest = { agent, trace, tokens, budget, largest };
  }
  return highest;
}

/** Of each region. */
const costliestStarts = perRegion(({ workspace, folders }, agent) => {
  const starts = folders.map((folder) => surveyOf(workspace).startIn(agent, folder));
  return [starts.reduce((a, b) => (tokensAt(b) > tokensAt(a) ? b : a))];
});

const tokensAt = oncePer(({ start }: Start) => sum(start.map(({ file, text }) => tokensIn(file, text))));

const tokensIn = oncePerPair((_: SourceFile, text: string) => estimateTokens(text));

function sampledTokens(loads: readonly Load[], length: number): number {
  const step = Math.ceil(loads.length / 40);
  const sample = loads
    .filter((_, i) => i % step === 0)
    .map(({ file, text }) => ({ file, text: text.slice(0, 20_000) }));
  const tokens = sum(sample.map(({ file, text }) => tokensIn(file, text)));
  return Math.round((tokens * length) / Math.max(sum(sample.map(({ text }) => text.length)), 1));
}

function reportOn({ workspace }: Project, costs: readonly [Cost, ...Cost[]]): Report {
  const [{ budget, largest, trace }] = costs;
  const folder = workspace.relative(trace.startFolder);
  const format = budget ? formatNumber : formatRoughly;
  const amounts = costs.map(({ agent, tokens }) => `${format(tokens)} for ${agent}`);
  const limit = budget ? `the budget of ${formatNumber(budget)}` : formatNumber(DEFAULT_BUDGET);
  return {
    file: workspace.relative(largest.file.real),
    ...FILE_START,
    agents: costs.map(({ agent }) => agent),
    severity: budget ? 'error' : 'hint',
    message: `a session${folder && ` in ${folder}`} starts with more tokens than ${limit}: about ${listed(amounts)}`,
    help: 'this file is the largest part; agentbrief context lists all, and "budgets" in agentbrief.json sets the limit',
  };
}
