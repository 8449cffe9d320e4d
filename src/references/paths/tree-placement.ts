import { INSTRUCTION_STEMS } from '../../agents/names.js';
import { groupBy, sum, unique } from '../../text/collections.js';
import { isInside, nameOf, parentOf } from '../../workspace/paths.js';
import type { Lookup } from './lookup.js';
import type { Mention } from './mention.js';
import { isGlob, isSourceRoot, namesOf, spellingOf } from './spelling.js';

/** How many folders are tried as the top of one tree, and by how many entries each is judged. */
const MAX_CANDIDATES = 40;
const MAX_WITNESSES = 60;

const SAMPLE_PROJECT = /^(?:my|your|example|sample|new)[-_A-Z]|(?<!project|repo)[-_]name\W*$/;
const IN_ANY_FOLDER = new RegExp(`^(?:README|LICENSE|${INSTRUCTION_STEMS}|index|mod|__init__)\\b`);

export interface Placement {
  /** The folder in which the diagram puts the entry. */
  base: string;
  /** What is there, if anything. */
  path: string | undefined;
}

/**
 * Lays a tree diagram over the repository where most of it fits. Its top may be any folder, or a name for the
 * project. Entries under one that is not found get no placement.
 */
export function placeTree(
  entries: readonly Mention[],
  bases: readonly string[],
  lookup: Lookup,
): Map<Mention, Placement> {
  const families = groupBy(entries, ({ under }) => under);
  const childrenOf = (entry: Mention | undefined): Mention[] => families.get(entry) ?? [];
  const placements = new Map<Mention, Placement>();

  const fitOf = (folder: string, members: readonly Mention[], depth = 2): number =>
    sum(
      members.slice(0, MAX_WITNESSES).map((member) => {
        const path = lookup.find(folder, member.path);
        return path === undefined ? 0 : 1 + (depth > 1 ? fitOf(path, childrenOf(member), depth - 1) : 0);
      }),
    );
  const bestOf = (folders: readonly string[], members: readonly Mention[], least = 1): string | undefined => {
    const candidates = unique(folders).slice(0, MAX_CANDIDATES);
    const fits = candidates.map((folder) => fitOf(folder, members));
    return candidates[fits.indexOf(Math.max(least, ...fits))];
  };
  const holdersOf = (members: readonly Mention[]): string[] =>
    members.slice(0, MAX_WITNESSES).flatMap(({ path }) =>
      lookup
        .endingIn(path)
        .slice(0, MAX_CANDIDATES)
        .map((found) => namesOf(path).reduce(parentOf, found)),
    );

  const place = (entry: Mention, base: string, path = lookup.find(base, entry.path)): void => {
    placements.set(entry, { base, path });
    const children = childrenOf(entry);
    if (path === undefined || !lookup.isFolder(path) || children.length === 0) return;
    let folder = path;
    // Some entries repeat the name of the folder above them.
    if (children.every((child) => namesOf(child.path)[0] === nameOf(path)) && fitOf(path, children, 1) === 0) {
      folder = parentOf(path);
    } else if (fitOf(path, children, 1) === 0) {
      // Diagrams leave out dull levels, such as src/main/java.
      const deeper = bestOf(
        holdersOf(children).filter((holder) => isInside(holder, path)),
        children,
      );
      if (deeper !== undefined && fitOf(deeper, children, 1) > children.length / 2) folder = deeper;
    }
    for (const child of children) place(child, folder);
  };

  const tops = childrenOf(undefined);
  const shared =
    tops.length > 1
      ? (bestOf([...bases, ...holdersOf(tops)], tops, Math.max(2, tops.length / 2)) ?? bestOf(bases, tops))
      : undefined;
  for (const top of tops) {
    const children = childrenOf(top);
    if (shared !== undefined && lookup.find(shared, top.path) !== undefined) place(top, shared);
    else if (spellingOf(top.path) || /^[./]+$/.test(top.path)) {
      const plain = bases.flatMap((base) => lookup.find(base, top.path) ?? []);
      // Its first names may be the project's own: "acme/", "github.com/acme/acme/web/".
      const rests = tops.length === 1 && !SAMPLE_PROJECT.test(top.path) ? endingsOf(top.path) : [];
      const witnesses = children.filter(({ path }) => !isGlob(path) && !IN_ANY_FOLDER.test(path));
      const inProject = rests
        .flatMap((rest) => bases.flatMap((base) => lookup.find(base, rest) ?? []))
        .filter((folder) => fitOf(folder, witnesses) >= Math.min(2, children.length - 1));
      const folders = [...plain, ...inProject, ...lookup.endingIn(top.path)];
      const path = bestOf(folders, children) ?? plain[0];
      if (path !== undefined) place(top, namesOf(top.path).reduce(parentOf, path), path);
      else if (shared !== undefined) place(top, shared);
    }
  }
  return placements;
}

/** "b/c", "c" and "" for "a/b/c". Nothing for a path among sources or to any one of a kind, which is no name of a project. */
function endingsOf(path: string): string[] {
  const names = namesOf(path);
  if (names.length > 1 && (isSourceRoot(names[0] ?? '') || /[<{[*]/.test(names.at(-1) ?? ''))) return [];
  return names.length === 0 ? [''] : names.map((_, index) => names.slice(index + 1).join('/'));
}
