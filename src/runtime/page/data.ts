// Look-ups in the tables that the page carries.

import type { Miss, PageData, PageFolder, PageSession, Part, Source } from '../../features/map/page-data.js';
import type { Finding } from '../../rules/finding.js';
import { groupBy, oncePer, sum } from '../../text/collections.js';

export const data: PageData = JSON.parse(document.getElementById('data')?.textContent ?? '');

export const sourcesByPath: ReadonlyMap<string, Source> = new Map(data.sources.map((source) => [source.path, source]));
export const foldersByPath: ReadonlyMap<string, PageFolder> = new Map(
  data.folders.map((folder) => [folder.path, folder]),
);
export const findingsByFile: ReadonlyMap<string, Finding[]> = groupBy(data.findings, ({ file }) => file);
export const root: PageFolder = at(data.folders, 0);

/** A view with its lists looked up. */
export interface Moment {
  parts: Part[];
  misses: Miss[];
  onRequest: Source[];
}

/** The tables refer to each other, so an index that is not there is a fault of the page. */
export function at<Value>(table: readonly Value[], index: number): Value {
  const value = table[index];
  if (value === undefined) throw new RangeError(`the page has no entry ${index}`);
  return value;
}

export function listOf<Value>(table: readonly Value[], list: number): Value[] {
  return at(data.lists, list).map((index) => at(table, index));
}

export function startOf(session: PageSession): Moment {
  return momentOf(session.start);
}

/** What a read of a file of this group brings. The group must lie in the start folder. */
export function readOf(start: PageFolder, agent: number, group: number): Moment {
  return momentOf(at(at(data.lists, at(start.sessions, agent).reads), group - start.firstGroup));
}

export function tokensOf(parts: readonly Part[]): number {
  return sum(parts.map(({ tokens }) => tokens));
}

export function sourceOf(part: Part): Source {
  return at(data.sources, part.source);
}

export function textOf(source: Source): string {
  return at(data.texts, source.text);
}

export function textOfPart(part: Part): string {
  return typeof part.text === 'number' ? at(data.texts, part.text) : textOf(sourceOf(part)).slice(...part.text);
}

/** For each agent, the folder where it starts with the most tokens. */
export const costliestFolders: readonly PageFolder[] = data.agents.map((_, agent) =>
  data.folders.reduce((a, b) => (at(b.sessions, agent).tokens > at(a.sessions, agent).tokens ? b : a)),
);

/** With its closing slash, so that the root is "./". */
export function labelOf(folder: PageFolder): string {
  return `${folder.path}/`;
}

/** What the paths inside a folder start with. */
export function prefixOf(folder: PageFolder): string {
  return folder === root ? '' : labelOf(folder);
}

/** The nearest folder of the map that holds a path. */
export function folderAround(path: string): PageFolder {
  const above = path.slice(0, Math.max(0, path.lastIndexOf('/')));
  return above === '' ? root : (foldersByPath.get(above) ?? folderAround(above));
}

/** The group of each file that can be read. A folder of the map, with its slash, stands for any file there. */
export function readableFiles(): ReadonlyMap<string, number> {
  return groupsByPath(data);
}

const groupsByPath = oncePer(({ folders, fileGroups, texts }: PageData) => {
  const groups = new Map(folders.map((folder) => [labelOf(folder), folder.firstGroup]));
  for (const [index, { folder, files }] of fileGroups.entries()) {
    for (const [subfolder, names] of files) {
      const below = at(texts, subfolder);
      const prefix = prefixOf(at(folders, folder)) + (below && `${below}/`);
      for (const name of listOf(texts, names)) groups.set(prefix + name, index);
    }
  }
  return groups;
});

function momentOf(view: number): Moment {
  const [parts, misses, onRequest] = at(data.views, view);
  return {
    parts: listOf(data.parts, parts),
    misses: listOf(data.misses, misses),
    onRequest: listOf(data.sources, onRequest),
  };
}
