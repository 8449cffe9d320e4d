import { deliveryOf, type Receipt } from '../../agents/delivery.js';
import type { AgentId } from '../../agents/ids.js';
import type { Trace } from '../../agents/model.js';
import { anyFileIn, surveyOf } from '../../agents/survey.js';
import { trace } from '../../agents/trace.js';
import { groupBy, oncePer, remembered, unique } from '../../text/collections.js';
import { withLineEnd } from '../../text/lines.js';
import { childOf, upwardFrom } from '../../workspace/paths.js';
import type { SourceFile } from '../../workspace/source.js';
import type { Workspace } from '../../workspace/workspace.js';
import { SOURCE_NAME, type Sources } from './sources.js';

/** Stands for a subfolder with no agent files of its own, where the settings above are not read. */
export const ANY_SUBFOLDER = '(any subfolder)';

/** One AGENTS.md that does not reach one agent exactly once from one start folder. Paths are from the root. */
export interface Gap {
  agent: AgentId;
  kind: 'missed' | 'doubled' | 'cut';
  path: string;
  startFolder: string;
  /** Where the file lies, seen from the start folder. */
  place: 'above' | 'here' | 'below';
  /** Of a doubled file, how many times too often it arrives. */
  surplus?: number;
  /** The model's own words, if it has any. */
  cause?: string | undefined;
  help?: string | undefined;
  /** Found in this machine's view, not in the repository's. */
  isLocal?: boolean;
}

/** Leaves out this machine's gaps where everyone has the same. */
export function withoutEchoes(gaps: readonly Gap[]): Gap[] {
  const keyOf = ({ agent, kind, path }: Gap): string => `${agent} ${kind} ${path}`;
  const shared = new Set(gaps.filter(({ isLocal }) => !isLocal).map(keyOf));
  return gaps.filter((gap) => !gap.isLocal || !shared.has(keyOf(gap)));
}

const textOf = oncePer((file: SourceFile) => withLineEnd(file.decoded.text, '\n').trim());

/** Holds workspaces to the aim: each source once, from every start folder at, above or below it. */
export class Judge {
  readonly startFolders: readonly string[];
  readonly #sources: Sources;
  readonly #foldersBelow = new Map<string, string[]>();
  readonly #equalSources: Map<string, SourceFile[]>;

  constructor(workspace: Workspace, sources: Sources) {
    this.#sources = sources;
    this.#equalSources = groupBy(sources.values(), textOf);
    for (const folder of sources.keys()) {
      for (const above of upwardFrom(folder).slice(1)) {
        remembered(this.#foldersBelow, above, (): string[] => []).push(folder);
      }
    }
    const topmost = [...sources.keys()].filter((folder) => this.#sourcesAbove(folder).length === 0);
    const surveyed = surveyOf(workspace).startFolders.map((folder) => workspace.relative(folder));
    this.startFolders = [...surveyed, ...topmost.map((folder) => childOf(folder, ANY_SUBFOLDER))].filter(
      (folder) => this.#foldersSeenFrom(folder).length > 0,
    );
  }

  gapsOf(workspace: Workspace, agent: AgentId): Gap[] {
    const survey = surveyOf(workspace);
    return this.startFolders.flatMap((folder) =>
      this.#gapsIn(workspace, survey.traceFrom(agent, workspace.absolute(folder))),
    );
  }

  /** For a view that is too costly to survey. */
  gapsFrom(workspace: Workspace, agent: AgentId, startFolders: readonly string[]): Gap[] {
    return unique(startFolders).flatMap((folder) => {
      const reads = (this.#foldersBelow.get(folder) ?? []).map((below) => anyFileIn(workspace.absolute(below)));
      return this.#gapsIn(workspace, trace(agent, { workspace, startFolder: workspace.absolute(folder) }, reads));
    });
  }

  #gapsIn(workspace: Workspace, session: Trace): Gap[] {
    const { agent, skipped, start, onTouch } = session;
    const startFolder = workspace.relative(session.startFolder);
    const delivery = deliveryOf(session);
    const timesOf = ({ real }: SourceFile): number => delivery.get(real)?.times ?? 0;
    const isCopy = ({ file, times }: Receipt): boolean =>
      times > 0 && this.#equalSources.get(textOf(file))?.every(({ real }) => real !== file.real) === true;
    const copies = new Set([...delivery.values()].filter(isCopy).map(({ file }) => textOf(file)));
    const skips = new Map(skipped.map((skip) => [workspace.resolve(skip.path).real, skip]));
    const cuts = new Map([...start, ...onTouch].map(({ file, truncated }) => [file.real, truncated]));
    return this.#foldersSeenFrom(startFolder).flatMap(([folder, place]): Gap | [] => {
      const file = this.#sources.get(folder) as SourceFile;
      const gap = { agent, path: childOf(folder, SOURCE_NAME), startFolder, place };
      const cut = cuts.get(file.real);
      if (cut) return { ...gap, kind: 'cut', cause: cut.message, help: cut.help };
      const surplus = timesOf(file) + Number(copies.has(textOf(file))) - 1;
      if (surplus > 0) return { ...gap, kind: 'doubled', surplus };
      if (timesOf(file) === 1) return [];
      // Several agents drop a file whose text they have already.
      const skip = skips.get(file.real);
      const twins = skip?.reason === 'duplicate' ? this.#equalSources.get(textOf(file)) : undefined;
      return twins?.some(timesOf) ? [] : { ...gap, kind: 'missed', cause: skip?.message, help: skip?.help };
    });
  }

  #foldersSeenFrom(startFolder: string): [string, Gap['place']][] {
    const placed = (folders: readonly string[], place: Gap['place']): [string, Gap['place']][] =>
      folders.map((folder) => [folder, place]);
    return [
      ...placed(this.#sourcesAbove(startFolder), 'above'),
      ...placed(this.#sources.has(startFolder) ? [startFolder] : [], 'here'),
      ...placed(this.#foldersBelow.get(startFolder) ?? [], 'below'),
    ];
  }

  #sourcesAbove(folder: string): string[] {
    return upwardFrom(folder)
      .slice(1)
      .filter((above) => this.#sources.has(above));
  }
}
