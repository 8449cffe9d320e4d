// What became of files and folders that are gone.
import { groupBy, unique } from '../../text/collections.js';
import { childOf, isInside, nameOf, parentOf, upwardFrom } from '../paths.js';
import type { Workspace } from '../workspace.js';
import { batched, type Commit, diffs, type History, log } from './history.js';
import { type Change, changesIn, RAW } from './output.js';
import { objectsAt } from './snapshots.js';
import { isPresent, uncommittedRemovalsOf } from './uncommitted.js';

const MAX_PATHS = 500;
/** How far back git looks for a path that may never have existed. */
const MAX_COMMITS = 3000;
/** A file that moved again costs more questions to git. */
const MAX_MOVES = 4;
const EMPTY_BLOB = /^(?:e69de29|473a0f4)/;

export interface Removal {
  /** The commit that took it away; nothing when that is not committed yet. */
  commit: Commit | undefined;
  /** Where it is now, from the root; nothing when it was deleted, or a folder's files went several ways. */
  to: string | undefined;
  /** False when git could as well have paired other files, or when not all of a folder's files went that way. */
  isCertain: boolean;
}

export interface MissingPath {
  path: string;
  /** It is known to have been there, so git looks as far back as it takes. */
  hasExisted: boolean;
}

/** For each missing path of which git knows something. */
export function removalsOf(
  workspace: Workspace,
  history: History,
  missing: readonly MissingPath[],
): Map<string, Removal> {
  const removals = new Map<string, Removal>();
  let trails = [...groupBy(missing, ({ path }) => path)]
    .slice(0, MAX_PATHS)
    .map(([path, all]) => ({ origin: path, path, hasExisted: all.some(({ hasExisted }) => hasExisted) }));
  for (let moves = 0; moves < MAX_MOVES && trails.length > 0; moves++) {
    const changesOf = lastChangesOf(workspace, history, trails);
    trails = trails.flatMap(({ origin, path, hasExisted }) => {
      const step = removalIn(changesOf(path), path);
      if (!step) return [];
      const { commit, isCertain } = removals.get(origin) ?? step;
      const isOnItsWay = step.to !== undefined && !isPresent(workspace, step.to);
      removals.set(origin, { commit, to: isOnItsWay ? undefined : step.to, isCertain: isCertain && step.isCertain });
      return isOnItsWay && step.to ? [{ origin, path: step.to, hasExisted }] : [];
    });
  }
  return removals;
}

/** All deletions and renames of the change that last took files from a path. */
function lastChangesOf(workspace: Workspace, history: History, missing: MissingPath[]): (path: string) => Change[] {
  const { head } = history;
  const idAtHead = objectsAt(
    history,
    missing.map(({ path }) => ({ commit: head, path })),
  );
  const isAtHead = (path: string): boolean => idAtHead({ commit: head, path }) !== undefined;
  const earlier = missing.filter(({ path }) => history.hasParent && !isAtHead(path));
  const recent = lastDeletionsOf(
    history,
    earlier.map(({ path }) => ({ path, isRecent: true })),
  );
  const older = earlier.filter(({ path, hasExisted }) => hasExisted && !recent({ path, isRecent: true }));
  const old = lastDeletionsOf(
    history,
    older.map(({ path }) => ({ path, isRecent: false })),
  );
  const commitOf = (path: string): string | undefined =>
    recent({ path, isRecent: true }) ?? old({ path, isRecent: false });
  const changesOf = removalsIn(
    history,
    earlier.flatMap(({ path }) => commitOf(path) ?? []),
  );
  return (path) => (isAtHead(path) ? uncommittedRemovalsOf(workspace) : (changesOf(commitOf(path) ?? '') ?? []));
}

const lastDeletionsOf = batched(
  ({ path, isRecent }: { path: string; isRecent: boolean }, { head }) => `${head} ${isRecent} ${path}`,
  (history, questions) => {
    const { head } = history;
    const range = questions.every(({ isRecent }) => isRecent) ? [head, `^${head}~${MAX_COMMITS}`] : [head];
    // Without the full history git passes over a merged branch on which the path both came and went.
    const options = [...RAW, '--diff-filter=D', '--full-history', '--no-merges', '--min-parents=1'];
    const commits = new Map<string, string | undefined>();
    for (const { commit, from } of changesIn(
      log(
        history,
        options,
        range,
        questions.map(({ path }) => path),
      ),
    ).reverse()) {
      for (const path of upwardFrom(from)) commits.set(path, commit?.id);
    }
    return ({ path }): string | undefined => commits.get(path);
  },
);

const removalsIn = batched(String, (history, commits: string[]) => {
  const ask = (renames: string, some: string[]): Change[] =>
    some.length > 0 ? changesIn(diffs(history, [...RAW, renames, '-l1000', '--diff-filter=RD'], some)) : [];
  const found = groupBy(ask('-M', commits), ({ commit }) => commit?.id);
  // Where git lacks a file's content, as in a partial clone, it can still pair the files that did not change.
  const rest = groupBy(
    ask(
      '-M100%',
      commits.filter((id) => !found.has(id)),
    ),
    ({ commit }) => commit?.id,
  );
  return (commit): Change[] => found.get(commit) ?? rest.get(commit) ?? [];
});

function removalIn(all: readonly Change[], path: string): Removal | undefined {
  const changes = all.filter(({ from }) => isInside(from, path));
  const [first] = changes;
  if (!first) return undefined;
  const { commit } = first;
  if (first.from === path) return { commit, to: first.to, isCertain: isSurePair(first, all) };

  const newFolders = changes.flatMap(({ from, to }) => {
    const rest = from.slice(path.length);
    return to?.endsWith(rest) ? to.slice(0, -rest.length) : [];
  });
  const [most = []] = [...groupBy(newFolders, (folder) => folder).values()].sort((a, b) => b.length - a.length);
  const to = most.length > changes.length / 2 ? most[0] : undefined;
  return { commit, to, isCertain: most.length === changes.length };
}

// Git pairs files by their content, which says little when it is empty or shared.
function isSurePair({ blob, from, to = '' }: Change, all: readonly Change[]): boolean {
  const [stem, ...suffixes] = nameOf(from).split('.');
  // When "store.py" becomes "store/a.py" and "store/b.py", git pairs it with the largest piece.
  if (to.startsWith(`${childOf(parentOf(from), stem ?? '')}/`) && nameOf(to) !== nameOf(from)) return false;
  const twins = unique(all.filter((change) => change.blob === blob).map((twin) => twin.from));
  if (nameOf(from) === nameOf(to)) return twins.filter((twin) => nameOf(twin) === nameOf(from)).length === 1;
  return twins.length === 1 && (!EMPTY_BLOB.test(blob) || to.endsWith(`.${suffixes.at(-1)}`));
}
