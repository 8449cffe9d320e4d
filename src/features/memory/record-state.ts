import { unique } from '../../text/collections.js';
import { AgentbriefError } from '../../text/errors.js';
import { childOf, isInside, nameOf, parentOf, relativePath, resolvePath } from '../../workspace/paths.js';
import { type Check, type Command, isSameCommand } from './format/check-line.js';
import type { Checkpoint } from './format/checkpoint.js';
import { hashesIn, type Probe, type RecordedState, type Snapshot } from './format/recorded-state.js';
import { recordedRepository } from './other-repositories.js';
import { changesSince } from './world/changes.js';
import { isPlainPath } from './world/content-hash.js';
import type { Repository } from './world/repository.js';
import { existingFiles, pathWordsIn, takeSnapshot } from './world/snapshot.js';

export interface News {
  own: Repository;
  others: readonly Repository[];
  /** Absolute. */
  files: readonly string[];
  /** Where the user stands, and so may have typed paths from. */
  cwd: string;
  checks: readonly Check[];
  probes: readonly Probe[];
  now: Date;
}

/** The state to save: the world as it is now, and what the checkpoint knew that still holds. */
export function recordState(checkpoint: Checkpoint, news: News): Omit<RecordedState, 'version'> {
  const { own, checks, probes, now } = news;
  const earlier = new Map(checkpoint.state?.repositories.map((snapshot) => [snapshot.path, snapshot]));
  const repositories = new Map([own, ...news.others].map((repository) => [repository.path, repository]));
  const outOfReach: Snapshot[] = [];
  for (const snapshot of earlier.values()) {
    const repository = repositories.get(snapshot.path) ?? recordedRepository(own.store, snapshot);
    if (typeof repository === 'string') outOfReach.push(snapshot);
    else repositories.set(snapshot.path, repository);
  }
  const reached = [...repositories.values()];
  const requested = news.files.map((file) => locate(reached, file));
  const words = (['goal', 'state', 'sources', 'next'] as const).flatMap((key) => pathWordsIn(checkpoint.textOf(key)));

  let hasChanged = false;
  let isComparable = true;
  const snapshots = reached.map((repository) => {
    const old = earlier.get(repository.path);
    const changes = old && changesSince(repository, old);
    hasChanged ||= changes !== undefined && changes.files.length > 0;
    isComparable &&= changes?.isComplete ?? true;
    const moved = new Map(changes?.files.map(({ path, to }) => [path, to]));
    const named = [
      ...[...hashesIn(old?.files ?? []).keys()].map((path) => moved.get(path) ?? path).filter(isPlainPath),
      ...requested.filter((file) => file.repository === repository).map(({ path }) => path),
      ...existingFiles(repository, unique([...pathsIn(repository, words), ...pathsIn(repository, words, news.cwd)])),
    ];
    return takeSnapshot(repository, unique(named));
  });

  // Saving again must not make an old result look fresh. One that may or may not hold is left to its own line.
  const oldChecks = checkpoint.state?.checks
    .map((old) => ({ ...old, isCurrent: old.isCurrent && !hasChanged }))
    .filter(({ isCurrent }) => isComparable || !isCurrent);
  const ran = checks.filter(({ exitCode }) => exitCode !== undefined);
  const last = ran.at(-1);
  return {
    savedAt: now.toISOString(),
    repositories: [...snapshots, ...outOfReach],
    checks: [
      ...without(oldChecks, checks),
      ...ran.map(({ command, folder, commit, uncommitted }) => ({
        command,
        folder,
        isCurrent: commit === last?.commit && uncommitted === last?.uncommitted,
      })),
    ],
    probes: [...without(checkpoint.state?.probes, probes), ...probes],
  };
}

/** Words that are paths from a folder, or else from the checkpoint's own root, as paths from this repository's. */
export function pathsIn(
  { root, store }: Repository,
  words: readonly string[],
  from: string = store.workspace.root,
): string[] {
  const paths = words.map((word) => resolvePath(from, word));
  return paths.filter((path) => isInside(path, root)).map((path) => relativePath(root, path));
}

function locate(repositories: readonly Repository[], file: string): { repository: Repository; path: string } {
  const innermostFirst = repositories.toSorted((a, b) => b.root.length - a.root.length);
  for (const repository of innermostFirst) {
    const { workspace } = repository.store;
    const real = childOf(workspace.resolve(parentOf(file)).real, nameOf(file));
    const path = relativePath(repository.root, real);
    if (!isPlainPath(path)) continue;
    if (workspace.isFile(real)) return { repository, path };
    throw new AgentbriefError(`${path} is not a file; --file takes files that exist`);
  }
  throw new AgentbriefError(`${file} is outside the repository; add its repository with --repo`);
}

function without<T extends Command>(old: readonly T[] | undefined, replaced: readonly Command[]): T[] {
  return (old ?? []).filter((item) => !replaced.some((other) => isSameCommand(item, other)));
}
