import { catalogOf } from '../../agents/catalog.js';
import { isBinary } from '../../agents/instruction-files.js';
import { documentOf } from '../../document/document.js';
import { referencesOf } from '../../references/extract.js';
import type { Workspace } from '../../workspace/workspace.js';
import { openQuickly } from '../open-quickly.js';

/** `openQuickly`, which meanwhile also parses the files. */
export function openToCheck(folder: string): Promise<Workspace> {
  return openQuickly(folder, (tracked) => {
    for (const { path, kind } of catalogOf(tracked)) {
      const file = kind === 'settings' ? undefined : tracked.read(tracked.absolute(path));
      if (file && !isBinary(file)) referencesOf(documentOf(file));
    }
  });
}
