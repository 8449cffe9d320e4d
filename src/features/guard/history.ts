// Holds a branch's changes to the guards marked for CI, whoever or whatever made them.
import { guardMatcher } from '../../runtime/hook/path-pattern.js';
import { isPathGuard, type PathGuard, readStore, STORE_FILE } from '../../runtime/hook/store.js';
import { unique } from '../../text/collections.js';
import { AgentbriefError } from '../../text/errors.js';
import { git, records, tryGit } from '../../workspace/git.js';
import { openRevision, resolveCommit } from '../../workspace/open.js';
import type { Workspace } from '../../workspace/workspace.js';

export const TRAILER = 'Guard-Exception';

export interface GuardedChange {
  path: string;
  guard: PathGuard;
  /** The commits that changed it, newest first. */
  commits: string[];
  isUncommitted: boolean;
  /** The trailer's text, when one excuses the change. */
  exception: string | undefined;
}

export interface HistoryVerdict {
  guards: PathGuard[];
  changes: GuardedChange[];
}

interface Commit {
  id: string;
  exceptions: string[];
  files: Set<string>;
}

export function checkHistory(workspace: Workspace, ref: string): HistoryVerdict {
  const { root } = workspace;
  const forkPoint = tryGit(root, ['merge-base', resolveCommit(root, ref), 'HEAD'])?.trim();
  if (!forkPoint) {
    throw new AgentbriefError(
      `"${ref}" shares no commit with HEAD; if this clone is shallow, run "git fetch --unshallow"`,
    );
  }
  const guards = ciGuards(workspace, ref);
  if (guards.length === 0) return { guards, changes: [] };
  const committed = changedFiles(root, forkPoint, 'HEAD');
  const uncommitted = new Set([
    ...changedFiles(root, 'HEAD'),
    ...records(git(root, ['ls-files', '-zo', '--exclude-standard'])),
  ]);
  const { index: before } = openRevision(root, forkPoint);
  const commits = commitsSince(root, forkPoint);
  const matchers = guards.map((guard) => ({ guard, matches: guardMatcher(guard.path) }));
  const changes = unique([...committed, ...uncommitted])
    .sort()
    .flatMap((path) => {
      const { guard } = matchers.find((it) => it.matches(path) && (!it.guard.existingOnly || before.has(path))) ?? {};
      if (!guard) return [];
      const isUncommitted = uncommitted.has(path);
      const ids = commits.filter(({ files }) => files.has(path)).map(({ id }) => id);
      return [
        {
          path,
          guard,
          commits: ids,
          isUncommitted,
          exception: isUncommitted ? undefined : exceptionFor(path, guard, commits),
        },
      ];
    });
  return { guards, changes };
}

// Those at `ref` count too, or a branch could drop a guard along with what it covers.
function ciGuards(workspace: Workspace, ref: string): PathGuard[] {
  const earlier = openRevision(workspace.root, ref);
  const stores = [workspace, ...(earlier.index.has(STORE_FILE) ? [earlier] : [])].map(readStore);
  const guards = stores.flatMap((store) => store.guards.filter(isPathGuard)).filter(({ ci }) => ci);
  return guards.filter(
    ({ path, existingOnly }, index) =>
      index === guards.findIndex((other) => other.path === path && !other.existingOnly === !existingOnly),
  );
}

function changedFiles(root: string, ...commits: string[]): string[] {
  return records(git(root, ['diff', '--name-only', '-z', '--no-renames', '--no-ext-diff', ...commits, '--']));
}

// With -c a merge lists the files that differ from all its parents, which is what the merge itself changed.
function commitsSince(root: string, forkPoint: string): Commit[] {
  const format = `--format=%x01%h%x02%(trailers:key=${TRAILER},valueonly,unfold,separator=%x02)`;
  const options = ['-z', '-c', '--name-only', '--no-renames', '--no-show-signature', '--topo-order'];
  const [, ...entries] = git(root, ['log', ...options, format, `${forkPoint}..HEAD`, '--']).split('\x01');
  return entries.map((entry) => {
    const [head = '', ...files] = entry.split(/\0\n?/);
    const [id = '', ...exceptions] = head.split('\x02');
    return { id, exceptions: exceptions.map((text) => text.trim()).filter(Boolean), files: new Set(files) };
  });
}

/** A trailer excuses its own commit, and the earlier ones if it starts with the file or the guard's glob. */
function exceptionFor(path: string, guard: PathGuard, newestFirst: readonly Commit[]): string | undefined {
  const namesIt = (text: string): boolean =>
    [path, guard.path].some((name) => text.startsWith(name) && /^[:,]?(?:\s|$)/.test(text.slice(name.length)));
  let latest: string | undefined;
  for (const { exceptions, files } of newestFirst) {
    const naming = exceptions.find(namesIt);
    if (naming) return latest ?? naming;
    if (!files.has(path)) continue;
    if (exceptions.length === 0) return undefined;
    latest ??= exceptions[0];
  }
  return latest;
}
