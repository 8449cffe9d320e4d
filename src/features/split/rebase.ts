// Respells the paths in moved text, so that each leads where it led from the root.
import type { Nodes } from 'mdast';
import type { Document } from '../../document/document.js';
import { spanOf, visit } from '../../document/markdown.js';
import { referencesOf } from '../../references/extract.js';
import { lookupOf } from '../../references/paths/lookup.js';
import type { Replacement } from '../../text/lines.js';
import { isInside, parentOf, relativePath, resolvePath } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';

export interface NewPlace {
  /** The file that the text goes to, from the root. */
  file: string;
  /** The folder that its plain paths are read from: its own for an AGENTS.md, the root for a rule or a skill. */
  folder: string;
}

/** The headings that end up in another file, by anchor, each with that file. */
export type AnchorHomes = ReadonlyMap<string, string>;

const IMPORT = /(?<=(?:^|\s)@)[\w.][^\s]*?(?=[.,;:!?)\]}]*(?:\s|$))|(?<=#\[\[(?:file|folder):)[^\]:\n]+/g;
const HTML_TARGET = /(?<=\b(?:src|href)=["'])[^"'\s]+/g;

/** Commands and tree diagrams stay as they are: they do not depend on the file that they stand in. */
export function rebasings(
  workspace: Workspace,
  document: Document,
  place: NewPlace,
  anchors: AnchorHomes,
): Replacement[] {
  const found = [
    ...targetRebasings(workspace, document, place, anchors),
    ...mentionRebasings(workspace, document, place.folder),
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

/** Links, images and imports, which all start at the file's own folder. */
function targetRebasings(
  workspace: Workspace,
  { text, tree }: Document,
  place: NewPlace,
  anchors: AnchorHomes,
): Replacement[] {
  const lookup = lookupOf(workspace);
  const from = parentOf(place.file);
  const found: Replacement[] = [];
  const respell = (written: string, start: number): void => {
    const [, path = '', suffix = ''] = /^([^#?]*)(.*)$/s.exec(written) ?? [];
    const home = path === '' ? anchors.get(suffix.slice(1).toLowerCase()) : undefined;
    if (home !== undefined) found.push({ start, end: start, text: encodeURI(relativePath(from, home)) });
    // A target that leads nowhere from the root may have been written for its new folder all along.
    if (path === '' || /^(?:[a-z][\w+.-]*:|[/~])/i.test(path) || from === '') return;
    const target = resolvePath('', path);
    const leadsFrom = (folder: string): boolean => lookup.find(folder, decoded(path)) !== undefined;
    if (!leadsFrom('') && (leadsFrom(from) || !(target.startsWith('..') || workspace.isIgnored(target)))) return;
    const relative = relativePath(workspace.absolute(from), resolvePath(workspace.root, path)) || '.';
    found.push({ start, end: start + path.length, text: relative + (path.endsWith('/') ? '/' : '') });
  };
  visit(tree, (node) => {
    const { start, end } = spanOf(node);
    const pattern = node.type === 'text' ? IMPORT : node.type === 'html' ? HTML_TARGET : undefined;
    for (const match of pattern ? text.slice(start, end).matchAll(pattern) : []) respell(match[0], start + match.index);
    const target = targetIn(text, node);
    if (target) respell(target.written, target.start);
    return true;
  });
  return found;
}

function targetIn(text: string, node: Nodes): { written: string; start: number } | undefined {
  if (node.type !== 'link' && node.type !== 'image' && node.type !== 'definition') return undefined;
  const { start, end } = spanOf(node);
  const source = text.slice(start, end);
  const opening = node.type === 'definition' ? source.indexOf(']:') : source.lastIndexOf('](');
  const at = opening < 0 || node.url === '' ? -1 : source.indexOf(node.url, opening);
  return at < 0 ? undefined : { written: node.url, start: start + at };
}

function decoded(url: string): string {
  try {
    return decodeURI(url);
  } catch {
    return url;
  }
}

/** A path from the root into the new folder loses that folder. One that leads elsewhere still reads from the root. */
function mentionRebasings(workspace: Workspace, document: Document, folder: string): Replacement[] {
  if (folder === '') return [];
  return referencesOf(document).paths.flatMap(({ form, start, end, path }) => {
    const written = document.text.slice(start, end);
    const plain = written.replace(/^\.\//, '');
    if ((form !== 'code' && form !== 'prose') || written !== path) return [];
    if (!isInside(plain, folder)) {
      // Unless the new folder has one of the same name, which a reader there would take instead.
      const isHidden =
        plain.includes('/') && [folder, ''].every((base) => lookupOf(workspace).find(base, plain) !== undefined);
      return isHidden ? { start, end, text: `${relativePath(folder, '')}/${plain}` } : [];
    }
    const rest = plain.slice(folder.length + 1);
    // In prose a bare name is just a word.
    return rest === '' ? [] : { start, end, text: form === 'prose' && !rest.includes('/') ? `./${rest}` : rest };
  });
}
