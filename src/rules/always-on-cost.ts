import type { AgentId } from '../agents/ids.js';
import { isBinary } from '../agents/instruction-files.js';
import type { Load, Trace } from '../agents/model.js';
import { perRegion, surveyOf } from '../agents/survey.js';
import { tokensOf } from '../features/split/fit/limits.js';
import { groupBy, oncePer } from '../text/collections.js';
import { formatNumber, listed } from '../text/words.js';
import type { Project } from './project.js';
import { FILE_START, type Report, type Rule } from './rule.js';

type Start = Pick<Trace, 'startFolder' | 'start'>;

interface Cost {
  agent: AgentId;
  trace: Start;
  tokens: number;
  budget: number;
  largest: Load;
}

export const alwaysOnCost: Rule = {
  id: 'always-on-cost',
  summary: 'An agent that is given more tokens at start than its configured budget.',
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

/** A budget holds for every start folder. */
function highestCostOf({ config, survey }: Project, agent: AgentId): Cost | undefined {
  const budget = config.budgets?.[agent];
  if (!budget) return undefined;
  const trace = costliestOf(costliestStarts(survey, agent));
  const tokens = tokensAt(trace);
  if (tokens <= budget) return undefined;
  const largest = trace.start.reduce((a, b) => (b.text.length > a.text.length ? b : a));
  // Its cause is reported as `unreadable`.
  return isBinary(largest.file) ? undefined : { agent, trace, tokens, budget, largest };
}

function costliestOf(starts: readonly Start[]): Start {
  return starts.reduce((a, b) => (tokensAt(b) > tokensAt(a) ? b : a));
}

/** Of each region. */
const costliestStarts = perRegion(({ workspace, folders }, agent) => {
  return [costliestOf(folders.map((folder) => surveyOf(workspace).startIn(agent, folder)))];
});

const tokensAt = oncePer(({ start }: Start) => tokensOf(start));

function reportOn({ workspace }: Project, costs: readonly [Cost, ...Cost[]]): Report {
  const [{ budget, largest, trace }] = costs;
  const folder = workspace.relative(trace.startFolder);
  const amounts = costs.map(({ agent, tokens }) => `${formatNumber(tokens)} for ${agent}`);
  return {
    file: workspace.relative(largest.file.real),
    ...FILE_START,
    agents: costs.map(({ agent }) => agent),
    severity: 'error',
    message: `a session${folder && ` in ${folder}`} starts with more tokens than the budget of ${formatNumber(budget)}: about ${listed(amounts)}`,
    help: 'move text with agentbrief split --fit, or raise "budgets" in agentbrief.json; this file is the largest part',
  };
}
