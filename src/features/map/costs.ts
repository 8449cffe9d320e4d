import { catalogOf } from '../../agents/catalog.js';
import type { Timing } from '../../agents/delivery.js';
import { approvalOf, isDelivering } from '../../agents/hook-delivery/installed.js';
import type { Load, Skip, Trace } from '../../agents/model.js';
import { AGENTS } from '../../agents/registry.js';
import { isArrival, listingsOf } from '../../agents/trace.js';
import { groupBy, oncePer, sum, unique } from '../../text/collections.js';
import { parentOf } from '../../workspace/paths.js';
import type { SourceFile } from '../../workspace/source.js';
import { isLoss, missesOf } from './misses.js';
import type { CostMap, MappedFile, MappedFolder, StartCost } from './model.js';
import type { MapSurvey } from './survey.js';

/** Paths are absolute. */
interface PlacedFile {
  path: string;
  kind: MappedFile['kind'];
  folder: string;
}

export function costMapOf(survey: MapSurvey): CostMap {
  const { workspace, agents } = survey;
  const named = (folder: string): string => workspace.relative(folder) || '.';
  const filesByFolder = groupBy(placedFilesOf(survey), ({ folder }) => folder);
  const folders = survey.folders.map((folder): MappedFolder => {
    const sessions = agents.map((agent) => survey.start(agent, folder));
    return {
      path: named(folder),
      ...(folder !== workspace.root && { parent: named(survey.nearest(parentOf(folder))) }),
      files: (filesByFolder.get(folder) ?? []).map((file) => toMappedFile(survey, file, sessions)),
      costs: sessions.map((session) => costOf(survey, session)),
    };
  });
  return {
    agents: agents.map((agent) => {
      const { name, basis, version } = AGENTS[agent];
      return { agent, name, basis, version, ...(isDelivering(workspace, agent) && { hook: approvalOf(agent) }) };
    }),
    folders,
  };
}

/** The catalog's files, then whatever else a session starts with, each beside the file that brings it. */
function placedFilesOf(survey: MapSurvey): PlacedFile[] {
  const { workspace } = survey;
  const placed = new Map<string, PlacedFile>();
  for (const entry of catalogOf(workspace)) {
    const path = workspace.absolute(entry.path);
    placed.set(path, { path, kind: entry.kind, folder: workspace.absolute(entry.folder) });
  }
  const sessions = survey.agents.flatMap((agent) => survey.folders.map((folder) => survey.start(agent, folder)));
  for (const { path, via } of sessions.flatMap(({ start }) => start)) {
    if (placed.has(path)) continue;
    const folder = placed.get(via ?? path)?.folder ?? survey.nearest(parentOf(via ?? path));
    placed.set(path, { path, kind: via === undefined ? 'instructions' : 'import', folder });
  }
  return [...placed.values()];
}

/** What a session starts with of each real file. A mention in a list is not the file. */
const loadsByFile = oncePer((session: Trace) =>
  groupBy(
    session.start.filter(({ reason }) => reason !== 'listed'),
    ({ file }) => file,
  ),
);

function toMappedFile(survey: MapSurvey, { path, kind }: PlacedFile, sessions: readonly Trace[]): MappedFile {
  const { workspace } = survey;
  const file = workspace.read(path);
  const agents = sessions.flatMap((session) => {
    const timing = file && timingOf(session, file);
    if (!file || !timing) return [];
    return { agent: session.agent, timing, tokens: tokensIn(survey, loadsByFile(session).get(file) ?? []) };
  });
  return {
    path: workspace.relative(path),
    kind,
    ...(file && file.real !== path && { linksTo: workspace.relative(file.real) }),
    bytes: file?.bytes.length ?? 0,
    tokens: file && kind !== 'settings' ? survey.tokensOf(file.utf8) : 0,
    agents,
  };
}

function timingOf(session: Trace, file: SourceFile): Timing | undefined {
  if (loadsByFile(session).has(file)) return 'start';
  if (session.scoped.some((rule) => rule.file === file)) return 'read';
  return session.onRequest.some((load) => load.file === file) ? 'request' : undefined;
}

function costOf(survey: MapSurvey, session: Trace): StartCost {
  const { workspace } = survey;
  const { agent, startFolder, start, skipped, budget } = session;
  const named = (items: readonly { path: string }[]): string[] =>
    unique(items.map(({ path }) => workspace.relative(path)));
  const misses = missesOf(survey, session, startFolder);
  const listTokens = sum(listingsOf(session).map((text) => survey.tokensOf(text)));
  const doubled = [...loadsByFile(session)].filter(([, loads]) => loads.filter(isArrival).length > 1);
  return {
    agent,
    tokens: tokensIn(survey, start),
    ...(listTokens > 0 && { listTokens }),
    ...(budget && { budget: { limit: budget.limit, used: budget.used } }),
    cut: named([
      ...start.filter(({ truncated }) => truncated),
      ...skipped.filter(isOverBudget),
      ...session.onRequest.filter(({ listing }) => listing?.cut),
    ]),
    twice: doubled.map(([file]) => workspace.relative(file.real)),
    missed: named(misses.filter((miss) => !isOverBudget(miss) && isLoss(survey, session, miss))),
  };
}

function isOverBudget({ reason }: Skip): boolean {
  return reason === 'over-budget';
}

function tokensIn(survey: MapSurvey, loads: readonly Load[]): number {
  return sum(loads.map(({ text }) => survey.tokensOf(text)));
}
