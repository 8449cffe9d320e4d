import { within } from '../../../document/outline.js';
import { type Span, withLineEnd } from '../../../text/lines.js';
import { compareText } from '../../../text/words.js';
import { findDate } from './dates.js';
import { type Headings, NOTE_SECTIONS } from './headings.js';
import type { Heading } from './outline.js';
import { insertBlock } from './prose.js';
import { type Section, type Source, sectionsOf, sourceOf, visibleText } from './sections.js';

/** From its heading to the next entry, or to the next heading that is no part of it. */
export interface Entry extends Span {
  depth: number;
  /** As YYYY-MM-DD; absent when the heading has none that can be read. */
  date: string | undefined;
  time: string | undefined;
  /** The date as it was typed. */
  typedDate: string | undefined;
  title: string;
  bodyStart: number;
}

const SAYS_NEWEST_FIRST =
  /(?:newest|latest|most recent)[\w ]{0,20} (?:first|top)|(?:новые|свежие)[^.\n]{0,20} (?:сверху|первыми)/i;

/** How a new file of notes starts. */
export function journalHead(title = 'Session notes'): string {
  return `# ${title}\n\n<!-- agentbrief notes, format 1 -->\n`;
}

/** A file of notes, read where it lies: every change splices the text, so that nothing else in it moves. */
export class Journal {
  readonly text: string;
  /** In the file's order. */
  readonly entries: readonly Entry[];
  readonly isNewestFirst: boolean;
  readonly source: Source;

  constructor(text: string, headings: Headings) {
    this.text = text;
    this.source = sourceOf(text, headings);
    this.entries = entriesOf(this.source);
    this.isNewestFirst = isNewestFirst(this.entries, text.slice(0, this.entries[0]?.start));
  }

  /** By date. Among equals the file's order decides, and an entry without a date stays beside the one before it. */
  newestFirst(): Entry[] {
    let moment = '';
    const oldestFirst = this.isNewestFirst ? this.entries.toReversed() : this.entries;
    const dated = oldestFirst.map((entry) => {
      moment = entry.date ?? moment;
      return { entry, moment };
    });
    return dated
      .sort((a, b) => compareText(a.moment, b.moment))
      .map(({ entry }) => entry)
      .reverse();
  }

  sectionsOf(entry: Entry): Section[] {
    return sectionsOf(this.source, { start: entry.bodyStart, end: entry.end }, NOTE_SECTIONS);
  }

  /** What stands before the first of an entry's sections. */
  introductionOf(entry: Entry, sections: readonly Section[]): string {
    return visibleText(this.source, { start: entry.bodyStart, end: sections[0]?.start ?? entry.end });
  }

  textOf({ start, end }: Span): string {
    return this.text.slice(start, end).trimEnd();
  }

  /** The text with these entries at its newest end. They are given oldest first. */
  withEntries(blocks: readonly string[]): string {
    const offset = this.isNewestFirst ? this.entries[0]?.start : this.entries.at(-1)?.end;
    const ordered = this.isNewestFirst ? blocks.toReversed() : blocks;
    return blocks.length === 0 ? this.text : insertBlock(this.text, offset ?? this.text.length, ordered.join('\n\n'));
  }
}

function entriesOf(source: Source): Entry[] {
  const { text, headings, outline } = source;
  const entries: Entry[] = [];
  let open: Entry | undefined;
  for (const [i, heading] of outline.headings.entries()) {
    if (open && heading.depth > open.depth) continue;
    const entry = entryAt(heading, text.length);
    const isDated = entry.typedDate !== undefined;
    if (heading.isUnderlined && !(isDated && /^\d[^\n]*$/.test(heading.text))) continue;
    if (!isDated && headings.keyOf(heading.text)) continue;
    if (open) open.end = heading.start;
    const isEntry = isDated ? !isTitleOfDated(outline.headings, i) : holdsSections(source, i);
    open = isEntry ? entry : undefined;
    if (open) entries.push(open);
  }
  return entries;
}

function entryAt({ start, end: bodyStart, depth, text }: Heading, end: number): Entry {
  const found = findDate(text);
  const entry = { start, end, depth, bodyStart, date: found?.date, time: found?.time };
  if (!found) return { ...entry, typedDate: undefined, title: text };
  const before = text.slice(0, found.start).replace(/[-–—:|,([*_\s]{1,8}$/, '');
  const after = text.slice(found.end).replace(/^[)\]*_]{0,3}[-–—−:|,.\s]{0,8}/, '');
  return { ...entry, typedDate: text.slice(found.start, found.end), title: `${before} ${after}`.trim() };
}

// "# Notes since 2026-01-01" above "## 2026-01-02" is the file's title.
function isTitleOfDated(headings: readonly Heading[], index: number): boolean {
  const [heading, next] = [headings[index], headings[index + 1]];
  return heading?.depth === 1 && next !== undefined && next.depth > 1 && findDate(next.text) !== undefined;
}

// An entry whose date was forgotten shows itself by its sections. A template has them too, but no words in them.
function holdsSections(source: Source, index: number): boolean {
  const { headings } = source.outline;
  const heading = headings[index] as Heading;
  if (heading.depth === 1 || /YYYY|ГГГГ|template|format|шаблон|формат/i.test(heading.text)) return false;
  let next = index + 1;
  while ((headings[next]?.depth ?? 0) > heading.depth) next++;
  const span = { start: heading.end, end: headings[next]?.start ?? source.text.length };
  if (within(headings, span).some(({ text }) => findDate(text))) return false;
  return sectionsOf(source, span, ['result', 'next']).some(({ key, text }) => key && text !== '');
}

function isNewestFirst(entries: readonly Entry[], preamble: string): boolean {
  let rises = 0;
  let previous: Entry | undefined;
  for (const entry of entries) {
    if (!entry.date) continue;
    const field = previous?.date === entry.date ? 'time' : 'date';
    const [before, after] = [previous?.[field], entry[field]];
    if (before && after && before !== after) rises += before < after ? 1 : -1;
    previous = entry;
  }
  return rises === 0 ? SAYS_NEWEST_FIRST.test(preamble) : rises < 0;
}

/** Entries by their words. Two that are alike in one file still count as two. */
export function identitiesOf(journal: Journal, entries: readonly Entry[] = journal.entries): Map<string, Entry> {
  const counts = new Map<string, number>();
  return new Map(
    entries.map((entry) => {
      const words = withLineEnd(journal.textOf(entry), '\n').replace(/\n+-{3,80}$/, '');
      const count = (counts.get(words) ?? 0) + 1;
      counts.set(words, count);
      return [`${count} ${words}`, entry];
    }),
  );
}
