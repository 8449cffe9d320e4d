import { skipIn } from '../agents/absence.js';
import { isSample } from '../agents/catalog.js';
import type { AgentId } from '../agents/ids.js';
import type { Trace } from '../agents/model.js';
import { AGENTS } from '../agents/registry.js';
import { groupBy } from '../text/collections.js';
import { counted, listed } from '../text/words.js';
import { foldersBetween } from '../workspace/paths.js';
import type { Workspace } from '../workspace/workspace.js';
import type { Project } from './project.js';
import { FILE_START, type Report, type Rule } from './rule.js';
import { type Candidate, canGet, meantFor, missesLines, ownTraceOf } from './support/reach.js';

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

function hintFor(project: Project, agent: AgentId): Report | undefined {
  const { workspace, survey } = project;
  const arriving = meantFor(project, agent).filter(
    (entry) => entry.kind !== 'skill' && !entry.isSample && canGet(ownTraceOf(project, agent, entry), entry.file),
  );
  const byHome = groupBy(arriving, ({ home }) => home);
  const root = survey.traceFrom(agent, workspace.root);
  const fromRoot = arriving.filter((entry) => isMissed(root, entry)).map((entry) => ({ entry, trace: root }));
  const fromBelow = survey
    .tracesOf(agent)
    .slice(1)
    .map((trace) => {
      const misses: Miss[] = [];
      for (const above of foldersBetween(workspace.root, trace.startFolder)) {
        for (const entry of byHome.get(above) ?? []) if (isMissed(trace, entry)) misses.push({ entry, trace });
      }
      if (misses.length === 0) misses.push(...withheldImports(workspace, root, trace));
      return misses.length > 0 && isSample(`${workspace.relative(trace.startFolder)}/`) ? [] : misses;
    });
  const [below] = fromRoot;
  const above = fromBelow.find((misses) => misses.length > 0)?.[0];
  const first = below ?? above;
  if (!first) return undefined;

  const clauses: string[] = [];
  const helps: string[] = [];
  if (below) {
    const paths = fromRoot.map(({ entry }) => entry.path);
    clauses.push(
      `started in the root, it never loads ${paths.length > 2 ? counted(paths.length, 'nested file') : listed(paths)}`,
    );
    helps.push('start it in the folder that you work on, or name the nested files in the root file');
  }
  if (above) {
    const count = fromBelow.filter((misses) => misses.length > 0).length;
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
