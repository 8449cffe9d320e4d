import { skipIn } from '../../agents/absence.js';
import { isSample } from '../../agents/catalog.js';
import type { AgentId } from '../../agents/ids.js';
import type { Trace } from '../../agents/model.js';
import { AGENTS } from '../../agents/registry.js';
import { groupBy } from '../../text/collections.js';
import { counted, listed } from '../../text/words.js';
import { upwardFrom } from '../../workspace/paths.js';
import type { Project } from '../project.js';
import { FILE_START, type Report, type Rule } from '../rule.js';
import { type Candidate, filesIn, meantFor, missingLines, ownTraceOf } from './reach.js';

interface Miss {
  entry: Candidate;
  trace: Trace;
}

export const startFolder: Rule = {
  id: 'start-folder',
  summary: 'What an agent misses from some start folders only.',
  check: (project) => project.team.agents.flatMap((agent) => hintFor(project, agent) ?? []),
};

function hintFor(project: Project, agent: AgentId): Report | undefined {
  const { workspace, survey } = project;
  const arriving = meantFor(project, agent).filter(
    (entry) =>
      entry.kind !== 'skill' && !isSample(entry.path) && filesIn(ownTraceOf(project, agent, entry)).has(entry.file),
  );
  const byFolder = groupBy(arriving, ({ folder }) => folder);
  const [fromRoot, ...fromBelow] = survey.tracesOf(agent).map((trace, i): Miss[] => {
    const folder = workspace.relative(trace.startFolder);
    const due = i === 0 ? arriving : upwardFrom(folder).flatMap((above) => byFolder.get(above) ?? []);
    return isSample(`${folder}/`)
      ? []
      : due.filter((entry) => isMissed(trace, entry)).map((entry) => ({ entry, trace }));
  });
  const [below] = fromRoot ?? [];
  const above = fromBelow.find((misses) => misses.length > 0)?.[0];
  const first = below ?? above;
  if (!first) return undefined;

  const clauses: string[] = [];
  const mends: string[] = [];
  if (below && fromRoot) {
    const paths = fromRoot.map(({ entry }) => entry.path);
    clauses.push(
      `started in the root, it never loads ${paths.length > 2 ? counted(paths.length, 'nested file') : listed(paths)}`,
    );
    mends.push('start it in the folder that you work on, or name the nested files in the root file');
  }
  if (above) {
    const count = fromBelow.filter((misses) => misses.length > 0).length;
    const folder = `${workspace.relative(above.trace.startFolder)}/${count > 1 ? ` or ${counted(count - 1, 'other folder')}` : ''}`;
    const skip = skipIn(above.trace, above.entry.absolute, above.entry.file.real);
    clauses.push(`started in ${folder}, it misses ${above.entry.path}${skip ? ` (${skip.message})` : ''}`);
    mends.push(skip?.mend ?? 'start it in the root');
  }
  return {
    ...FILE_START,
    severity: 'hint',
    file: workspace.relative(first.entry.file.real),
    message: `${AGENTS[agent].name}: ${clauses.join('; ')}`,
    help: mends.join('; '),
    agents: [agent],
  };
}

// What a budget drops is `truncated`'s to report, and a copy or a stub is no loss.
function isMissed(trace: Trace, { file, absolute }: Candidate): boolean {
  if (filesIn(trace).has(file)) return false;
  const reason = skipIn(trace, absolute, file.real)?.reason;
  return reason !== 'over-budget' && reason !== 'duplicate' && reason !== 'excluded' && missingLines(trace, file) > 0;
}
