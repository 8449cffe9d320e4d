import type { Document } from '../../document/document.js';
import { oncePer } from '../../text/collections.js';
import type { Span } from '../../text/lines.js';

/** What stands between `<docs>` and `</docs>`, or `<!-- x:start -->` and `<!-- x:end -->`, the two marks included. */
export interface Region extends Span {
  marks: [Span, Span];
  /** A tool writes generated text anew. Quoted text is a copy of some manual, and not about this repository's folders. */
  kind: 'generated' | 'quoted' | 'other';
}

const MARK = /^[ \t]*(?:<(\/?)([a-z][\w-]*)>|<!--(.*)-->)[ \t]*$/gim;

export const regionsOf: (document: Document) => readonly Region[] = oncePer(({ text }) => {
  const regions: Region[] = [];
  const open = new Map<string, Span>();
  for (const { 0: line, 1: slash, 2: tag, 3: comment = '', index } of text.matchAll(MARK)) {
    const edge = /\b(?:start|begin|end)\b|^\s*\//i.exec(comment)?.[0] ?? '';
    if (!tag && !edge) continue;
    const mark = { start: index + line.indexOf('<'), end: index + line.length };
    const name = tag ?? comment.replace(edge, '').match(/\w+/)?.[0] ?? '';
    const opening = open.get(name);
    if (!slash && !/end|\//i.test(edge)) open.set(name, mark);
    else if (opening && open.delete(name)) {
      const kind = !tag || /boost|generated/i.test(tag) ? 'generated' : /doc|reference/i.test(tag) ? 'quoted' : 'other';
      regions.push({ start: opening.start, end: mark.end, marks: [opening, mark], kind });
    }
  }
  return regions;
});

/** What of a span cannot leave, because the rest of its region lies outside. */
export function heldByRegions(document: Document, span: Span): Span[] {
  return regionsOf(document)
    .filter(({ start, end }) => start < span.start || end > span.end)
    .flatMap((region): Span[] => (region.kind === 'generated' ? [region] : region.marks))
    .map(({ start, end }) => ({ start: Math.max(start, span.start), end: Math.min(end, span.end) }))
    .filter(({ start, end }) => start < end);
}
