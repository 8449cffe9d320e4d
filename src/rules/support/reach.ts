import { isDeepStrictEqual } from 'node:util';
import { type CatalogEntry, isOwnFile, isSample, searchesFor } from '../../agents/catalog.js';
import { wordingOf } from '../../agents/delivery.js';
import { AGENTS_MD_OWNER, type AgentId } from '../../agents/ids.js';
import type { Trace } from '../../agents/model.js';
import { catalogByFolder, type Region, surveyOf } from '../../agents/survey.js';
import { haveDrifted } from '../../features/bridge/parity/mismatches.js';
import { oncePer, oncePerPair } from '../../text/collections.js';
import { childOf, nameOf, parentOf, upwardFrom } from '../../workspace/paths.js';
import type { SourceFile } from '../../workspace/source.js';
import type { Workspace } from '../../workspace/workspace.js';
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

const filesIn = oncePer(
  ({ start, onTouch, onRequest, scoped }: Trace) =>
    new Set([...start, ...onTouch, ...onRequest, ...scoped].map(({ file }) => file)),
);

/** Whether a session gets a file, or can get it. */
export function canGet(trace: Trace, file: SourceFile): boolean {
  return trace.start.some((load) => load.file === file) || filesIn(trace).has(file);
}

/** Those that speak for one start folder. */
export const candidatesAt: (workspace: Workspace, home: string) => Candidate[] = oncePerPair((workspace, home) =>
  (catalogByFolder(workspace).get(home) ?? []).flatMap((entry) => {
    const absolute = workspace.absolute(entry.path);
    const file = ['settings', 'subagent', 'prompt'].includes(entry.kind) ? undefined : workspace.read(absolute);
    return file ? { ...entry, absolute, home, file, isShared: isShared(entry), isSample: isSample(entry.path) } : [];
  }),
);

export const candidatesIn: (region: Region) => Candidate[] = oncePer(({ workspace, folders }) =>
  folders.flatMap((home) => candidatesAt(workspace, home)),
);

function isShared({ kind, owner, path, folder }: CatalogEntry): boolean {
  return (
    kind === 'instructions' && owner === AGENTS_MD_OWNER && parentOf(path) === folder && !/override/i.test(nameOf(path))
  );
}

/** An agent's own files, the shared ones and the skills in its skill folders are meant for it. */
export function isMeantFor(entry: Candidate, agent: AgentId): boolean {
  return isOwnFile(agent, entry) || entry.isShared || searchesFor(agent, entry);
}

export function shallowestFirst<T extends { entry: { folder: string } }>(items: readonly T[]): T[] {
  const depthOf = ({ entry: { folder } }: T): number => (folder === '' ? 0 : folder.split('/').length);
  return items.toSorted((a, b) => depthOf(a) - depthOf(b));
}

/** The real paths of the files that an agent gets, or can get, from some start folder of a region. */
const reachedIn = oncePerPair((region: Region, agent: AgentId) => {
  const loads = region.traces(agent).flatMap((trace) => [...filesIn(trace)]);
  return new Set(loads.map(({ real }) => real));
}, isDeepStrictEqual);

/** The files meant for an agent whose text it gets from no start folder, not even as a copy. */
export const strandedIn: (region: Region, agent: AgentId) => Candidate[] = oncePerPair((region, agent) =>
  candidatesIn(region).filter((entry) => {
    if (!isMeantFor(entry, agent)) return false;
    const trace = region.traceFrom(agent, entry.home);
    if (canGet(trace, entry.file) || !missesLines(trace, entry.file)) return false;
    return !surveyOf(region.workspace).regions.some((other) => reachedIn(other, agent).has(entry.file.real));
  }),
);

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

/** Whether `out-of-step` reports two files of a start folder as copies that have drifted, which is the one cause. */
export function isReportedAsDrift(
  { workspace, team, config }: Project,
  home: string,
  pair: readonly string[],
): boolean {
  const paths = pair.map((path) => workspace.relative(workspace.resolve(path).real));
  return (
    config.rules?.['out-of-step'] !== 'off' && haveDrifted(workspace, team.agents, workspace.relative(home), paths)
  );
}

/** That text misses an agent is provable; that the team uses the agent is a guess, unless someone named it. */
export function lossSeverity({ team }: Project): Severity {
  return team.pickedBy === 'files' ? 'warning' : 'error';
}

const wordsAtStart = oncePer(
  ({ start }: Trace) => new Set(start.flatMap(({ text }) => text.match(/[\w./@-]+\.md\b/g) ?? [])),
);

/** The root's text names the file, or one in a folder above it, so that the agent can open it. */
export function isNamedAtStart(root: Trace, { path, folder }: Candidate): boolean {
  const paths = upwardFrom(folder).flatMap((above) => (above === '' ? [] : childOf(above, nameOf(path))));
  return [path, ...paths].some((each) => wordsAtStart(root).has(each) || wordsAtStart(root).has(`./${each}`));
}
