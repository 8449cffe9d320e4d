import type { Document } from '../../document/document.js';
import type { MarkdownNode } from '../../document/markdown.js';
import { contextOf } from '../../document/outline.js';
import { groupBy, remembered } from '../../text/collections.js';
import { parentOf } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { referencesOf } from '../extract.js';
import { type Lookup, lookupOf } from './lookup.js';
import type { Mention } from './mention.js';
import { type Placement, placeTree } from './tree-placement.js';

/** How many mentions of one block, and how many folders in all, a reader keeps in mind. */
const MAX_NEARBY = 24;

/** A document and where it stands. Paths are from the root. An `InstructionFile` is one. */
interface PlacedDocument {
  path: string;
  /** The folders that it speaks for. */
  folders: readonly string[];
  document: Document;
}

/** Both are from the root. */
export interface Target {
  /** The file or folder that is meant. For a pattern, the folder in which it matches. */
  path: string;
  /** The folder that the mention is written from. */
  base: string;
}

/** Finds what the mentions of one document mean, as its reader would. */
export class Resolver {
  /** The folders that any path may be written from, likeliest first: the document's own, up to the root. */
  readonly homes: readonly string[];
  readonly #ownFolders: readonly string[];
  readonly #workspace: Workspace;
  readonly #lookup: Lookup;
  readonly #document: Document;
  readonly #plain = new Map<Mention, Target | undefined>();
  readonly #nearby = new Map<MarkdownNode, string[]>();
  readonly #trees = new Map<MarkdownNode, Map<Mention, Placement>>();
  #byBlock?: Map<MarkdownNode, Mention[]>;

  constructor(workspace: Workspace, { path, folders, document }: PlacedDocument) {
    this.#ownFolders = [...folders, parentOf(path)];
    this.homes = withAllAbove(this.#ownFolders);
    this.#workspace = workspace;
    this.#lookup = lookupOf(workspace);
    this.#document = document;
  }

  /** Nothing for a path that is missing, and for a bare or shortened name that no folder nearby explains. */
  resolve(mention: Mention): Target | undefined {
    if (mention.form === 'tree') {
      const { base, path } = this.placementOf(mention) ?? {};
      return base === undefined || path === undefined ? undefined : { base, path };
    }
    const plain = this.#resolvePlainly(mention);
    if (plain || isUpwardLink(mention) || this.#lookup.startsNowhere(mention.path)) return plain;
    return this.#firstOf(this.#openFoldersNear(mention.block), mention);
  }

  homesOf(mention: Mention): readonly string[] {
    return isUpwardLink(mention) ? this.#ownFolders : this.homes;
  }

  /** Where its diagram puts a tree entry, found or not. */
  placementOf(entry: Mention): Placement | undefined {
    const place = (): Map<Mention, Placement> =>
      placeTree(this.mentionsIn(entry.block), [...this.homes, ...this.#openFoldersNear(entry.block)], this.#lookup);
    return remembered(this.#trees, entry.block, place).get(entry);
  }

  /** The folders that a block, its lead-ins and its headings name or name files in, with those above them. */
  foldersNear(block: MarkdownNode): readonly string[] {
    return remembered(this.#nearby, block, () => {
      const { leadIns, headings, row } = contextOf(this.#document, block);
      const own = row.type === 'tableRow' ? row.children.slice(0, MAX_NEARBY) : [block];
      const folders = [...own, ...leadIns, ...headings]
        .flatMap((each) => this.mentionsIn(each).slice(0, MAX_NEARBY))
        .flatMap((mention) => (mention.form === 'tree' ? [] : (this.#resolvePlainly(mention)?.path ?? [])))
        .map((path) => (this.#lookup.isFolder(path) ? path : parentOf(path)));
      return withAllAbove(folders).slice(0, MAX_NEARBY);
    });
  }

  /** The folder that a block is about: the one that its lead-in or heading names, else the document's own. */
  subjectOf(block: MarkdownNode): string {
    const { leadIns, headings } = contextOf(this.#document, block);
    for (const above of [...leadIns, ...headings.slice(0, 1)]) {
      const [first, second] = this.mentionsIn(above);
      const path = first && !second ? this.#resolvePlainly(first)?.path : undefined;
      if (path !== undefined && this.#lookup.isFolder(path)) return path;
    }
    return this.homes[0] ?? '';
  }

  mentionsIn(block: MarkdownNode): readonly Mention[] {
    this.#byBlock ??= groupBy(referencesOf(this.#document).paths, (mention) => mention.block);
    return this.#byBlock.get(block) ?? [];
  }

  // From a submodule every path would seem to lead somewhere.
  #openFoldersNear(block: MarkdownNode): string[] {
    return this.foldersNear(block).filter((folder) => !this.#workspace.index.isSealed(folder));
  }

  #resolvePlainly(mention: Mention): Target | undefined {
    if (!mention.under) return remembered(this.#plain, mention, () => this.#firstOf(this.homesOf(mention), mention));
    // A block can hold any number of `cd`s, so they are worked through from the first, without recursion.
    const chain: Mention[] = [];
    for (let at: Mention | undefined = mention; at && !this.#plain.has(at); at = at.under) chain.push(at);
    for (const each of chain.reverse()) {
      const entered = each.under && this.#plain.get(each.under)?.path;
      this.#plain.set(each, this.#firstOf(entered === undefined ? this.homes : [entered, ...this.homes], each));
    }
    return this.#plain.get(mention);
  }

  #firstOf(bases: readonly string[], mention: Mention): Target | undefined {
    for (const base of bases) {
      const path = this.#lookup.find(base, mention.path);
      if (path !== undefined) return { path, base };
    }
    return undefined;
  }
}

/** Its author counted the steps from the document, so it is written from nowhere else. */
export function isUpwardLink({ form, path }: Mention): boolean {
  return form === 'link' && path.startsWith('../');
}

function withAllAbove(folders: readonly string[]): string[] {
  const all = new Set(folders);
  for (const folder of folders) for (let at = parentOf(folder); !all.has(at); at = parentOf(at)) all.add(at);
  return [...all];
}
