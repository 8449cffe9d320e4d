import { oncePer, remembered, unique } from '../text/collections.js';
import { childOf, upwardFrom } from '../workspace/paths.js';
import type { Workspace } from '../workspace/workspace.js';
import { catalogOf } from './catalog.js';
import type { AgentId } from './ids.js';
import type { Trace } from './model.js';
import { trace } from './trace.js';

/** Stands for "any file in this folder", so it matches only the patterns that match everything there. */
export function anyFileIn(folder: string): string {
  return childOf(folder, '(any file)');
}

/** What agents are told from every start folder that matters: the root, and each folder with agent files of its own. */
export class Survey {
  readonly workspace: Workspace;
  /** Absolute, the root first. */
  readonly startFolders: readonly string[];
  readonly #readsBelow = new Map<string, string[]>();
  readonly #traces = new Map<AgentId, Map<string, Trace>>();
  readonly #complete = new Map<AgentId, Trace[]>();

  constructor(workspace: Workspace) {
    this.workspace = workspace;
    const folders = unique(['', ...catalogOf(workspace).map(({ folder }) => folder)]).sort();
    this.startFolders = folders.map((folder) => workspace.absolute(folder));
    for (const folder of this.startFolders) {
      for (const above of upwardFrom(folder).slice(1)) {
        remembered(this.#readsBelow, above, (): string[] => []).push(anyFileIn(folder));
      }
    }
  }

  /** A session that starts in a folder and then reads a file in each start folder below it. */
  traceFrom(agent: AgentId, startFolder: string): Trace {
    const traces = remembered(this.#traces, agent, () => new Map<string, Trace>());
    const launch = { workspace: this.workspace, startFolder };
    return remembered(traces, startFolder, () => trace(agent, launch, this.#readsBelow.get(startFolder)));
  }

  /** One for each start folder, the root's first. */
  tracesOf(agent: AgentId): readonly Trace[] {
    return remembered(this.#complete, agent, () => this.startFolders.map((folder) => this.traceFrom(agent, folder)));
  }
}

export const surveyOf: (workspace: Workspace) => Survey = oncePer((workspace) => new Survey(workspace));
