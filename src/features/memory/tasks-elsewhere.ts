// The checkpoints of the other worktrees, read from their disks, and of the other branches, read from git's objects.
import { remembered } from '../../text/collections.js';
import { AgentbriefError } from '../../text/errors.js';
import { BlobSource } from '../../workspace/blob-source.js';
import { records, tryGit } from '../../workspace/git.js';
import { openMachine } from '../../workspace/open.js';
import { childOf, portable } from '../../workspace/paths.js';
import { isMeantAsTask, LONE_CHECKPOINT, Store, type Task, taskNameOf } from './store.js';
import type { Location } from './summaries.js';
import type { Branches } from './world/branches.js';

/** One place's version of a checkpoint. */
export interface Copy extends Task {
  /** Absent for this worktree. */
  location?: Location;
  /** Absent for a branch that is not checked out. */
  store?: Store;
}

/** What is damaged there is reported there, and passed over here. */
export function copiesElsewhere(store: Store, branches: Branches): Copy[] {
  const { workspace } = store;
  const listing = tryGit(workspace.root, ['worktree', 'list', '--porcelain']) ?? '';
  const worktrees = listing.split('\n\n').flatMap((block) => {
    const { kind, real } = workspace.resolve(portable(/^worktree (.+)/.exec(block)?.[1] ?? workspace.root));
    // For a submodule, git lists its own folder in place of the main worktree.
    const isOther = kind === 'folder' && real !== workspace.root && workspace.exists(childOf(real, '.git'));
    return isOther ? { worktree: real, branch: /^branch refs\/heads\/(.+)/m.exec(block)?.[1] } : [];
  });
  const onDisk = worktrees.flatMap(({ worktree, branch }) =>
    unlessDamaged(() => {
      const other = new Store(openMachine(worktree, workspace.user ?? { home: worktree, env: {} }));
      const location = { branch, worktree, command: `cd ${shellWord(worktree)}` };
      return other.readTasks().tasks.map((task) => ({ ...task, location, store: other }));
    }),
  );
  const checkedOut = new Set([branches.current, ...worktrees.map(({ branch }) => branch)]);
  return [
    ...onDisk,
    ...copiesOnBranches(
      store,
      [...branches.tips].filter(([branch]) => !checkedOut.has(branch)),
    ),
  ];
}

// Most branches share their checkpoints, so each tree and each blob is read once.
function copiesOnBranches(store: Store, tips: readonly [branch: string, commit: string][]): Copy[] {
  const { workspace, checkpointFolder } = store;
  const asked = tips.flatMap(([branch, commit]) =>
    [checkpointFolder, LONE_CHECKPOINT].map((path) => ({ branch, commit, path })),
  );
  if (asked.length === 0) return [];
  const request = asked.map(({ commit, path }) => `${commit}:${path}\n`).join('');
  const answers = tryGit(workspace.root, ['cat-file', '--batch-check=%(objecttype) %(objectname)'], request)?.split(
    '\n',
  );
  const trees = new Map<string, string[]>();
  const files = asked.flatMap(({ branch, path }, i) => {
    const [type, id = ''] = answers?.[i]?.split(' ') ?? [];
    if (type !== 'tree') return type === 'blob' ? { branch, path, id } : [];
    return remembered(trees, id, () => records(tryGit(workspace.root, ['ls-tree', '-z', id]) ?? '')).flatMap(
      (record) => {
        const [, blob, name = ''] = /^100\d+ blob (\w+)\t(.*)$/s.exec(record) ?? [];
        return blob ? { branch, path: childOf(path, name), id: blob } : [];
      },
    );
  });
  const checkpoints = files.filter(({ path }) => store.isCheckpoint(path));
  const keyOf = (id: string): string => `/${id}/checkpoint`;
  const blobs = new BlobSource(
    workspace.root,
    new Map(checkpoints.map(({ id }) => [keyOf(id), { mode: '100644', id }])),
  );
  const parsed = new Map<string, Task[]>();
  return checkpoints.flatMap(({ branch, path, id }) => {
    const read = (): Task[] => [
      { name: taskNameOf(path), path, checkpoint: store.parseCheckpoint(path, blobs.read(keyOf(id)).decoded.text) },
    ];
    return remembered(parsed, id + path, () => unlessDamaged(read))
      .filter((task) => isMeantAsTask(task, checkpointFolder))
      .map((task) => ({ ...task, location: { branch, command: `git switch ${shellWord(branch)}` } }));
  });
}

export function shellWord(word: string): string {
  return /^[\p{L}\p{N}_./:@+-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function unlessDamaged<T>(read: () => T[]): T[] {
  try {
    return read();
  } catch (error) {
    if (error instanceof AgentbriefError) return [];
    throw error;
  }
}
