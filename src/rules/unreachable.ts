import { Absences } from '../agents/absence.js';
import type { AgentId } from '../agents/ids.js';
import { isBinary } from '../agents/instruction-files.js';
import type { Load, Skip } from '../agents/model.js';
import { AGENTS } from '../agents/registry.js';
import { perRegion } from '../agents/survey.js';
import { workableHelp } from '../features/bridge/obstacles.js';
import { groupBy, unique } from '../text/collections.js';
import { isUtf16 } from '../text/encoding.js';
import { counted, listed } from '../text/words.js';
import { nameOf, parentOf } from '../workspace/paths.js';
import { linkWrittenAsText } from './broken-symlink.js';
import type { Project } from './project.js';
import { FILE_START, type Report, type Rule } from './rule.js';
import { placeOfSkip } from './support/faults.js';
import { type Candidate, lossSeverity, shallowestFirst, strandedIn } from './support/reach.js';

/** Each of the other reasons is meant, or has a rule of its own. */
const OUR_REASONS: ReadonlySet<Skip['reason']> = new Set(['not-read', 'wrong-name', 'wrong-place', 'front-matter']);

export const unreachable: Rule = {
  id: 'unreachable',
  summary: 'A file that an agent it is meant for never gets, from any start folder.',
  needs: 'project',
  knownBy: 'file',
  check: (project) => [
    ...project.team.agents.flatMap((agent) => strandedFiles(project, agent)),
    ...strandedSkills(project),
    ...garbledFiles(project),
  ],
};

const strandedWithCause = perRegion((region, agent) =>
  strandedIn(region, agent).flatMap((entry) => {
    const { file, home } = entry;
    if (entry.isSample || isUtf16(file.decoded) || isBinary(file) || linkWrittenAsText(file)) return [];
    const trace = region.traceFrom(agent, home);
    const skip = new Absences({ workspace: region.workspace, startFolder: home }, trace, trace).explain(entry.absolute);
    const isTold = trace.faults.some((fault) => fault.file === file);
    // Another agent's skill is no loss to one that has a copy of its own.
    const isNamesake = ({ path }: Load): boolean => nameOf(parentOf(path)) === nameOf(parentOf(entry.path));
    const hasCopy = entry.kind === 'skill' && entry.owner !== agent && trace.onRequest.some(isNamesake);
    if (!OUR_REASONS.has(skip.reason) || isTold || hasCopy) return [];
    const help = skip.help && workableHelp(region.workspace, agent, entry.folder, skip.help);
    return { entry, skip: { ...skip, help } };
  }),
);

function strandedFiles(project: Project, agent: AgentId): Report[] {
  const { workspace, survey } = project;
  const stranded = shallowestFirst(strandedWithCause(survey, agent)).filter(
    ({ entry }) => entry.kind !== 'skill' && !isPointedTo(project, entry),
  );
  // A missing bridge is one cause, however many AGENTS.md files it strands.
  const causes = groupBy(stranded, ({ entry, skip }) =>
    skip.reason === 'not-read' && entry.isShared ? skip.help?.startsWith('run') : entry.path,
  );
  return [...causes.values()].map(([{ entry, skip }, ...others]) => {
    const { name, basis } = AGENTS[agent];
    const also =
      others.length > 0
        ? `, nor ${counted(others.length, 'other')} (${listed(
            others.map((other) => other.entry.path),
            2,
          )})`
        : '';
    // These words name no agent, so that one misnamed file gives one finding.
    const message = entry.isMisspelt
      ? `this file does not load: ${skip.message}`
      : `${name} never loads this file${also}: ${skip.message}`;
    return {
      ...FILE_START,
      severity: basis === 'observed' && !entry.isMisspelt ? lossSeverity(project) : 'warning',
      file: workspace.relative(
        entry.absolute === entry.file.real || skip.reason !== 'not-read' ? entry.absolute : entry.file.real,
      ),
      message,
      help: skip.help ?? 'move its text to a file that the agent reads',
      agents: [agent],
    };
  });
}

/** Several agents search one folder, and those that refuse a skill for one cause share a finding. */
function strandedSkills(project: Project): Report[] {
  const { workspace, survey, team } = project;
  const stranded = team.agents.flatMap((agent) =>
    strandedWithCause(survey, agent)
      .filter(({ entry }) => entry.kind === 'skill' && !isPointedTo(project, entry))
      .map((one) => ({ ...one, agent })),
  );
  return [...groupBy(stranded, ({ entry, skip }) => `${entry.file.real}\0${skip.message}`).values()].map((group) => {
    const [{ entry, skip }] = group;
    const agents = unique(group.map(({ agent }) => agent));
    const who = listed(agents.map((agent) => AGENTS[agent].name));
    return {
      ...(skip.at ? placeOfSkip(workspace, skip) : { ...FILE_START, file: entry.path }),
      severity: agents.some((agent) => AGENTS[agent].basis === 'observed') ? lossSeverity(project) : 'warning',
      message: `${who} never ${agents.length > 1 ? 'load' : 'loads'} this skill: ${skip.message}`,
      help: skip.help ?? 'move it to a folder that the agent searches',
      agents,
    };
  });
}

/** A page in a rules or skills folder that another file names is there to be opened, not to load. */
function isPointedTo(project: Project, { kind, path, file }: Candidate): boolean {
  const name = nameOf(path);
  if (kind === 'instructions' || name.toUpperCase() === 'SKILL.MD') return false;
  return project.files.some(
    ({ source, agents, document }) => source !== file && agents.length > 0 && document.text.includes(name),
  );
}

function garbledFiles({ files, team }: Project): Report[] {
  return files
    .filter(({ source }) => isUtf16(source.decoded))
    .map(({ path, agents }) => ({
      ...FILE_START,
      severity: 'error',
      file: path,
      message: 'this file is saved as UTF-16, which agents read as garbage',
      help: 'save it as UTF-8',
      agents: agents.length > 0 ? agents : team.agents,
    }));
}
