import { catalogOf } from '../agents/catalog.js';
import { openRepositoryPreparing } from '../workspace/open.js';
import type { Workspace } from '../workspace/workspace.js';

/** Below this, a command ends before V8 has optimised much, and git answers at once. */
const MANY_FILES = 20_000;

/** `openRepository` for a command that goes through every instruction file: they are read while git works. */
export function openQuickly(folder: string, prepare: (tracked: Workspace) => void = readCatalog): Promise<Workspace> {
  return openRepositoryPreparing(folder, (tracked) => {
    if (isLarge(tracked)) tuneProcess();
    prepare(tracked);
  });
}

function isLarge({ index }: Workspace): boolean {
  return index.paths.length >= MANY_FILES;
}

function readCatalog(workspace: Workspace): void {
  for (const { path } of catalogOf(workspace)) workspace.read(workspace.absolute(path));
}

// Not before the modules are loaded: a changed flag makes V8 reject its code caches.
function tuneProcess(): void {
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  // V8 inlines so eagerly that compiling takes more processor time than it saves.
  setFlagsFromString('--no-turbo-inlining');
  // Node 20 also optimises too soon. Later versions lack this flag, and would complain on stderr.
  if (process.versions.node.startsWith('20.')) setFlagsFromString('--interrupt-budget=400000');
  // All output is out by then, and this spares taking a large heap apart.
  process.once('beforeExit', () => process.exit());
}
