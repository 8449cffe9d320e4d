import { groupBy, oncePer, oncePerPair, remembered } from '../text/collections.js';
import { childOf, upwardFrom } from '../workspace/paths.js';
import type { Workspace } from '../workspace/workspace.js';
import { type CatalogEntry, catalogOf } from './catalog.js';
import type { AgentId } from './ids.js';
import type { Launch, Trace } from './model.js';
import { trace } from './trace.js';

const FOLDERS_IN_A_REGION = 50;

/** Stands for "any file in this folder", so it matches only the patterns that match everything there. */
export function anyFileIn(folder: string): string {
  return childOf(folder, '(any file)');
}

/** Neighbouring start folders, traced apart from all others, so that an edit in one package leaves the rest as is. */
export class Region {
  readonly workspace: Workspace;
  /** Absolute. */
  readonly folders: readonly string[];
  /** The start folders of other regions that lie above its own, the root first. */
  readonly above: readonly string[];
  readonly #covers: Launch['covers'];
  readonly #reads = new Map<string, string[]>();
  readonly #traces = new Map<AgentId, Map<string, Trace>>();
  readonly #complete = new Map<AgentId, Trace[]>();

  constructor(workspace: Workspace, folders: readonly string[], covers?: Launch['covers']) {
    this.workspace = workspace;
    this.folders = folders;
    this.#covers = covers;
    for (const folder of folders) {
      for (const above of upwardFrom(folder).slice(1)) {
        remembered(this.#reads, above, (): string[] => []).push(anyFileIn(folder));
      }
    }
    const own = new Set(folders);
    this.above = [...this.#reads.keys()]
      .filter((folder) => !own.has(folder) && catalogByFolder(workspace).has(folder))
      .sort();
  }

  /** The agent files that speak for its folders. */
  get catalog(): CatalogEntry[] {
    return this.folders.flatMap((folder) => catalogByFolder(this.workspace).get(folder) ?? []);
  }

  /** A session that starts in a folder and then reads a file in each of the region's folders below it. */
  traceFrom(agent: AgentId, startFolder: string): Trace {
    const traces = remembered(this.#traces, agent, () => new Map<string, Trace>());
    return remembered(traces, startFolder, () =>
      trace(agent, { workspace: this.workspace, startFolder, covers: this.#covers }, this.#reads.get(startFolder)),
    );
  }

  /** From each start folder above it, and then from each of its own. The root's comes first. */
  traces(agent: AgentId): readonly Trace[] {
    return remembered(this.#complete, agent, () =>
      [...this.above, ...this.folders].map((folder) => this.traceFrom(agent, folder)),
    );
  }
}

/** What agents are told from every start folder that matters: the root, and each folder with agent files of its own. */
export class Survey {
  readonly workspace: Workspace;
  /** Absolute, the root first. */
  readonly startFolders: readonly string[];
  /** Together they hold each start folder once. */
  readonly regions: readonly Region[];
  readonly #whole: Region;
  readonly #unread: Region;
  readonly #regionOf: ReadonlyMap<string, Region>;
  /** The start folders that have folders of other regions below them. */
  readonly #spanning: ReadonlySet<string>;

  constructor(workspace: Workspace) {
    this.workspace = workspace;
    this.startFolders = [...catalogByFolder(workspace).keys()].sort();
    this.#whole = new Region(workspace, this.startFolders);
    this.#unread = new Region(workspace, []);
    const isLarge = this.startFolders.length > FOLDERS_IN_A_REGION;
    this.regions = isLarge ? regionsOf(workspace, this.startFolders) : [this.#whole];
    this.#regionOf = new Map(this.regions.flatMap((region) => region.folders.map((folder) => [folder, region])));
    this.#spanning = new Set(this.regions.flatMap(({ above }) => above));
  }

  /** A session that starts in a folder and then reads a file in each start folder below it. */
  traceFrom(agent: AgentId, startFolder: string): Trace {
    return (this.#spanning.has(startFolder) ? this.#whole : this.regionOf(startFolder)).traceFrom(agent, startFolder);
  }

  /** The cheaper choice where only the start of a session matters. */
  startIn(agent: AgentId, startFolder: string): Pick<Trace, 'startFolder' | 'start' | 'halt' | 'budget'> {
    return (this.#spanning.has(startFolder) ? this.#unread : this.regionOf(startFolder)).traceFrom(agent, startFolder);
  }

  regionOf(startFolder: string): Region {
    return this.#regionOf.get(startFolder) ?? this.#whole;
  }
}

export const surveyOf: (workspace: Workspace) => Survey = oncePer((workspace) => new Survey(workspace));

/** Gathers something from an agent's traces, region by region, so that a session redoes only the region of an edit. */
export function perRegion<T>(
  collect: (region: Region, agent: AgentId) => readonly T[],
): (survey: Survey, agent: AgentId) => T[] {
  const collected = oncePerPair(collect);
  return ({ regions }, agent) => ([] as T[]).concat(...regions.map((region) => collected(region, agent)));
}

/** By absolute start folder, the root included. */
export const catalogByFolder: (workspace: Workspace) => ReadonlyMap<string, readonly CatalogEntry[]> = oncePer(
  (workspace) =>
    new Map<string, CatalogEntry[]>([
      [workspace.root, []],
      ...groupBy(catalogOf(workspace), ({ folder }) => workspace.absolute(folder)),
    ]),
);

// With a closing "/", all that lies in a folder sorts right behind it, so a region is a range of paths.
function regionsOf(workspace: Workspace, startFolders: readonly string[]): Region[] {
  const keys = startFolders.map((folder) => `${folder}/`).sort();
  return Array.from({ length: Math.ceil(keys.length / FOLDERS_IN_A_REGION) }, (_, i) => {
    const [from, to] = [i * FOLDERS_IN_A_REGION, (i + 1) * FOLDERS_IN_A_REGION];
    const [first = '', next] = [keys[from], keys[to]];
    const folders = keys.slice(from, to).map((key) => key.slice(0, -1));
    return new Region(workspace, folders, (path) => path >= first && (next === undefined || path < next));
  });
}
