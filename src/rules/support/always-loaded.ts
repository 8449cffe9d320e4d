// Which files are in force together. A scoped or manual rule is left out: it may well be meant as an exception.
import { isDeepStrictEqual } from 'node:util';
import { isSample } from '../../agents/catalog.js';
import type { AgentId } from '../../agents/ids.js';
import { folderOf, type InstructionFile, instructionFilesIn } from '../../agents/instruction-files.js';
import type { Trace } from '../../agents/model.js';
import { isArrival } from '../../agents/trace.js';
import { oncePer } from '../../text/collections.js';
import { upwardFrom } from '../../workspace/paths.js';
import type { Project } from '../project.js';

/** Whether a file tells an agent of the team how to work here: no skill, subagent, prompt, fixture or template does. */
export function isInForce({ path, kind, agents, isOffered }: InstructionFile): boolean {
  const isStanding = kind === 'instructions' || kind === 'rule' || (kind === 'import' && !isOffered);
  return agents.length > 0 && isStanding && !isSample(path);
}

/** The files in force in a file's own folder and in those above it, outermost first, itself included. */
export function filesOver({ workspace, team }: Project, file: InstructionFile): InstructionFile[] {
  const folders = upwardFrom(folderOf(file)).reverse();
  return folders.flatMap((folder) => instructionFilesIn(workspace, team.agents, folder)).filter(isInForce);
}

const unconditionalIn = oncePer(({ start, onTouch }: Trace) => {
  const loads = [...start, ...onTouch].filter((load) => isArrival(load) && load.reason !== 'scoped-rule');
  return new Set(loads.map(({ file }) => file));
});

/** The agents that get both files in one session, started at the root or in the folder of `inner`. */
export function agentsGettingBoth(project: Project, outer: InstructionFile, inner: InstructionFile): AgentId[] {
  const { workspace, survey } = project;
  const home = workspace.absolute(folderOf(inner));
  return inner.agents.filter((agent) =>
    [home, workspace.root].some((folder) => {
      const loaded = unconditionalIn(survey.regionOf(home).traceFrom(agent, folder));
      return loaded.has(outer.source) && loaded.has(inner.source);
    }),
  );
}

const givenAtStart = oncePer(({ survey, team, workspace }: Project) => {
  const loads = team.agents.flatMap((agent) => survey.regionOf(workspace.root).traceFrom(agent, workspace.root).start);
  return new Set(loads.filter(isArrival).map(({ file }) => file.real));
}, isDeepStrictEqual);

/** Whether a file is the root's own, and some agent is given it at the start of every session. */
export function isAlwaysOn(project: Project, file: InstructionFile): boolean {
  return folderOf(file) === '' && isInForce(file) && givenAtStart(project).has(file.source.real);
}
