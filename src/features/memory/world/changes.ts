import { unique } from '../../../text/collections.js';
import { compareText } from '../../../text/words.js';
import { gitBytes } from '../../../workspace/git.js';
import { nameOf } from '../../../workspace/paths.js';
import { hashesIn, hashesInPlay, type Snapshot } from '../format/recorded-state.js';
import { ABSENT, hashOfChunks, MAX_UNCOMMITTED } from './content-hash.js';
import type { Repository } from './repository.js';
import { type Difference, differencesBetween, findCommit, movesBetween } from './work-tree.js';

/** Past this, a moved file is shown as gone, and one that was changed back as changed. */
const MAX_COMPARED = 200;

/** What earlier releases recorded for a submodule, whatever it held. */
const SOME_FOLDER = hashOfChunks([Buffer.from('folder')]);

export interface FileChange {
  kind: 'added' | 'changed' | 'gone' | 'moved';
  path: string;
  /** Where a moved file is now. */
  to?: string;
  isUntracked?: boolean | undefined;
}

/** How a repository's content differs from a snapshot, whatever has been committed since. */
export interface Changes {
  files: FileChange[];
  /** The snapshot's commit in full, when this clone has it. */
  base: string | undefined;
  /** False when only the files in play could be compared, or not all of those. */
  isComplete: boolean;
  /** Whether later commits hold anything but what was uncommitted then. */
  hasNewCommittedContent: boolean;
  /** Files in play that cannot be read, or that lead out of the repository. */
  unreadable: string[];
}

export function changesSince(repository: Repository, snapshot: Snapshot): Changes {
  const { root, workTree } = repository;
  const base = workTree?.commit && snapshot.commit && findCommit(root, snapshot.commit);
  const isComplete = workTree !== undefined && (snapshot.commit ? Boolean(base) : snapshot.branch !== undefined);
  const head = isComplete ? workTree.commit : undefined;
  const committed = head ? repository.withoutMemory(differencesBetween(root, base, head)) : [];
  const uncommitted = isComplete ? workTree.uncommitted : [];

  const hashes = hashesInPlay(snapshot);
  const files: FileChange[] = [];
  const unreadable: string[] = [];
  for (const [path, then] of hashes) {
    const now = repository.hashOf(path);
    if (now === undefined || (then === SOME_FOLDER && now !== then && now !== ABSENT)) unreadable.push(path);
    else if (now !== then) files.push({ kind: kindOf(then !== ABSENT, now !== ABSENT), path });
  }
  const others = combined(repository, base, committed, uncommitted).filter(({ path }) => !hashes.has(path));
  const changed = new Set(files.map(({ path }) => path));
  const wasUncommitted = hashesIn(snapshot.uncommitted);
  const moves = (): Difference[] => [
    ...(base && head ? movesBetween(root, base, head) : []),
    ...committed,
    ...uncommitted,
  ];
  return {
    files: withMoves(repository, [...files, ...others], hashes, moves).sort((a, b) => compareText(a.path, b.path)),
    base,
    isComplete: isComplete && unreadable.length === 0,
    hasNewCommittedContent: committed.some(({ path }) => !wasUncommitted.has(path) || changed.has(path)),
    unreadable,
  };
}

export function changesSinceCommit(repository: Repository, commit: string): Changes {
  return changesSince(repository, { path: repository.path, commit, uncommitted: [], files: [] });
}

/** Stands for what these files hold now. It is empty when there are too many to read, or one cannot be read. */
export function fingerprintOf(repository: Repository, changes: readonly FileChange[]): string {
  if (changes.length > MAX_UNCOMMITTED) return '';
  const paths = changes.flatMap(({ path, to }) => (to ? [path, to] : [path])).sort(compareText);
  const hashes = paths.map((path) => repository.hashOf(path));
  if (hashes.includes(undefined)) return '';
  const lines = paths.map((path, i) => `${hashes[i]} ${path}\n`);
  return hashOfChunks([Buffer.from(lines.join(''))]).slice(0, 8);
}

function kindOf(existed: boolean, exists: boolean): FileChange['kind'] {
  return !existed ? 'added' : exists ? 'changed' : 'gone';
}

// From the commit to HEAD, and from HEAD to the disk. The second step can undo the first.
function combined(
  repository: Repository,
  base: string | undefined,
  committed: readonly Difference[],
  uncommitted: readonly Difference[],
): FileChange[] {
  const first = new Map([...uncommitted.toReversed(), ...committed].map((difference) => [difference.path, difference]));
  const last = new Map([...committed, ...uncommitted].map((difference) => [difference.path, difference]));
  let compared = 0;
  return [...last.values()].flatMap((difference) => {
    const { path, kind, isUntracked } = difference;
    const [existed, exists] = [first.get(path)?.kind !== 'added', kind !== 'deleted'];
    const mayBeUndone = existed && exists && first.get(path) !== difference && compared++ < MAX_COMPARED;
    if (!(existed || exists) || (mayBeUndone && base && isAsCommitted(repository, base, path))) return [];
    return { kind: kindOf(existed, exists), path, isUntracked };
  });
}

function isAsCommitted(repository: Repository, commit: string, path: string): boolean {
  try {
    return (
      hashOfChunks([gitBytes(repository.root, ['cat-file', 'blob', `${commit}:${path}`])]) === repository.hashOf(path)
    );
  } catch {
    // A submodule has no blob.
    return false;
  }
}

// Git sees only the moves that are staged or committed. The others show by their content, or else by their name.
function withMoves(
  repository: Repository,
  changes: FileChange[],
  hashes: ReadonlyMap<string, string>,
  movesInGit: () => Difference[],
): FileChange[] {
  const gone = changes.filter(({ kind }) => kind === 'gone');
  const added = new Set(changes.filter(({ kind }) => kind === 'added').map(({ path }) => path));
  if (gone.length === 0 || added.size === 0) return changes;
  const moves = movesInGit().filter(({ from }) => from !== undefined);
  const byHash = new Map([...added].slice(0, MAX_COMPARED).map((path) => [repository.hashOf(path), path]));
  const targets = new Map<string, string>();
  const inPlayFirst = unique([...gone.filter(({ path }) => hashes.has(path)), ...gone]);
  for (const { path } of inPlayFirst.slice(0, MAX_COMPARED)) {
    const traced = moves.reduce((at, move) => (move.from === at ? move.path : at), path);
    const namesakes = [...added].filter((other) => nameOf(other) === nameOf(path));
    const candidates = [traced, byHash.get(hashes.get(path) ?? ''), namesakes.length === 1 ? namesakes[0] : undefined];
    const target = candidates.find((candidate) => candidate !== undefined && added.delete(candidate));
    if (target) targets.set(path, target);
  }
  return changes.flatMap((change): FileChange[] => {
    const to = targets.get(change.path);
    if (to) return [{ kind: 'moved', path: change.path, to }];
    return change.kind === 'added' && !added.has(change.path) ? [] : [change];
  });
}
