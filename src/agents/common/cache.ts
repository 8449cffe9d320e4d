import { oncePerPair } from '../../text/collections.js';
import type { Workspace } from '../../workspace/workspace.js';

/** Computes once for each path of a workspace. A survey launches each agent in every package, and they share the root. */
export const oncePerPath: <V>(compute: (workspace: Workspace, path: string) => V) => typeof compute = oncePerPair;
