import { type CatalogEntry, isSample } from '../../agents/catalog.js';
import { wordingOf } from '../../agents/delivery.js';
import { AGENTS_MD_OWNER, type AgentId } from '../../agents/ids.js';
import type { Trace } from '../../agents/model.js';
import { groupBy, oncePer, remembered } from '../../text/collections.js';
import { nameOf, parentOf } from '../../workspace/paths.js';
import type { SourceFile } from '../../workspace/source.js';
import type { Severity } from '../finding.js';
import type { Project } from '../project.js';

/** A file of the catalog that can be read. */
export interface Candidate extends CatalogEntry {
  absolute: string;
  /** The folder that it speaks for, absolute. */
  home: string;
  file: SourceFile;
  /** An AGENTS.md where it belongs, however it is spelt: meant for every agent. */
  isShared: boolean;
  isSample: boolean;
}

const FEW_LOADS = 30;

const filesIn = oncePer(
  ({ start, onTouch, onRequest, scoped }: Trace) =>
    new Set([...start, ...onTouch, ...onRequest, ...scoped].map(({ file }) => file)),
);

/** Whether a session gets a file, or can get it. */
export function canGet(trace: Trace, file: SourceFile): boolean {
  const { start, onTouch, onRequest, scoped } = trace;
  if (start.length + onTouch.length + onRequest.length > FEW_LOADS) return filesIn(trace).has(file);
  const isIt = (item: { file: SourceFile }): boolean => item.file === file;
  return start.some(isIt) || onTouch.some(isIt) || onRequest.some(isIt) || scoped.some(isIt);
}

/** The shallowest first. */
export const candidatesOf: (project: Project) => Candidate[] = oncePer(({ workspace, catalog }) => {
  const candidates = catalog.flatMap((entry): Candidate[] => {
    const { path, kind, folder, owner, isMisspelt } = entry;
    const absolute = workspace.absolute(path);
    const file = kind === 'settings' ? undefined : workspace.read(absolute);
    if (!file) return [];
    const home = workspace.absolute(folder);
    return [
      {
        path,
        kind,
        folder,
        owner,
        isMisspelt,
        absolute,
        home,
        file,
        isShared: isShared(entry),
        isSample: isSample(path),
      },
    ];
  });
  const byDepth = groupBy(candidates, ({ folder }) => (folder === '' ? 0 : folder.split('/').length));
  return [...byDepth].sort(([a], [b]) => a - b).flatMap(([, group]) => group);
});

function isShared({ kind, owner, path, folder }: CatalogEntry): boolean {
  return (
    kind === 'instructions' && owner === AGENTS_MD_OWNER && parentOf(path) === folder && !/override/i.test(nameOf(path))
  );
}

/** The files that are meant for an agent: its own and the shared ones, the shallowest first. */
export function meantFor(project: Project, agent: AgentId): Candidate[] {
  return candidatesOf(project).filter(
    (entry) => entry.owner === agent || entry.isShared || (entry.owner === undefined && agent === AGENTS_MD_OWNER),
  );
}

const strandedByAgent = oncePer((_project: Project) => new Map<AgentId, Candidate[]>());

/** The files meant for an agent whose text it gets from no start folder, not even as a copy. */
export function strandedFor(project: Project, agent: AgentId): Candidate[] {
  return remembered(strandedByAgent(project), agent, () => {
    const missedAtHome = meantFor(project, agent).filter((entry) => {
      const trace = ownTraceOf(project, agent, entry);
      return !canGet(trace, entry.file) && missesLines(trace, entry.file);
    });
    if (missedAtHome.length === 0) return [];
    const reached = new Set(project.survey.tracesOf(agent).flatMap((trace) => [...filesIn(trace)]));
    return missedAtHome.filter(({ file }) => !reached.has(file));
  });
}

export function ownTraceOf({ survey }: Project, agent: AgentId, { home }: Candidate): Trace {
  return survey.traceFrom(agent, home);
}

export const wordingIn: (file: SourceFile) => ReadonlySet<string> = oncePer((file) => wordingOf(file.decoded.text));

/** How many of a file's lines a session does not get at start from any other file. */
export function missingLines(trace: Trace, file: SourceFile): number {
  const others = trace.start.map((load) => wordingIn(load.file));
  return [...wordingIn(file)].filter((line) => !others.some((lines) => lines.has(line))).length;
}

const firstLineOf = oncePer(
  (file: SourceFile) => /^[ \t]*([^\s@<].*?)\s*$/m.exec(file.decoded.text.slice(0, 2000))?.[1],
);

/** Whether `missingLines` is above 0. The first line of substance nearly always tells, without the rest being split. */
export function missesLines(trace: Trace, file: SourceFile): boolean {
  const first = firstLineOf(file);
  if (first !== undefined && !trace.start.some((load) => load.file.decoded.text.includes(first))) return true;
  return missingLines(trace, file) > 0;
}

/** That text misses an agent is provable; that the team uses the agent is a guess, unless someone named it. */
export function lossSeverity({ team }: Project): Severity {
  return team.pickedBy === 'files' ? 'warning' : 'error';
}
