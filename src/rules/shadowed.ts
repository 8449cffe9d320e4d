import { skipIn } from '../agents/absence.js';
import { isBlank } from '../agents/common/candidates.js';
import type { AgentId } from '../agents/ids.js';
import type { Skip } from '../agents/model.js';
import { AGENTS } from '../agents/registry.js';
import { perRegion } from '../agents/survey.js';
import { workableHelp } from '../features/bridge/obstacles.js';
import { onlyPointsTo } from '../features/bridge/parity/wording.js';
import { groupBy } from '../text/collections.js';
import { counted, listed } from '../text/words.js';
import { nameOf } from '../workspace/paths.js';
import { linkWrittenAsText } from './broken-symlink.js';
import type { Project } from './project.js';
import { FILE_START, type Report, type Rule } from './rule.js';
import {
  isNamedAtStart,
  isReportedAsDrift,
  lossSeverity,
  missingLines,
  shallowestFirst,
  strandedIn,
  wordingIn,
} from './support/reach.js';

/** A copy that differs in no more than this share of its lines has mostly another title and another agent's name. */
const NEAR_COPY = 0.05;

export const shadowed: Rule = {
  id: 'shadowed',
  summary: 'A file that another hides from an agent.',
  needs: 'project',
  knownBy: 'file',
  check: (project) =>
    project.team.agents.flatMap((agent) => [...hiddenFiles(project, agent), ...hiddenByEmptyFile(project, agent)]),
};

const hiddenFrom = perRegion((region, agent) =>
  strandedIn(region, agent).flatMap((entry) => {
    const trace = region.traceFrom(agent, entry.home);
    const skip = skipIn(trace, entry.absolute, entry.file.real);
    if (skip?.reason !== 'shadowed' || skip.by === undefined || entry.isSample) return [];
    const hider = region.workspace.read(skip.by);
    if (hider && linkWrittenAsText(hider)) return [];
    // An agent loses nothing with a file that only sends it to the one that it gets.
    if (onlyPointsTo(entry.file, (sentence) => sentence.includes(nameOf(skip.by ?? '')))) return [];
    const help = workableHelp(region.workspace, agent, entry.folder, skip.help ?? '');
    const missing = missingLines(trace, entry.file);
    const isNearCopy = missing <= NEAR_COPY * wordingIn(entry.file).size;
    // A nested file that the root's text sends the agent to is meant to be opened on demand.
    const isOnDemand = entry.folder !== '' && isNamedAtStart(region.traceFrom(agent, region.workspace.root), entry);
    return { entry, skip: { ...skip, help }, missing, isNearCopy, isOnDemand };
  }),
);

/** Whether one of two files, from the root, hides the other, and that is an error here. */
export function isReportedAsHidden(project: Project, pair: readonly string[]): boolean {
  const { workspace, survey, team, config } = project;
  if (lossSeverity(project) !== 'error' || config.rules?.shadowed !== undefined) return false;
  const isOfPair = (path: string): boolean => pair.includes(workspace.relative(workspace.resolve(path).real));
  return team.agents.some((agent) =>
    hiddenFrom(survey, agent).some(
      ({ entry, skip, isNearCopy }) => !isNearCopy && [entry.absolute, skip.by ?? ''].every(isOfPair),
    ),
  );
}

function hiddenFiles(project: Project, agent: AgentId): Report[] {
  // An error is not given up for the warning of `out-of-step`.
  const isMild = lossSeverity(project) !== 'error';
  const hidden = shallowestFirst(hiddenFrom(project.survey, agent)).filter(
    ({ entry, skip, isNearCopy }) =>
      !((isMild || isNearCopy) && isReportedAsDrift(project, entry.home, [entry.absolute, skip.by ?? ''])),
  );
  // The same file beside each AGENTS.md is one cause too.
  return [...groupBy(hidden, ({ skip }) => `${nameOf(skip.by ?? '')}\0${skip.help}`).values()].map((group) => {
    const [{ skip, missing }, ...others] = group;
    const also =
      others.length > 0
        ? `, nor ${listed(
            others.map(({ entry }) => entry.path),
            2,
          )}`
        : '';
    const message = `${AGENTS[agent].name} never gets ${counted(missing, 'line')} of this file${also}: ${skip.message}`;
    const report = reportOn(project, agent, skip, message);
    const isSlight = group.every(({ isNearCopy, isOnDemand }) => isNearCopy || (isMild && isOnDemand));
    return isSlight ? { ...report, severity: 'hint' } : report;
  });
}

// A fallback such as CLAUDE.md is meant to lose to an AGENTS.md, but not to an empty one.
const skipsForEmptyFiles = perRegion((region, agent) => {
  const reported = new Set(strandedIn(region, agent).map(({ absolute }) => absolute));
  const isEmpty = (path: string): boolean => isBlank(region.workspace.read(path)?.utf8 ?? 'unreadable');
  return region
    .traces(agent)
    .flatMap(({ skipped }) => skipped)
    .filter(
      ({ reason, path, by }) => reason === 'shadowed' && by && isEmpty(by) && !isEmpty(path) && !reported.has(path),
    );
});

function hiddenByEmptyFile(project: Project, agent: AgentId): Report[] {
  const stranded = new Set(hiddenFrom(project.survey, agent).map(({ entry }) => entry.absolute));
  return skipsForEmptyFiles(project.survey, agent)
    .filter(({ path }) => !stranded.has(path))
    .map((skip) => {
      const message = `${AGENTS[agent].name} misses this file: ${skip.message}, and is empty`;
      return reportOn(project, agent, { ...skip, help: 'delete the empty file' }, message);
    });
}

function reportOn(project: Project, agent: AgentId, { path, help = '' }: Skip, message: string): Report {
  const file = project.workspace.relative(project.workspace.resolve(path).real);
  return { ...FILE_START, severity: lossSeverity(project), file, message, help, agents: [agent] };
}
