import { catalogOf } from '../../agents/catalog.js';
import type { AgentId } from '../../agents/ids.js';
import type { Trace } from '../../agents/model.js';
import { anyFileIn, surveyOf } from '../../agents/survey.js';
import { trace } from '../../agents/trace.js';
import { groupBy, remembered, unique } from '../../text/collections.js';
import { tokenCounter } from '../../text/tokens.js';
import { compareText } from '../../text/words.js';
import { nameOf, parentOf } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';

/** The folders that the map shows, and each agent's session from each. Paths are absolute. */
export class MapSurvey {
  readonly workspace: Workspace;
  readonly agents: readonly AgentId[];
  /** The root first, and each folder followed by all that lie inside it. */
  readonly folders: readonly string[];
  readonly tokensOf: (text: string) => number = tokenCounter();
  readonly #nearest: Map<string, string>;
  readonly #parents: ReadonlySet<string>;
  readonly #starts = new Map<AgentId, Map<string, Trace>>();
  readonly #chains = new Map<string, readonly string[]>();

  constructor(workspace: Workspace, agents: readonly AgentId[]) {
    this.workspace = workspace;
    this.agents = agents;
    const known = new Set(surveyOf(workspace).startFolders);
    this.folders = unique([...known, ...uncataloguedFolders(workspace, agents, known)]).sort(inTreeOrder);
    this.#nearest = new Map(this.folders.map((folder) => [folder, folder]));
    this.#parents = new Set(this.folders.slice(1).map((folder) => this.nearest(parentOf(folder))));
  }

  /** The folder itself if the map shows it, else the nearest above it. */
  nearest(folder: string): string {
    return remembered(this.#nearest, folder, () =>
      parentOf(folder) === folder ? this.workspace.root : this.nearest(parentOf(folder)),
    );
  }

  /** The map's folders from the root down to this one. */
  chainTo(folder: string): readonly string[] {
    return remembered(this.#chains, folder, () =>
      folder === this.workspace.root ? [folder] : [...this.chainTo(this.nearest(parentOf(folder))), folder],
    );
  }

  /** Whether other folders of the map lie inside it. */
  isParent(folder: string): boolean {
    return this.#parents.has(folder);
  }

  /** A session that has read nothing yet. Where there is nothing below to read, `check` has traced the same. */
  start(agent: AgentId, startFolder: string): Trace {
    const starts = remembered(this.#starts, agent, () => new Map<string, Trace>());
    return remembered(starts, startFolder, () =>
      this.isParent(startFolder)
        ? this.session(agent, startFolder, [])
        : unlessHalted(surveyOf(this.workspace).traceFrom(agent, startFolder)),
    );
  }

  session(agent: AgentId, startFolder: string, reads: readonly string[]): Trace {
    return unlessHalted(trace(agent, { workspace: this.workspace, startFolder }, reads));
  }
}

/**
 * Settings and fallbacks give instruction files names that the catalog cannot know, such as CONTEXT.md.
 * One read beside a Markdown file of each name shows whether an agent takes that name.
 */
function uncataloguedFolders(workspace: Workspace, agents: readonly AgentId[], known: ReadonlySet<string>): string[] {
  const catalogued = new Set(catalogOf(workspace).map(({ path }) => path));
  const pages = workspace.index.paths
    .filter((path) => path.endsWith('.md') && !catalogued.has(path))
    .map((path) => workspace.absolute(path))
    .filter((path) => !known.has(parentOf(path)));
  const byName = groupBy(pages, nameOf);
  const reads = unique([...byName.values()].map(([first]) => anyFileIn(parentOf(first))));
  const loads = agents.flatMap((agent) => trace(agent, { workspace, startFolder: workspace.root }, reads).onTouch);
  const names = unique(loads.flatMap(({ path, reason }) => (reason === 'nested' ? nameOf(path) : [])));
  return names.flatMap((name) => byName.get(name) ?? []).map(parentOf);
}

/** An agent that its settings stop from starting is told nothing. */
function unlessHalted(session: Trace): Trace {
  const { halt } = session;
  if (!halt) return session;
  return { ...session, start: [], onTouch: [], onRequest: [], scoped: [], skipped: [halt], budget: undefined };
}

function inTreeOrder(a: string, b: string): number {
  return compareText(a.replaceAll('/', '\0'), b.replaceAll('/', '\0'));
}
