import { AGENTS } from '../agents/registry.js';
import { perRegion } from '../agents/survey.js';
import { FILL, NEAR_LIMIT } from '../features/split/fit/limits.js';
import { counted, formatNumber } from '../text/words.js';
import { FILE_START, type ProjectRule, type Report } from './rule.js';

export const nearLimit: ProjectRule = {
  id: 'near-limit',
  summary: "A chain of files within 5% of an agent's byte budget.",
  needs: 'project',
  knownBy: 'file',
  // One run of `split --fit` makes room in them all.
  check: ({ team, survey }) => team.agents.flatMap((agent) => reportsFor(survey, agent)).slice(0, 1),
};

const reportsFor = perRegion((region, agent) =>
  region.traces(agent).flatMap(({ budget }): Report | [] => {
    const { workspace } = region;
    const last = budget?.files.at(-1);
    if (!budget || !last || budget.used > budget.limit) return [];
    // Only the file that brings the chain this close is named, not each small one below it.
    const threshold = budget.limit * NEAR_LIMIT;
    if (budget.used < threshold || budget.used - last.bytes >= threshold) return [];
    const room = `${counted(budget.limit - budget.used, 'byte')} of ${AGENTS[agent].name}'s ${formatNumber(budget.limit)}`;
    return {
      ...FILE_START,
      severity: 'hint',
      file: workspace.relative(workspace.resolve(last.path).real),
      message: `this file${budget.files.length > 1 ? ' and those above it leave' : ' leaves'} only ${room}`,
      help: `before an addition is cut, free ${formatNumber(Math.ceil(budget.used - budget.limit * FILL))} bytes with agentbrief split --fit, or ${budget.howToRaise}`,
      agents: [agent],
    };
  }),
);
