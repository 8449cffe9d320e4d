import { classify } from '../agents/catalog.js';
import { wordingOf } from '../agents/delivery.js';
import type { AgentId } from '../agents/ids.js';
import type { Load, Trace } from '../agents/model.js';
import { AGENTS } from '../agents/registry.js';
import { perRegion, type Region } from '../agents/survey.js';
import { isArrival, trace } from '../agents/trace.js';
import { frontMatterOf } from '../document/front-matter.js';
import { obstacleToBridge } from '../features/bridge/obstacles.js';
import { SOURCE_NAME } from '../features/bridge/sources.js';
import { groupBy, oncePer } from '../text/collections.js';
import { listed } from '../text/words.js';
import { isInside, nameOf, parentOf, relativePath } from '../workspace/paths.js';
import type { SourceFile } from '../workspace/source.js';
import type { Workspace } from '../workspace/workspace.js';
import { FILE_START, type Report, type Rule } from './rule.js';
import { nearCopyReports, POINTER_LINE } from './support/near-copies.js';

const FEW_LOADS = 30;

interface Arrival {
  load: Load;
  /** The file that the agent found by name, which brought this one. */
  top: Load;
  /** Where the agent must work to have it: "" for anywhere. Worked out only for a repeat. */
  folder: string | undefined;
}

export const loadedTwice: Rule = {
  id: 'loaded-twice',
  summary: 'The same text reaching one agent twice.',
  needs: 'project',
  knownBy: 'file',
  judgesCopies: true,
  *check(project): Iterable<Report> {
    for (const agent of project.team.agents) {
      const reported = new Set<SourceFile>();
      const repeats = repeatsFor(project.survey, agent).filter(({ file }) => reported.size < reported.add(file).size);
      // The same stub in each package is one cause.
      for (const [{ first, load }, ...others] of groupBy(repeats, ({ cause }) => cause).values()) {
        const report = reportOn(project.workspace, agent, first, load);
        const also = `; likewise ${listed(
          others.map(({ path }) => path),
          2,
        )}`;
        yield others.length > 0 ? { ...report, message: report.message + also } : report;
      }
      yield* nearCopyReports(project, agent, reported);
    }
  },
};

const repeatsFor = perRegion((region, agent) =>
  sessionsOf(region, agent)
    .flatMap((session) => repeatsIn(region.workspace, session))
    .filter(([, { load }], i, all) => all.findIndex(([, other]) => other.load.file === load.file) === i)
    .map(([{ load: first }, { load }]) => {
      const names = [first, load].flatMap(({ path, via }) => [nameOf(path), nameOf(via ?? '')]);
      return { file: load.file, path: region.workspace.relative(load.file.real), first, load, cause: names.join() };
    }),
);

function sessionsOf(region: Region, agent: AgentId): Trace[] {
  const { workspace } = region;
  // Nobody starts in .agents/, where the target of a linked AGENTS.md may lie.
  const usual = region.traces(agent).filter(({ startFolder }) => !/(?:^|\/)\./.test(workspace.relative(startFolder)));
  const { customAgents } = AGENTS[agent];
  if (!customAgents) return usual;
  const custom = region.folders.flatMap((startFolder) =>
    customAgents
      .namesIn(workspace, startFolder)
      .map((customAgent) => trace(agent, { workspace, startFolder, customAgent })),
  );
  return [...usual, ...custom];
}

/** A file's text without its front matter; "" for a stub or a pointer, which is alike in every folder. */
const substanceOf = oncePer((file: SourceFile): string => {
  const { text } = file.decoded;
  const body = text.slice(frontMatterOf(text)?.bodyOffset ?? 0).trim();
  if (body.length > 300) return body;
  const lines = [...wordingOf(body)].filter((line) => !POINTER_LINE.test(line));
  return lines.length > 0 ? body : '';
});

function repeatsIn(workspace: Workspace, { start, onTouch }: Trace): [Arrival, Arrival][] {
  const loads = onTouch.length > 0 ? [...start, ...onTouch] : start;
  const substances = loads.map((load) => (isArrival(load) ? substanceOf(load.file) : ''));
  if (loads.length <= FEW_LOADS && !hasTwins(substances)) return [];
  // Packages side by side may well say the same; it is a repeat only where one place gets both.
  const folderOf = (arrival: Arrival): string =>
    (arrival.folder ??= classify(workspace.relative(arrival.top.path))?.folder ?? '');
  const meet = (a: Arrival, b: Arrival): boolean =>
    a.folder === '' ||
    parentOf(a.top.path) === parentOf(b.top.path) ||
    isInside(folderOf(a), folderOf(b)) ||
    isInside(folderOf(b), folderOf(a));
  const repeats: [Arrival, Arrival][] = [];
  const bySubstance = new Map<string, Arrival[]>();
  let top: Load | undefined;
  loads.forEach((load, i) => {
    if (!top || load.via === undefined) top = load;
    const substance = substances[i];
    if (!substance) return;
    const arrival = { load, top, folder: i < start.length && top.reason !== 'nested' ? '' : undefined };
    const alike = bySubstance.get(substance);
    const earlier = alike?.find((other) => meet(other, arrival));
    if (earlier && !areExcerpts(earlier.load, load)) repeats.push([earlier, arrival]);
    if (!alike?.push(arrival)) bySubstance.set(substance, [arrival]);
  });
  return repeats;
}

// Comparing texts of different lengths costs nothing, and most sessions end here.
function hasTwins(substances: readonly string[]): boolean {
  return substances.some((substance, i) => substance !== '' && substances.indexOf(substance) < i);
}

/** Kiro can inline different lines of one file. */
function areExcerpts(a: Load, b: Load): boolean {
  return a.reason === 'import' && b.reason === 'import' && a.text !== b.text;
}

function helpWithImport(workspace: Workspace, importer: string): string {
  const { owner, folder = '' } = classify(importer) ?? {};
  const isBridge = owner && AGENTS[owner].bridge?.placesIn(workspace, folder).includes(relativePath(folder, importer));
  if (!isBridge) return `take the import out of ${importer}`;
  return obstacleToBridge(workspace, owner, folder, true) ?? 'run: agentbrief bridge';
}

function reportOn(workspace: Workspace, agent: AgentId, first: Load, second: Load): Report {
  const routeOf = ({ path, via, file }: Load): string => {
    if (via !== undefined) return `through ${workspace.relative(via)}`;
    return file === second.file && path === file.real ? 'by its own name' : `as ${workspace.relative(path)}`;
  };
  const lister = [first, second].find(({ reason }) => reason === 'resource')?.via;
  const importer = second.via ?? first.via;
  const isShared = [first, second].some(({ path }) => nameOf(path) === SOURCE_NAME);
  let help = 'keep one of the two';
  if (isShared && importer !== undefined) help = helpWithImport(workspace, workspace.relative(importer));
  if (lister !== undefined)
    help = `take it out of the list in ${workspace.relative(lister)}${AGENTS[agent].customAgents ? ', or run: agentbrief bridge' : ''}`;
  return {
    ...FILE_START,
    severity: 'warning',
    file: workspace.relative(second.file.real),
    message: `${AGENTS[agent].name} gets this text twice: ${routeOf(first)} and ${routeOf(second)}`,
    help,
    agents: [agent],
  };
}
