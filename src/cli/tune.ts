import type { Workspace } from '../workspace/workspace.js';

/** Below this, a command ends before V8 has optimised much. */
const MANY_FILES = 20_000;

/**
 * V8 inlines so eagerly that, on a large repository, compiling takes more processor time than it saves.
 * Call this once the modules are loaded: a changed flag makes V8 reject its code caches.
 */
export function tuneFor({ index }: Workspace): void {
  if (index.paths.length >= MANY_FILES) process.getBuiltinModule('node:v8').setFlagsFromString('--no-turbo-inlining');
}
