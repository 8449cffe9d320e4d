import { groupBy, remembered } from '../../text/collections.js';
import type { CostMap, MappedFolder } from './model.js';
import { describeFiles, troubleOf } from './words.js';

/** One folder, or several that are alike, and what lies inside. */
export interface Branch {
  folders: [MappedFolder, ...MappedFolder[]];
  /** False where the folders have little in common but their parent. */
  isAlike: boolean;
  branches: Branch[];
}

const MOST_SHOWN_WHOLE = 24;
const FEWEST_FOLDED = 4;
const MOST_BRANCHES = 8;

/** A small tree stays whole. In a large one, neighbours with the same files, trouble and subfolders share a branch. */
export function treeOf({ folders }: CostMap, showsAll: boolean): Branch[] {
  const children = groupBy(folders, ({ parent }) => parent);
  const inside = (parents: readonly MappedFolder[]): MappedFolder[] =>
    parents.flatMap(({ path }) => children.get(path) ?? []);
  const isWhole = showsAll || folders.length <= MOST_SHOWN_WHOLE;

  const shapes = new Map<MappedFolder, string>();
  const shapeOf = (folder: MappedFolder): string =>
    remembered(shapes, folder, () => {
      const below = [...new Set(inside([folder]).map(shapeOf))].sort();
      return `${describeFiles(folder).replace(/\d+/g, '')} ${folder.costs.map(troubleOf)} (${below})`;
    });
  const hasCut = (folder: MappedFolder): boolean =>
    folder.costs.some(({ cut }) => cut.length > 0) || inside([folder]).some(hasCut);

  const branchesOf = (neighbours: readonly MappedFolder[]): Branch[] => {
    const alike = groupBy(neighbours, shapeOf);
    const isFolded = (folder: MappedFolder): boolean =>
      !isWhole && (alike.get(shapeOf(folder))?.length ?? 0) >= FEWEST_FOLDED;
    const groups = [...groupBy(neighbours, (folder) => (isFolded(folder) ? shapeOf(folder) : folder)).values()];
    const weightOf = (group: Branch['folders']): number => group.length + (hasCut(group[0]) ? folders.length : 0);
    const isShort = isWhole || groups.length <= MOST_BRANCHES + 1;
    const rest = new Set(isShort ? [] : groups.toSorted((a, b) => weightOf(b) - weightOf(a)).slice(MOST_BRANCHES));
    const shown = groups
      .filter((group) => !rest.has(group))
      .map((group): Branch => ({ folders: group, isAlike: true, branches: branchesOf(inside(group)) }));
    const withAllInside = (group: readonly MappedFolder[]): MappedFolder[] =>
      group.length > 0 ? [...group, ...withAllInside(inside(group))] : [];
    const [other, ...others] = withAllInside([...rest].flat());
    return other ? [...shown, { folders: [other, ...others], isAlike: false, branches: [] }] : shown;
  };
  return branchesOf(children.get(undefined) ?? []);
}
