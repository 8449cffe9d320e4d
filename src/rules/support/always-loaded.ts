// Which files are in force together. A scoped or manual rule is left out: it may well be meant as an exception.
import { isSample } from '../../agents/catalog.js';
import type { AgentId } from '../../agents/ids.js';
import type { InstructionFile } from '../../agents/instruction-files.js';
import type { Trace } from '../../agents/model.js';
import { isArrival } from '../../agents/trace.js';
import { groupBy, oncePer } from '../../text/collections.js';
import { upwardFrom } from '../../workspace/paths.js';
import type { Project } from '../project.js';

/** The outermost folder that a file speaks for. */
export function folderOf({ folders }: InstructionFile): string {
  return folders.reduce((a, b) => (b.length < a.length ? b : a), folders[0] ?? '');
}

/** The files that tell an agent of the team how to work here: no skills, commands, fixtures or templates. */
export const standingFilesOf: (project: Project) => readonly InstructionFile[] = oncePer((project) => {
  const { files, team, survey, workspace } = project;
  const loads = team.agents.flatMap((agent) => survey.traceFrom(agent, workspace.root).onRequest);
  const offered = new Set(loads.map(({ file }) => file));
  return files.filter(({ path, kind, agents, source }) => {
    const isCommand = kind === 'import' && offered.has(source);
    return agents.length > 0 && kind !== 'skill' && !isCommand && !isSample(path);
  });
});

const byFolder = oncePer((project: Project) => groupBy(standingFilesOf(project), folderOf));

/** The standing files of a file's own folder and of those above it, outermost first, itself included. */
export function filesOver(project: Project, file: InstructionFile): InstructionFile[] {
  const folders = upwardFrom(folderOf(file)).reverse();
  return folders.flatMap((folder) => byFolder(project).get(folder) ?? []);
}

const unconditionalIn = oncePer(({ start, onTouch }: Trace) => {
  const loads = [...start, ...onTouch].filter((load) => isArrival(load) && load.reason !== 'scoped-rule');
  return new Set(loads.map(({ file }) => file));
});

/** The agents that get both files in one session, started at the root or in the folder of `inner`. */
export function agentsGettingBoth(project: Project, outer: InstructionFile, inner: InstructionFile): AgentId[] {
  const { workspace, survey } = project;
  return inner.agents.filter((agent) =>
    ['', folderOf(inner)].some((folder) => {
      const loaded = unconditionalIn(survey.traceFrom(agent, workspace.absolute(folder)));
      return loaded.has(outer.source) && loaded.has(inner.source);
    }),
  );
}

/** The root's own files that some agent is given at the start of every session. */
export const alwaysOnFilesOf: (project: Project) => readonly InstructionFile[] = oncePer((project) => {
  const { survey, team, workspace } = project;
  const loads = team.agents.flatMap((agent) => survey.traceFrom(agent, workspace.root).start.filter(isArrival));
  const given = new Set(loads.map(({ file }) => file));
  return (byFolder(project).get('') ?? []).filter(({ source }) => given.has(source));
});
