import { AgentbriefError } from '../text/errors.js';
import { BlobSource } from './blob-source.js';
import { DiskSource } from './disk-source.js';
import { FileIndex } from './file-index.js';
import { tryGit } from './git.js';
import { gitRootOf } from './git-root.js';
import { type Listing, listInTwoParts, listRevision, listWithoutGit, listWorkTree } from './listing.js';
import { RepositorySource } from './repository-source.js';
import type { Source } from './source.js';
import { type User, Workspace } from './workspace.js';

/** The top of the git work tree around a real folder; without one, the folder itself. */
export function repositoryRootOf(folder: string): string {
  const user = { home: folder, env: {} };
  const disk = new Workspace({
    root: folder,
    source: new DiskSource(),
    listFiles: (): FileIndex => new FileIndex([]),
    user,
  });
  return gitRootOf(disk, folder) ?? folder;
}

/** Only the files of the repository around `folder` that git does not ignore: the same on every machine. */
export function openRepository(folder: string): Workspace {
  const root = repositoryRootOf(folder);
  return repositoryOf(root, listFiles(root), new DiskSource());
}

/**
 * Like `openRepository`. While git looks for untracked files, `prepare` gets a view of the tracked ones.
 * What it reads there is not read again.
 */
export async function openRepositoryPreparing(
  folder: string,
  prepare: (tracked: Workspace) => void,
): Promise<Workspace> {
  const root = repositoryRootOf(folder);
  const disk = new DiskSource();
  const parts = listInTwoParts(root);
  if (!parts) return repositoryOf(root, listWithoutGit(root), disk);
  const tracked = repositoryOf(root, parts.tracked, disk);
  prepare(tracked);
  const whole = await parts.whole;
  return whole === parts.tracked ? tracked : repositoryOf(root, whole ?? listFiles(root), disk);
}

/** All that an agent on this machine can see: ignored files, the folders above, and the user's own. */
export function openMachine(folder: string, user: User): Workspace {
  const root = repositoryRootOf(folder);
  return new Workspace({ root, source: new DiskSource(), listFiles: () => listFiles(root).index, user });
}

/** The repository at a commit, read from git's objects. Paths are those of the work tree. */
export function openRevision(root: string, ref: string): Workspace {
  const revision = resolveCommit(root, ref);
  const { index, blobs } = listRevision(root, revision);
  const objects = new BlobSource(root, blobs);
  return new Workspace({
    root,
    revision,
    source: new RepositorySource(root, index, () => objects),
    listFiles: () => index,
  });
}

/** The id of the commit that `ref` names, or an error that says why there is none. */
export function resolveCommit(root: string, ref: string): string {
  const id = tryGit(root, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`])?.trim();
  if (id) return id;
  const isShallow = tryGit(root, ['rev-parse', '--is-shallow-repository'])?.trim();
  if (isShallow === undefined) throw new AgentbriefError(`cannot look up "${ref}": this needs a git repository`);
  const help =
    isShallow === 'true'
      ? 'this clone is shallow, so run "git fetch --unshallow" (in GitHub Actions, set fetch-depth: 0)'
      : 'check its spelling, or fetch it first';
  throw new AgentbriefError(`git does not know the commit "${ref}"; ${help}`);
}

function repositoryOf(root: string, { index, blobs }: Listing, disk: DiskSource): Workspace {
  const sparse = new BlobSource(root, blobs);
  const sourceOf = (path: string): Source =>
    blobs.size > 0 && sparse.kindOf(path) && !disk.kindOf(path) ? sparse : disk;
  return new Workspace({ root, source: new RepositorySource(root, index, sourceOf), listFiles: () => index });
}

function listFiles(root: string): Listing {
  return listWorkTree(root) ?? listWithoutGit(root);
}
