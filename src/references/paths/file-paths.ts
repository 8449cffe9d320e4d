import type { InstructionFile } from '../../agents/instruction-files.js';
import type { MarkdownNode } from '../../document/markdown.js';
import { contextOf } from '../../document/outline.js';
import { groupBy, remembered } from '../../text/collections.js';
import { parentOf } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { isPortable } from '../audience.js';
import { type Status, statusOf } from './absence.js';
import { lookupOf } from './lookup.js';
import type { Mention } from './mention.js';
import type { Resolver } from './resolver.js';
import { isSpeltOut, namesOf } from './spelling.js';

/** How many paths of one list are looked at. */
const MAX_WITNESSES = 60;

/** How many of some mentions the repository has, and how many it lacks. */
export interface Tally {
  found: number;
  absent: number;
}

/** The status of each path of one file. The paths beside a doubtful one tell whether it is meant as this repository's. */
export class FilePaths {
  readonly workspace: Workspace;
  readonly file: InstructionFile;
  readonly resolver: Resolver;
  readonly statuses: ReadonlyMap<Mention, Status>;
  readonly whole: Tally = { found: 0, absent: 0 };
  /** How many of its paths lead three or more names down from the root, which no text for any project would manage. */
  readonly deepPaths: number;
  readonly isPortable: boolean;
  readonly #tallies = new Map<MarkdownNode, Tally>();
  #members?: Map<MarkdownNode, Mention[]>;

  constructor(workspace: Workspace, file: InstructionFile, resolver: Resolver, mentions: readonly Mention[]) {
    this.workspace = workspace;
    this.file = file;
    this.resolver = resolver;
    this.isPortable = isPortable(file);

    this.statuses = new Map(mentions.map((mention) => [mention, statusOf(workspace, resolver, mention)]));
    this.deepPaths = mentions.filter(
      (each) => namesOf(each.path).length > 2 && resolver.resolve(each)?.base === '',
    ).length;
    for (const [mention, status] of this.statuses) {
      const isDoubtful = typeof status === 'object' && (status.namesake || !isSpeltOut(mention.path));
      const isFound = status === 'found' || (typeof status === 'object' && status.namesake === 'below');
      if (status === 'unknown' || (isDoubtful && !isFound)) continue;
      for (const tally of [this.whole, this.tallyBeside(mention)]) tally[isFound ? 'found' : 'absent']++;
    }
  }

  /** The mentions in the same list, table, diagram or paragraph. */
  tallyBeside(mention: Mention): Tally {
    return remembered(this.#tallies, this.#groupOf(mention), () => ({ found: 0, absent: 0 }));
  }

  /** Whether a mention is in a list of a folder's contents: several others are written from there, and none from elsewhere. */
  isInventoryOf(folder: string, mention: Mention): boolean {
    const bases = this.neighboursOf(mention).flatMap((each) => this.resolver.resolve(each)?.base ?? []);
    return bases.length > 1 && bases.every((base) => base === folder);
  }

  /** Whether a mention leads somewhere from the folder of another in its list. */
  isBesideNeighbour(mention: Mention): boolean {
    const lookup = lookupOf(this.workspace);
    return this.neighboursOf(mention).some((each) => {
      const found = this.resolver.resolve(each)?.path;
      return found !== undefined && lookup.find(parentOf(found), mention.path) !== undefined;
    });
  }

  /** Those of its list, table or paragraph, and itself. */
  neighboursOf(mention: Mention): Mention[] {
    this.#members ??= groupBy(this.statuses.keys(), (each) => this.#groupOf(each));
    return this.#members.get(this.#groupOf(mention))?.slice(0, MAX_WITNESSES) ?? [];
  }

  #groupOf({ block }: Mention): MarkdownNode {
    return contextOf(this.file.document, block).group;
  }
}
