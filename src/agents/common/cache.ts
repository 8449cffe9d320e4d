import { oncePer } from '../../text/collections.js';
import type { Workspace } from '../../workspace/workspace.js';

/** Computes once for each path of a workspace. A survey launches each agent in every package, and they share the root. */
export function oncePerPath<V>(compute: (workspace: Workspace, path: string) => V): typeof compute {
  const storeOf = oncePer((_workspace: Workspace) => new Map<string, V>());
  // Not with `remembered`, whose closure would be made on every call.
  return (workspace, path) => {
    const store = storeOf(workspace);
    if (!store.has(path)) store.set(path, compute(workspace, path));
    return store.get(path) as V;
  };
}
