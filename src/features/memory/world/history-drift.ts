import { counted } from '../../../text/words.js';
import type { Snapshot } from '../format/recorded-state.js';
import type { Observation } from '../observation.js';
import type { Changes } from './changes.js';
import { type Repository, shortId } from './repository.js';
import { distanceBetween, isShallow } from './work-tree.js';

/** What has become of the branch and the commit. */
export function historyDrift(repository: Repository, snapshot: Snapshot, changes: Changes): Observation[] {
  const { workTree } = repository;
  if (!workTree || !(snapshot.branch || snapshot.commit)) {
    const cause = workTree ? 'none was recorded' : 'this is no git repository';
    return [{ status: 'unchecked', kind: 'commits', message: `branch and commit: ${cause}` }];
  }
  const moved = branchDrift(snapshot.branch, workTree.branch);
  const commits = commitDrift(repository, snapshot, changes);
  // That another branch has another history needs no saying.
  return moved.length > 0 && (commits.status === 'intact' || commits.kind === 'rebase') ? moved : [...moved, commits];
}

export function branchDrift(saved: string | undefined, current: string | undefined): Observation[] {
  const [then, now] = [saved, current].map((branch) => branch ?? 'a detached HEAD');
  return then === now ? [] : [{ status: 'drift', kind: 'branch', message: `saved on ${then}, and you are on ${now}` }];
}

function commitDrift({ root, workTree }: Repository, snapshot: Snapshot, changes: Changes): Observation {
  const branch = workTree?.branch ?? 'HEAD';
  const saved = shortId(snapshot.commit ?? '');
  if (snapshot.commit && !changes.base) {
    return isShallow(root)
      ? { status: 'unchecked', kind: 'commits', message: `new commits: this shallow clone does not reach ${saved}` }
      : { status: 'drift', kind: 'rebase', message: `${saved} is not in this clone: rebased away, or never fetched` };
  }
  const head = workTree?.commit;
  const { lost, gained } = changes.base && head ? distanceBetween(root, changes.base, head) : { lost: 0, gained: 0 };
  if (lost > 0) {
    const event = gained > 0 ? 'was rebased or amended' : `went back by ${counted(lost, 'commit')}`;
    return { status: 'drift', kind: 'rebase', message: `${branch} ${event}, and no longer holds ${saved}` };
  }
  if (changes.hasNewCommittedContent) {
    const commits = saved ? `${counted(gained, 'new commit')} since ${saved}` : 'its first commits';
    return { status: 'drift', kind: 'commits', message: `${branch} has ${commits}` };
  }
  const since =
    gained > 0 ? `has ${counted(gained, 'commit')} with nothing new` : `is at ${shortId(head ?? 'its start')}`;
  return { status: 'intact', kind: 'commits', message: `${branch} ${since}` };
}
