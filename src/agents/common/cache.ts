import { oncePer, remembered } from '../../text/collections.js';
import type { Workspace } from '../../workspace/workspace.js';

/** Computes once for each path of a workspace. A survey launches each agent in every package, and they share the root. */
export function oncePerPath<V>(compute: (workspace: Workspace, path: string) => V): typeof compute {
  const askerOf = oncePer((workspace: Workspace) => {
    const store = new Map<string, V>();
    const make = (path: string): V => compute(workspace, path);
    return (path: string): V => remembered(store, path, make);
  });
  return (workspace, path) => askerOf(workspace)(path);
}
