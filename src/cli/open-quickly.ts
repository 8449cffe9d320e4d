import { catalogOf } from '../agents/catalog.js';
import { isBinary } from '../check/instruction-files.js';
import { noteStagedChanges, stagedChangesAside } from '../check/paths/history.js';
import { mentionsOf } from '../check/paths/mentions.js';
import { documentOf } from '../document/document.js';
import { openRepositoryPreparing } from '../workspace/open.js';
import type { Workspace } from '../workspace/workspace.js';

/** Below this, a command ends before V8 has optimised much, and git answers at once. */
const MANY_FILES = 20_000;

/** `openRepository` for a command that goes through every instruction file: they are read while git works. */
export async function openQuickly(folder: string, { willCheck }: { willCheck: boolean }): Promise<Workspace> {
  let staged: Promise<string | undefined> | undefined;
  const workspace = await openRepositoryPreparing(folder, (tracked) => {
    if (tracked.index.paths.length >= MANY_FILES) {
      if (willCheck) staged = stagedChangesAside(tracked.root);
      tuneProcess();
    }
    for (const { path, kind } of catalogOf(tracked)) {
      const file = tracked.read(tracked.absolute(path));
      if (file && willCheck && kind !== 'settings' && !isBinary(file)) mentionsOf(documentOf(file));
    }
  });
  if (staged) noteStagedChanges(workspace, await staged);
  return workspace;
}

// Not before the modules are loaded: a changed flag makes V8 reject its code caches.
function tuneProcess(): void {
  // V8 inlines so eagerly that compiling takes more processor time than it saves.
  process.getBuiltinModule('node:v8').setFlagsFromString('--no-turbo-inlining');
  // All output is out by then, and this spares taking a large heap apart.
  process.once('beforeExit', () => process.exit());
}
