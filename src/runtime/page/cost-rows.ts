import type { PageFolder } from '../../features/map/page-data.js';
import { groupBy, oncePer, sum } from '../../text/collections.js';
import { at, costliestFolders, data, root } from './data.js';

export interface Row {
  /** One folder, or the neighbours that are folded away. */
  folders: PageFolder[];
  parent: PageFolder | undefined;
  depth: number;
  isFold: boolean;
}

const FIRST_SHOWN = 20;
const BATCH = 200;

const children = groupBy(data.folders, ({ parent }) => (parent === undefined ? undefined : at(data.folders, parent)));
const shownIn = new Map<PageFolder, number>();

export function unfold(parent: PageFolder): void {
  shownIn.set(parent, (shownIn.get(parent) ?? FIRST_SHOWN) + BATCH);
}

/** Among many neighbours, those that lose text or cost most get a row, and so do the chosen and the costliest. */
export function rowsAround(chosen: PageFolder): Row[] {
  const rowsFrom = (folder: PageFolder, parent: PageFolder | undefined, depth: number): Row[] => {
    const inside = children.get(folder) ?? [];
    const count = shownIn.get(folder) ?? FIRST_SHOWN;
    const ranked = inside.length > count + 4 ? inside.toSorted((a, b) => weightOf(b) - weightOf(a)) : [];
    const folded = new Set(
      ranked
        .slice(count)
        .filter((other) => ![chosen, ...costliestFolders].some(({ path }) => `${path}/`.startsWith(`${other.path}/`))),
    );
    const fold = { folders: [...folded].flatMap(withAllInside), parent: folder, depth: depth + 1, isFold: true };
    return [
      { folders: [folder], parent, depth, isFold: false },
      ...inside.flatMap((child) => (folded.has(child) ? [] : rowsFrom(child, folder, depth + 1))),
      ...(folded.size > 0 ? [fold] : []),
    ];
  };
  return rowsFrom(root, undefined, 0);
}

function withAllInside(folder: PageFolder): PageFolder[] {
  return [folder, ...(children.get(folder) ?? []).flatMap(withAllInside)];
}

const CUT_WEIGHT = 1e9;
const weightOf = oncePer((folder: PageFolder): number =>
  sum(
    withAllInside(folder).flatMap(({ sessions }) =>
      sessions.map(({ tokens, trouble }) => tokens + (trouble === 'cut' ? CUT_WEIGHT : 0)),
    ),
  ),
);
