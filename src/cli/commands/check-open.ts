import { catalogOf } from '../../agents/catalog.js';
import { isBinary } from '../../agents/instruction-files.js';
import { documentOf } from '../../document/document.js';
import { referencesOf } from '../../references/extract.js';
import { noteStagedChanges, stagedChangesAside } from '../../references/paths/history.js';
import type { Workspace } from '../../workspace/workspace.js';
import { isLarge, openQuickly } from '../open-quickly.js';

/** `openQuickly`, which meanwhile also parses the files and asks git for the staged changes. */
export async function openToCheck(folder: string): Promise<Workspace> {
  let staged: Promise<string | undefined> | undefined;
  const workspace = await openQuickly(folder, (tracked) => {
    if (isLarge(tracked)) staged = stagedChangesAside(tracked.root);
    for (const { path, kind } of catalogOf(tracked)) {
      const file = kind === 'settings' ? undefined : tracked.read(tracked.absolute(path));
      if (file && !isBinary(file)) referencesOf(documentOf(file));
    }
  });
  if (staged) noteStagedChanges(workspace, await staged);
  return workspace;
}
