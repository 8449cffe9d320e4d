import type { AgentId } from '../agents/ids.js';
import { isBinary } from '../agents/instruction-files.js';
import type { Load, Trace } from '../agents/model.js';
import { AGENTS } from '../agents/registry.js';
import { perRegion } from '../agents/survey.js';
import { documentOf, MAX_DOCUMENT_LENGTH } from '../document/document.js';
import { keyOffsetOf } from '../document/front-matter.js';
import { groupBy, sum, unique } from '../text/collections.js';
import { counted, listed } from '../text/words.js';
import type { Workspace } from '../workspace/workspace.js';
import type { Project } from './project.js';
import type { Report, Rule } from './rule.js';
import { lossSeverity } from './support/reach.js';

interface Loss {
  trace: Trace;
  /** The real file where the loss begins. */
  real: string;
  /** Undefined when none of it arrives. */
  line: number | undefined;
  cause: string;
  help: string;
  isCertain: boolean;
  keptBytes: number;
  /** The files after it that the same limit drops. */
  dropped: string[];
}

export const truncated: Rule = {
  id: 'truncated',
  summary: 'Text that an agent cuts or drops at a size limit.',
  needs: 'project',
  knownBy: 'file',
  check: (project) =>
    project.team.agents.flatMap((agent) => {
      const losses = lossesOf(project.survey, agent);
      const cuts = [...groupBy(losses, ({ real }) => real).values()].map((group) => reportOn(project, group));
      return [...cuts, ...listReports(project, agent)];
    }),
};

const lossesOf = perRegion((region, agent) =>
  region.traces(agent).flatMap((trace) => lossesIn(region.workspace, trace)),
);

function isCut(load: Load): boolean {
  return load.truncated !== undefined;
}

function lossesIn(workspace: Workspace, trace: Trace): Loss[] {
  const realOf = (path: string): string => workspace.resolve(path).real;
  const losses = [...trace.start.filter(isCut), ...trace.onTouch.filter(isCut)].flatMap(
    ({ file, truncated: cut, uncertain }): Loss[] =>
      cut && !isBinary(file)
        ? [
            {
              trace,
              real: file.real,
              line: cut.line,
              cause: cut.message,
              help: cut.help,
              isCertain: !uncertain,
              keptBytes: cut.keptBytes,
              dropped: [],
            },
          ]
        : [],
  );
  for (const { path, reason, message, help = 'shorten it', by } of trace.skipped) {
    // An import that does not fit is a broken import.
    if (reason !== 'over-budget' && (reason !== 'too-large' || by !== undefined)) continue;
    const first = reason === 'over-budget' && trace.budget ? losses[0] : undefined;
    if (first) first.dropped.push(workspace.relative(path));
    else
      losses.push({
        trace,
        real: realOf(path),
        line: undefined,
        cause: message,
        help,
        isCertain: true,
        keptBytes: 0,
        dropped: [],
      });
  }
  return losses;
}

// The shallowest start folder speaks for the rest: the cut is the same from every folder below it.
function reportOn({ workspace }: Project, group: [Loss, ...Loss[]]): Report {
  const [{ trace, real, line, cause, help, isCertain, keptBytes }] = group;
  const sizeOf = (path: string): number => workspace.read(path)?.bytes.length ?? 0;
  const folder = workspace.relative(trace.startFolder);
  const what = line === undefined ? 'drops this file' : 'cuts this file here';
  const dropped = unique(group.flatMap((loss) => loss.dropped));
  const after =
    dropped.length > 0 ? `; it drops ${counted(dropped.length, 'deeper file')} too (${listed(dropped, 2)})` : '';
  return {
    severity: isCertain ? 'error' : 'warning',
    file: workspace.relative(real),
    line: line ?? 1,
    column: 1,
    message: `${AGENTS[trace.agent].name} ${what} when started in ${folder ? `${folder}/` : 'the root'}: ${cause}${after}`,
    help: sizeOf(real) > MAX_DOCUMENT_LENGTH ? help : `${help}; agentbrief split --fit can move the text`,
    agents: [trace.agent],
    lostBytes: sum([sizeOf(real) - keptBytes, ...dropped.map((path) => sizeOf(workspace.absolute(path)))]),
  };
}

const cutListsOf = perRegion((region, agent) =>
  region
    .traces(agent)
    .map(({ onRequest }) => onRequest.filter(({ listing }) => listing?.cut))
    .filter((loads) => loads.length > 0),
);

/** A full list is one cause, named at the first skill that it has no room for, from the shallowest start folder. */
function listReports(project: Project, agent: AgentId): Report[] {
  const lists = cutListsOf(project.survey, agent);
  const isBare = ({ listing }: Load): boolean => listing?.description === '';
  const shortened = new Map(lists.flat().flatMap((load) => (isBare(load) ? [] : [[load.file, [load]] as const])));
  const bare = lists.map((loads) => loads.filter(isBare)).find((loads) => loads.length > 0) ?? [];
  return [...shortened.values(), bare].flatMap(([first, ...others]): Report[] => {
    const cut = first?.listing?.cut;
    if (!first || !cut) return [];
    const also = others.length > 0 ? `, nor that of ${counted(others.length, 'other skill')}` : '';
    const what = isBare(first) ? `does not send this skill's description${also}` : 'cuts this description';
    return [
      {
        ...documentOf(first.file).lines.positionAt(keyOffsetOf(first.file.decoded.text, 'description')),
        file: project.workspace.relative(first.file.real),
        severity: cut.isCertain ? lossSeverity(project) : 'warning',
        message: `${AGENTS[agent].name} ${what}: ${cut.message}`,
        help: cut.help,
        agents: [agent],
      },
    ];
  });
}
