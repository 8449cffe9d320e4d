import { remembered } from '../../text/collections.js';
import type { Workspace } from '../../workspace/workspace.js';

/** Computes once for each path of a workspace. A survey launches each agent in every package, and they share the root. */
export function oncePerPath<V>(compute: (workspace: Workspace, path: string) => V): typeof compute {
  const stores = new WeakMap<Workspace, Map<string, V>>();
  return (workspace, path) => {
    const store = remembered(stores, workspace, () => new Map<string, V>());
    return remembered(store, path, () => compute(workspace, path));
  };
}
