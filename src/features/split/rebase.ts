// Respells the paths in moved text, so that each leads to the file that it led to before.
import type { Nodes } from 'mdast';
import { folderOf, type InstructionFile } from '../../agents/instruction-files.js';
import { spanOf, visit } from '../../document/markdown.js';
import { within } from '../../document/outline.js';
import { pathsWithin } from '../../references/extract.js';
import { joined, type Lookup, lookupOf } from '../../references/paths/lookup.js';
import type { Mention } from '../../references/paths/mention.js';
import { Resolver } from '../../references/paths/resolver.js';
import type { Replacement, Span } from '../../text/lines.js';
import { isInside, parentOf, relativePath, resolvePath, upwardFrom } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';

/** Where text ends up, from the root. */
export interface NewPlace {
  file: string;
  /** A reader looks for a plain path here first, and then in each folder above. */
  folder: string;
}

/** A link, image or import as it is written. */
interface Link {
  written: string;
  start: number;
}

const IMPORT = /(?<=(?:^|\s)@)[\w.][^\s]*?(?=[.,;:!?)\]}]*(?:\s|$))|(?<=#\[\[(?:file|folder):)[^\]:\n]+/g;
const HTML_TARGET = /(?<=\b(?:src|href)=["'])[^"'\s]+/g;
const CALLS_IT_THE_ROOTS = /\b(?:root|top-level)\b[^.\n]{0,20}$/i;

export class Rebaser {
  readonly #workspace: Workspace;
  readonly #source: InstructionFile;
  readonly #lookup: Lookup;
  readonly #resolver: Resolver;
  readonly #links: Link[];

  constructor(workspace: Workspace, source: InstructionFile) {
    this.#workspace = workspace;
    this.#source = source;
    this.#lookup = lookupOf(workspace);
    this.#resolver = new Resolver(workspace, source);
    this.#links = linksIn(source.document.text, source.document.tree);
  }

  /** The changes to these spans. `homeOf` gives the file of an anchor whose heading ends up in another. */
  changesIn(spans: readonly Span[], place: NewPlace, homeOf: (anchor: string) => string | undefined): Replacement[] {
    const { document, path } = this.#source;
    const mentions = spans.flatMap((span) => (place.file === path ? [] : pathsWithin(document, span)));
    const isWrittenThere = this.#isWrittenFrom(place.folder, mentions);
    const found = [
      ...spans.flatMap((span) => within(this.#links, span)).flatMap((link) => this.#ofLink(link, place, homeOf)),
      ...mentions.flatMap((mention) => this.#ofMention(mention, place, isWrittenThere)),
    ];
    let done = 0;
    return found
      .sort((a, b) => a.start - b.start)
      .filter(({ start, end, text }) => {
        if (start < done || text === document.text.slice(start, end)) return false;
        done = end;
        return true;
      });
  }

  #ofLink({ written, start }: Link, place: NewPlace, homeOf: (anchor: string) => string | undefined): Replacement[] {
    const from = parentOf(place.file);
    const [, path = '', suffix = ''] = /^([^#?]*)(.*)$/s.exec(written) ?? [];
    const home = path === '' ? homeOf(suffix.slice(1).toLowerCase()) : undefined;
    if (home !== undefined) return [{ start, end: start, text: encodeURI(relativePath(from, home)) }];
    if (path === '' || /^(?:[a-z][\w+.-]*:|[/~])/i.test(path) || place.file === this.#source.path) return [];
    const leadsFrom = (folder: string): boolean => this.#lookup.find(folder, decoded(path)) !== undefined;
    const base = [parentOf(this.#source.path), ...this.#resolver.homes].find(leadsFrom);
    const workspace = this.#workspace;
    const old = resolvePath(folderOf(this.#source), path);
    // What leads nowhere may be no path, as @someone is not, or may have been written for its new folder all along.
    if (base === undefined && (leadsFrom(from) || !(old.startsWith('..') || workspace.isIgnored(old)))) return [];
    const target = resolvePath(workspace.absolute(base ?? folderOf(this.#source)), path);
    const relative = relativePath(workspace.absolute(from), target) || '.';
    return [{ start, end: start + path.length, text: relative + (path.endsWith('/') ? '/' : '') }];
  }

  /** A path into the new folder loses that folder, and one that would be taken for another file there is spelt out. */
  #ofMention(mention: Mention, { folder }: NewPlace, isWrittenThere: boolean): Replacement[] {
    const { form, start, end, path, under } = mention;
    if (form === 'link' || form === 'tree' || under || path.startsWith('/')) return [];
    const base = this.#resolver.resolve(mention)?.base;
    const target = base === undefined ? undefined : joined(base, path);
    if (base === undefined || target === undefined) return [];
    const meaningsOf = (spelling: string): (string | undefined)[] =>
      upwardFrom(folder).flatMap((home) =>
        this.#lookup.find(home, spelling) === undefined ? [] : joined(home, spelling),
      );
    const respelt = (text: string): Replacement[] => [{ start, end, text: text + (path.endsWith('/') ? '/' : '') }];
    const rest = relativePath(folder, target);
    const isBelow = target !== folder && isInside(target, folder);
    const isNewFolder = !this.#resolver.homes.includes(folder) && isInside(folder, base) && folder !== base;
    // A command still runs from where it did. A bare name could be any file of that name.
    if (isBelow && isNewFolder && form !== 'shell' && meaningsOf(rest).length === 1)
      return respelt(rest.includes('/') || path.endsWith('/') ? rest : `./${rest}`);
    const [meaning] = meaningsOf(path);
    // One that only its heading or lead-in explains has those with it.
    if (meaning === target || (meaning === undefined && !this.#resolver.homes.includes(base))) return [];
    const before = this.#source.document.text.slice(Math.max(0, start - 40), start);
    // A bare word such as package.json means any file of that name.
    const isLoose = isWrittenThere || (form !== 'code' && !path.includes('/'));
    if (isLoose && meaning !== undefined && !CALLS_IT_THE_ROOTS.test(before)) return [];
    return respelt(rest || '.');
  }

  /** Whether the text's paths show that its author counted them from a folder, and none from the old place. */
  #isWrittenFrom(folder: string, mentions: readonly Mention[]): boolean {
    const sides = mentions
      .filter(({ block, form }) => block.type !== 'heading' && form !== 'link')
      .map(({ path }) => ({
        isOld: this.#resolver.homes.some((home) => this.#lookup.find(home, path) !== undefined),
        isNew: this.#lookup.find(folder, path) !== undefined,
      }));
    return sides.some(({ isOld, isNew }) => isNew && !isOld) && !sides.some(({ isOld, isNew }) => isOld && !isNew);
  }
}

export function linksIn(text: string, tree: Nodes): Link[] {
  const links: Link[] = [];
  visit(tree, (node) => {
    const { start, end } = spanOf(node);
    const pattern = node.type === 'text' ? IMPORT : node.type === 'html' ? HTML_TARGET : undefined;
    for (const match of pattern ? text.slice(start, end).matchAll(pattern) : [])
      links.push({ written: match[0], start: start + match.index });
    const target = targetIn(text, node);
    if (target) links.push(target);
    return true;
  });
  return links.sort((a, b) => a.start - b.start);
}

function targetIn(text: string, node: Nodes): Link | undefined {
  if (node.type !== 'link' && node.type !== 'image' && node.type !== 'definition') return undefined;
  const { start, end } = spanOf(node);
  const source = text.slice(start, end);
  const opening = node.type === 'definition' ? source.indexOf(']:') : source.lastIndexOf('](');
  const at = opening < 0 || node.url === '' ? -1 : source.indexOf(node.url, opening);
  return at < 0 ? undefined : { written: node.url, start: start + at };
}

export function decoded(url: string): string {
  try {
    return decodeURI(url);
  } catch {
    return url;
  }
}
