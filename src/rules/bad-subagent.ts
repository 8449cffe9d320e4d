import { classify, isSample } from '../agents/catalog.js';
import { NO_FRONT_MATTER } from '../agents/common/header.js';
import type { AgentId } from '../agents/ids.js';
import type { Skip } from '../agents/model.js';
import { AGENTS } from '../agents/registry.js';
import { perRegion } from '../agents/survey.js';
import { groupBy, unique } from '../text/collections.js';
import { listed } from '../text/words.js';
import { nameOf, parentOf } from '../workspace/paths.js';
import type { Project } from './project.js';
import type { Report, Rule } from './rule.js';
import { placeOfSkip } from './support/faults.js';

interface Drop {
  agent: AgentId;
  skip: Skip;
}

const refusedFiles = perRegion((region, agent) =>
  unique(region.traces(agent).flatMap(({ skipped }) => skipped.filter(({ at }) => at))).filter(
    ({ path }) => classify(region.workspace.relative(path))?.kind === 'subagent',
  ),
);

export const badSubagent: Rule = {
  id: 'bad-subagent',
  summary: 'A subagent that its agent drops, or that stops the agent from starting.',
  needs: 'project',
  knownBy: 'file',
  check(project): Report[] {
    const { workspace, team, survey } = project;
    const drops = team.agents
      .flatMap((agent) => unique(refusedFiles(survey, agent)).map((skip) => ({ agent, skip })))
      .filter((drop) => isMeant(project, drop));
    const keyOf = ({ skip }: Drop): string =>
      [workspace.resolve(skip.path).real, skip.message, skip.at?.halts].join('\0');
    return [...groupBy(drops, keyOf).values()].map((group) => reportOn(project, group));
  },
};

function isMeant(project: Project, { agent, skip }: Drop): boolean {
  const { workspace, survey } = project;
  const path = workspace.relative(skip.path);
  if (isSample(path)) return false;
  if (skip.message === NO_FRONT_MATTER) return !isPage(project, path);
  // Another agent's subagent is no loss to one that has a copy of its own.
  const { owner, folder = '' } = classify(path) ?? {};
  const stemOf = (at: string): string => nameOf(at).replace(/\..*/, '');
  const offered = (): string[] =>
    survey
      .traceFrom(agent, workspace.absolute(folder))
      .onRequest.flatMap((load) => (load.reason === 'subagent' ? stemOf(load.path) : []));
  return owner === agent || skip.at?.halts !== undefined || !offered().includes(stemOf(path));
}

/** Notes and shared pieces lie beside subagents too: a README, a file in a subfolder, or one that another file names. */
function isPage({ files }: Project, path: string): boolean {
  const name = nameOf(path);
  if (/^(?:readme|index|_|[A-Z\d_-]+\.md$)|template|guide/.test(name) || !/^agents?$/.test(nameOf(parentOf(path))))
    return true;
  return files.some((file) => file.path !== path && file.document.text.includes(name));
}

function reportOn({ workspace }: Project, group: [Drop, ...Drop[]]): Report {
  const [{ skip }] = group;
  const agents = unique(group.map(({ agent }) => agent));
  const owner = classify(workspace.relative(skip.path))?.owner;
  const isProven = agents.some((agent) => agent === owner && AGENTS[agent].basis === 'observed');
  const who = listed(agents.map((agent) => AGENTS[agent].name));
  return {
    ...placeOfSkip(workspace, skip),
    // Without front matter it may be no subagent at all.
    severity: isProven && skip.message !== NO_FRONT_MATTER ? 'error' : 'warning',
    message: `${skip.at?.halts ?? `${who} ${agents.length > 1 ? 'drop' : 'drops'} this subagent`}: ${skip.message}`,
    help: skip.help ?? '',
    agents,
  };
}
