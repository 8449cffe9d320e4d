import type { CatalogEntry } from '../../agents/catalog.js';
import { wordingOf } from '../../agents/delivery.js';
import type { AgentId } from '../../agents/ids.js';
import type { Trace } from '../../agents/model.js';
import { oncePer, remembered } from '../../text/collections.js';
import { nameOf, parentOf } from '../../workspace/paths.js';
import type { SourceFile } from '../../workspace/source.js';
import type { Severity } from '../finding.js';
import type { Project } from '../project.js';

/** A file of the catalog that can be read. */
export interface Candidate extends CatalogEntry {
  absolute: string;
  file: SourceFile;
}

/** The files that a session gets or can get. */
export const filesIn: (trace: Trace) => ReadonlySet<SourceFile> = oncePer((trace) => {
  const files = new Set<SourceFile>();
  for (const list of [trace.start, trace.onTouch, trace.onRequest, trace.scoped])
    for (const { file } of list) files.add(file);
  return files;
});

const candidatesOf = oncePer(({ workspace, catalog }: Project): Candidate[] =>
  catalog.flatMap((entry) => {
    const absolute = workspace.absolute(entry.path);
    const file = entry.kind === 'settings' ? undefined : workspace.read(absolute);
    return file ? { ...entry, absolute, file } : [];
  }),
);

/** An AGENTS.md where it belongs, however it is spelt: meant for every agent. */
export function isShared({ kind, owner, path, folder }: CatalogEntry): boolean {
  return kind === 'instructions' && owner === 'codex' && parentOf(path) === folder && !/override/i.test(nameOf(path));
}

/** The files that are meant for an agent: its own and the shared ones, the shallowest first. */
export function meantFor(project: Project, agent: AgentId): Candidate[] {
  return candidatesOf(project)
    .filter((entry) => entry.owner === agent || isShared(entry) || (entry.owner === undefined && agent === 'codex'))
    .sort((a, b) => depthOf(a.folder) - depthOf(b.folder));
}

const strandedByAgent = oncePer((_project: Project) => new Map<AgentId, Candidate[]>());

/** The files meant for an agent whose text it gets from no start folder, not even as a copy. */
export function strandedFor(project: Project, agent: AgentId): Candidate[] {
  return remembered(strandedByAgent(project), agent, () => {
    const reached = new Set<SourceFile>();
    for (const trace of project.survey.tracesOf(agent)) for (const file of filesIn(trace)) reached.add(file);
    return meantFor(project, agent).filter(
      (entry) => !reached.has(entry.file) && missingLines(ownTraceOf(project, agent, entry), entry.file) > 0,
    );
  });
}

export function ownTraceOf({ survey, workspace }: Project, agent: AgentId, { folder }: CatalogEntry): Trace {
  return survey.traceFrom(agent, workspace.absolute(folder));
}

export const wordingIn: (file: SourceFile) => ReadonlySet<string> = oncePer((file) => wordingOf(file.decoded.text));

/** How many of a file's lines a session does not get at start from any other file. */
export function missingLines(trace: Trace, file: SourceFile): number {
  const others = trace.start.map((load) => wordingIn(load.file));
  return [...wordingIn(file)].filter((line) => !others.some((lines) => lines.has(line))).length;
}

/** That text misses an agent is provable; that the team uses the agent is a guess, unless someone named it. */
export function lossSeverity({ team }: Project): Severity {
  return team.pickedBy === 'files' ? 'warning' : 'error';
}

function depthOf(folder: string): number {
  return folder === '' ? 0 : folder.split('/').length;
}
