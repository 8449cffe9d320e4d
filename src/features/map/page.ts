import { catalogOf } from '../../agents/catalog.js';
import { hookNoteOf } from '../../agents/hook-delivery/installed.js';
import { AGENTS } from '../../agents/registry.js';
import type { CheckResult } from '../../rules/finding.js';
import { groupBy } from '../../text/collections.js';
import { nameOf, parentOf, relativePath } from '../../workspace/paths.js';
import type { CostMap, MappedAgent, StartCost } from './model.js';
import type { FileGroup, PageData, PageFolder, PageSession } from './page-data.js';
import { PageTables } from './page-tables.js';
import { type ReadGroup, Reads } from './reads.js';
import type { MapSurvey } from './survey.js';
import { describeFiles, troubleOf } from './words.js';

export function pageDataOf(survey: MapSurvey, map: CostMap, { findings, summary }: CheckResult): PageData {
  const { workspace } = survey;
  const tables = new PageTables(survey);
  const { conceal } = tables;
  const reads = new Reads(survey);
  const groups = survey.folders.flatMap((folder) => reads.groupsIn(folder));
  const groupsInside = groupBy(
    groups.flatMap((group, index) => survey.chainTo(group.folder).map((above) => ({ above, group, index }))),
    ({ above }) => above,
  );
  const sourcesAt = (paths: readonly string[]): number[] =>
    paths.flatMap((path) => workspace.read(path) ?? []).map((file) => tables.source(file));

  const sessionOf = (folder: string, cost: StartCost): PageSession => {
    const start = survey.start(cost.agent, folder);
    const { budget } = start;
    const views = (groupsInside.get(folder) ?? []).map(({ group }) =>
      tables.readView(reads.session(cost.agent, folder, group), group.folder),
    );
    return {
      tokens: cost.tokens,
      trouble: troubleOf(cost),
      budget: budget && { limit: budget.limit, sources: tables.list(sourcesAt(budget.files.map(({ path }) => path))) },
      start: tables.startView(start),
      reads: tables.list(views),
    };
  };
  const folders = map.folders.map((mapped, i): PageFolder => {
    const folder = survey.folders[i] ?? workspace.root;
    return {
      path: conceal.words(mapped.path),
      parent: i === 0 ? undefined : tables.folder(parentOf(folder)),
      holds: conceal.words(describeFiles(mapped)),
      firstGroup: groupsInside.get(folder)?.[0].index ?? 0,
      sessions: mapped.costs.map((cost) => sessionOf(folder, cost)),
    };
  });
  // Files that no session loads can be searched too, and show their findings. Settings are no prose, and may hold keys.
  const prose = new Set(catalogOf(workspace).flatMap(({ path, kind }) => (kind === 'settings' ? [] : path)));
  sourcesAt([...prose].map((path) => workspace.absolute(path)));

  return {
    name: conceal.words(nameOf(workspace.root)),
    agents: map.agents.map((agent) => ({ ...agent, caveat: caveatOf(agent) })),
    folders,
    fileGroups: groups.map((group) => toFileGroup(tables, group)),
    findings: findings.map((finding) => ({
      ...finding,
      // They hold text of the file, and the page does not show them.
      fixes: [],
      file: conceal.words(finding.file),
      message: conceal.words(finding.message),
      help: conceal.words(finding.help),
    })),
    summary,
    ...tables.values,
  };
}

function toFileGroup(tables: PageTables, { folder, files }: ReadGroup): FileGroup {
  return {
    folder: tables.folder(folder),
    files: [...groupBy(files, parentOf)].map(([subfolder, paths]) => [
      tables.name(relativePath(folder, subfolder)),
      tables.list(paths.map((path) => tables.name(nameOf(path)))),
    ]),
  };
}

function caveatOf({ agent, hook }: MappedAgent): string | undefined {
  return [AGENTS[agent].caveat, hook && hookNoteOf(agent)].filter(Boolean).join('; ') || undefined;
}
