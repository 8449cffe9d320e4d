import { AgentbriefError } from '../../text/errors.js';
import { repositoryRootOf } from '../../workspace/open.js';
import { childOf, isAbsolute, resolvePath } from '../../workspace/paths.js';
import type { Snapshot } from './format/recorded-state.js';
import type { Store } from './store.js';
import { Repository } from './world/repository.js';
import { findCommit } from './world/work-tree.js';

/** The repository around a real folder that the user named. */
export function requestedRepository(store: Store, folder: string): Repository {
  const repository = new Repository(store, repositoryRootOf(folder));
  if (repository.workTree?.commit || repository.path === '.') return repository;
  throw new AgentbriefError(`${repository.path} is no git repository with a commit; --repo needs one`);
}

/**
 * The repository that a checkpoint names, or why it is not looked at. A checkpoint may come from anyone, so it must
 * show that it knows the repository, by one of its commits, before anything in there is read or told.
 */
export function recordedRepository(store: Store, { path, commit }: Snapshot): Repository | string {
  const { workspace } = store;
  if (isAbsolute(path) || /[\\:\0]/.test(path)) return 'its path is not relative';
  const { kind, real } = workspace.resolve(resolvePath(workspace.root, path));
  const isRoot = kind === 'folder' && workspace.exists(childOf(real, '.git')) && repositoryRootOf(real) === real;
  if (isRoot && commit && findCommit(real, commit)) return new Repository(store, real);
  return 'no repository with the recorded commit is there';
}
