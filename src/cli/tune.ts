import type { Workspace } from '../workspace/workspace.js';

/** Below this, a command ends before V8 has optimised much. */
const MANY_FILES = 20_000;

export function isLarge({ index }: Workspace): boolean {
  return index.paths.length >= MANY_FILES;
}

/** Call this once the modules are loaded: a changed flag makes V8 reject its code caches. */
export function tuneFor(workspace: Workspace): void {
  if (!isLarge(workspace)) return;
  // V8 inlines so eagerly that compiling takes more processor time than it saves.
  process.getBuiltinModule('node:v8').setFlagsFromString('--no-turbo-inlining');
  // All output is out by then, and this spares taking a large heap apart.
  process.once('beforeExit', () => process.exit());
}
