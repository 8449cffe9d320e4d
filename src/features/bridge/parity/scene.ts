import { wordingOf } from '../../../agents/delivery.js';
import type { AgentId } from '../../../agents/ids.js';
import type { Trace } from '../../../agents/model.js';
import { surveyOf } from '../../../agents/survey.js';
import { trace } from '../../../agents/trace.js';
import { oncePer, oncePerPair } from '../../../text/collections.js';
import { parentOf, upwardFrom } from '../../../workspace/paths.js';
import type { SourceFile } from '../../../workspace/source.js';
import type { Workspace } from '../../../workspace/workspace.js';

/** One folder's agent files, and the team that they are judged for. */
export interface Scene {
  workspace: Workspace;
  team: readonly AgentId[];
  /** From the root. */
  folder: string;
}

// Apart from the survey, whose traces from the root change with every package's files.
const rootTrace = oncePerPair((workspace: Workspace, agent: AgentId) =>
  trace(agent, { workspace, startFolder: workspace.root, covers: (path) => parentOf(path) === workspace.root }),
);

/** A session that starts in this folder. */
export function traceAt(workspace: Workspace, agent: AgentId, folder: string): Trace {
  if (folder === '') return rootTrace(workspace, agent);
  const home = workspace.absolute(folder);
  return surveyOf(workspace).regionOf(home).traceFrom(agent, home);
}

const filesIn = oncePer(
  ({ start, scoped, onRequest }: Trace) => new Set([...start, ...scoped, ...onRequest].map(({ file }) => file)),
);

/** Whether an agent that starts in a folder has a file, or has it ready. */
export function gets(workspace: Workspace, agent: AgentId, folder: string, file: SourceFile): boolean {
  return filesIn(traceAt(workspace, agent, folder)).has(file);
}

/** The files whose text it has from the start. */
export function startFilesOf({ workspace, folder }: Scene, agent: AgentId): SourceFile[] {
  return traceAt(workspace, agent, folder).start.flatMap(({ file, reason }) => (reason === 'listed' ? [] : file));
}

/** Whether a new file there would reach teammates, and replace nothing. */
export function isVacant(workspace: Workspace, path: string): boolean {
  const isOpen = (above: string): boolean =>
    ['folder', 'missing'].includes(workspace.resolve(workspace.absolute(above)).kind);
  return (
    workspace.resolve(workspace.absolute(path)).kind === 'missing' &&
    !workspace.isIgnored(path) &&
    upwardFrom(parentOf(path)).every(isOpen)
  );
}

/** The lines that make a statement, which headings, fences and the like do not. */
export function statementsIn(text: string): string[] {
  return [...wordingOf(text)].filter((line) => /\p{L}/u.test(line) && !/^(?:#+ |```|~~~|<!--.*-->$)/.test(line));
}
