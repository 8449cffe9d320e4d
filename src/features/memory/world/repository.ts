import { relativePath } from '../../../workspace/paths.js';
import type { Store } from '../store.js';
import { hashOfFile } from './content-hash.js';
import { type Difference, readWorkTree, type WorkTree } from './work-tree.js';

/** A repository as it is now: the checkpoint's own, or another that the task spans. */
export class Repository {
  readonly store: Store;
  readonly root: string;
  /** From the root of the checkpoint's own repository, which is ".". */
  readonly path: string;
  /** Absent without git. */
  readonly workTree: WorkTree | undefined;

  constructor(store: Store, root: string = store.workspace.root) {
    this.store = store;
    this.root = root;
    this.path = relativePath(store.workspace.root, root) || '.';
    const workTree = readWorkTree(root);
    this.workTree = workTree && { ...workTree, uncommitted: this.withoutMemory(workTree.uncommitted) };
  }

  hashOf(path: string): string | undefined {
    return hashOfFile(this.store.workspace, this.root, path);
  }

  withoutMemory(differences: readonly Difference[]): Difference[] {
    return differences.filter(({ path }) => !this.store.isMemoryFile(path));
  }
}

/** Long enough to stay unique as a repository grows. */
export function shortId(commit: string): string {
  return commit.slice(0, 12);
}
