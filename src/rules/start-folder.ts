import { skipIn } from '../agents/absence.js';
import { isSample } from '../agents/catalog.js';
import { hookAdvice } from '../agents/hook-delivery/installed.js';
import type { AgentId } from '../agents/ids.js';
import type { Trace } from '../agents/model.js';
import { AGENTS } from '../agents/registry.js';
import { perRegion, surveyOf } from '../agents/survey.js';
import { oncePer, oncePerPair, remembered } from '../text/collections.js';
import { counted, listed } from '../text/words.js';
import { foldersBetween, parentOf } from '../workspace/paths.js';
import type { Workspace } from '../workspace/workspace.js';
import type { Project } from './project.js';
import { FILE_START, type Report, type Rule } from './rule.js';
import {
  type Candidate,
  candidatesAt,
  canGet,
  isMeantFor,
  isNamedAtStart,
  missesLines,
  shallowestFirst,
} from './support/reach.js';

type Missed = Pick<Candidate, 'path' | 'absolute' | 'file'>;

interface Miss {
  entry: Missed;
  trace: Trace;
}

export const startFolder: Rule = {
  id: 'start-folder',
  summary: 'What an agent misses from some start folders only.',
  needs: 'project',
  knownBy: 'file',
  check: (project) => project.team.agents.flatMap((agent) => hintFor(project, agent) ?? []),
};

/** The files for a start folder that an agent gets when it starts right there. */
function arrivingAt(workspace: Workspace, agent: AgentId, home: string): Candidate[] {
  return candidatesAt(workspace, home).filter((entry) => isArriving(workspace)(entry, agent));
}

// Compared after an edit, because the root's answer is part of every region's.
const isArriving = oncePer((workspace: Workspace) =>
  oncePerPair((entry: Candidate, agent: AgentId) => {
    if (!isMeantFor(entry, agent) || entry.kind === 'skill' || entry.isSample) return false;
    return canGet(surveyOf(workspace).regionOf(entry.home).traceFrom(agent, entry.home), entry.file);
  }, Object.is),
);

const missedFromRoot = perRegion((region, agent) => {
  const root = region.traceFrom(agent, region.workspace.root);
  const arriving = region.folders.flatMap((home) => arrivingAt(region.workspace, agent, home));
  const isUnknown = (entry: Candidate): boolean => isMissed(root, entry) && !isNamedAtStart(root, entry);
  return shallowestFirst(arriving.filter(isUnknown).map((entry) => ({ entry, trace: root })));
});

/** For each start folder but the root, the first thing that a session there misses. */
const missedFromBelow = perRegion((region, agent): Miss[] => {
  const { workspace } = region;
  const above = new Map<string, Candidate[]>();
  const arrivingAbove = (folder: string): Candidate[] =>
    foldersBetween(workspace.root, folder).flatMap((home) => arrivingAt(workspace, agent, home));
  return region.folders.flatMap((startFolder) => {
    if (startFolder === workspace.root) return [];
    const trace = region.traceFrom(agent, startFolder);
    const entry = remembered(above, parentOf(startFolder), arrivingAbove).find((one) => isMissed(trace, one));
    const miss = entry
      ? { entry, trace }
      : withheldImports(workspace, region.traceFrom(agent, workspace.root), trace)[0];
    // Where the only remedy is to start elsewhere, there is nothing to change here.
    const hasRemedy = miss && skipIn(trace, miss.entry.absolute, miss.entry.file.real)?.help;
    return hasRemedy && !isSample(`${workspace.relative(startFolder)}/`) ? miss : [];
  });
});

function hintFor({ workspace, survey }: Project, agent: AgentId): Report | undefined {
  const fromRoot = missedFromRoot(survey, agent);
  const fromBelow = missedFromBelow(survey, agent);
  const [[below], [above]] = [fromRoot, fromBelow];
  const first = below ?? above;
  if (!first) return undefined;

  const clauses: string[] = [];
  const helps: string[] = [];
  if (below) {
    const paths = fromRoot.map(({ entry }) => entry.path);
    clauses.push(
      `started in the root, it never loads ${paths.length > 2 ? counted(paths.length, 'nested file') : listed(paths)}`,
    );
    const hook = hookAdvice(workspace, [agent]);
    helps.push(
      `name them in the root file, so that it can open them, or start it in the folder that you work on${hook}`,
    );
  }
  if (above) {
    const count = fromBelow.length;
    const folder = `${workspace.relative(above.trace.startFolder)}/${count > 1 ? ` or ${counted(count - 1, 'other folder')}` : ''}`;
    const skip = skipIn(above.trace, above.entry.absolute, above.entry.file.real);
    clauses.push(`started in ${folder}, it misses ${above.entry.path}${skip ? ` (${skip.message})` : ''}`);
    helps.push(skip?.help ?? 'start it in the root');
  }
  return {
    ...FILE_START,
    severity: 'hint',
    file: workspace.relative(first.entry.file.real),
    message: `${AGENTS[agent].name}: ${clauses.join('; ')}`,
    help: helps.join('; '),
    agents: [agent],
  };
}

/** Imports that arrive from the root, and lie outside this session's start folder. */
function withheldImports(workspace: Workspace, root: Trace, trace: Trace): Miss[] {
  return trace.skipped.flatMap(({ reason, path }) => {
    const file = reason === 'external' ? workspace.read(path) : undefined;
    const entry = file && canGet(root, file) && { path: workspace.relative(path), absolute: path, file };
    return entry && isMissed(trace, entry) ? [{ entry, trace }] : [];
  });
}

// What a budget drops is `truncated`'s to report, and a copy or a stub is no loss.
function isMissed(trace: Trace, { file, absolute }: Missed): boolean {
  if (canGet(trace, file)) return false;
  const reason = skipIn(trace, absolute, file.real)?.reason;
  return reason !== 'over-budget' && reason !== 'duplicate' && reason !== 'excluded' && missesLines(trace, file);
}
