import { catalogOf } from '../../agents/catalog.js';
import { noteStagedChanges, stagedChangesAside } from '../../check/paths/history.js';
import { openRepositoryPreparing } from '../../workspace/open.js';
import type { Workspace } from '../../workspace/workspace.js';
import { isLarge, tuneFor } from '../tune.js';

/** Like `openRepository`, but what every check needs is done while git works. */
export async function openForCheck(folder: string): Promise<Workspace> {
  let staged: Promise<string | undefined> | undefined;
  const workspace = await openRepositoryPreparing(folder, (tracked) => {
    if (isLarge(tracked)) staged = stagedChangesAside(tracked.root);
    tuneFor(tracked);
    for (const { path } of catalogOf(tracked)) tracked.read(tracked.absolute(path));
  });
  if (staged) noteStagedChanges(workspace, await staged);
  return workspace;
}
