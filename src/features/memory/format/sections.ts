import type { SectionKey } from '../../../config/memory-schema.js';
import { within } from '../../../document/outline.js';
import { replaceSpans, type Span, splitLines } from '../../../text/lines.js';
import type { Headings } from './headings.js';
import { type Heading, type Outline, outlineOf } from './outline.js';
import { fromProse } from './prose.js';

export interface Section {
  /** Absent for a heading that we do not know. */
  key: SectionKey | undefined;
  /** As typed. */
  label: string;
  /** Of its heading; 0 for a label that opens a line, as in "**Result:** done". */
  depth: number;
  start: number;
  /** Without the white space around it. */
  body: Span;
  /** The body as a reader sees it, with LF. */
  text: string;
}

export interface Source {
  text: string;
  outline: Outline;
  headings: Headings;
}

type Opener = Pick<Section, 'key' | 'label' | 'depth' | 'start'> & { bodyStart: number };

type LabelledLine = Pick<Opener, 'label' | 'start' | 'bodyStart'> & { dress: string };

const LABELS = [
  /^(?:\*\*|__)([^*_]{2,40}?)[ \t]?[:.]?(?:\*\*|__)(?:[ \t]?[:：]|[ \t]+[-–—](?=\s))?/,
  /^[*_]?([^:：*_`]{2,40})[*_]?[:：][*_]?(?=\s|$|\p{L})/u,
  /^([^-–—]{2,40}) [-–—](?=\s)/,
];
const LINE = /^( {0,3}(?:(?:[-*+•]|\d{1,2}[.)])[ \t]+)?)([^\s#`].*)/gm;

/** Text copied from a web page has no-break spaces, which here count as plain ones. Offsets stay the same. */
export function sourceOf(saved: string, headings: Headings): Source {
  const text = saved.replace(/[\u00a0\u202f]/g, ' ');
  return { text, headings, outline: outlineOf(text) };
}

/** The sections inside a span, whether they are typed as headings or as labels. */
export function sectionsOf(source: Source, span: Span, keys: readonly SectionKey[]): Section[] {
  const headed = headingOpeners(source, span, keys);
  const labelled = labelOpeners(source, span, keys, headed);
  const openers = [...headed, ...labelled].sort((a, b) => a.start - b.start);
  return openers.map(({ bodyStart, ...opener }, i) => {
    const body = trimmed(source.text, { start: bodyStart, end: openers[i + 1]?.start ?? span.end });
    return { ...opener, body, text: visibleText(source, body) };
  });
}

export function sectionOf(sections: readonly Section[], key: SectionKey): Section | undefined {
  return sections.find((section) => section.key === key);
}

/** Empty when the section is missing. */
export function textOf(sections: readonly Section[], key: SectionKey): string {
  return sectionOf(sections, key)?.text ?? '';
}

function headingOpeners({ text, outline, headings }: Source, span: Span, keys: readonly SectionKey[]): Opener[] {
  const openers: Opener[] = [];
  for (const heading of within(outline.headings, span)) {
    const { start, depth } = heading;
    const { label, bodyStart } = splitHeading(text, heading, headings);
    const key = keys.find((known) => known === headings.keyOf(label));
    const last = openers.at(-1);
    const isSubheading = last?.key !== undefined && depth > last.depth;
    if (key || !(isSubheading || heading.isUnderlined)) openers.push({ key, label, depth, start, bodyStart });
  }
  return openers;
}

// "## Status: active" holds its body on the heading's own line.
function splitHeading(text: string, heading: Heading, headings: Headings): { label: string; bodyStart: number } {
  const [label = '', rest] = heading.text.split(/:\**(?=\s+\S)/, 2);
  if (rest === undefined || heading.isUnderlined || !headings.keyOf(label)) {
    return { label: heading.text, bodyStart: heading.end };
  }
  return { label, bodyStart: text.indexOf(rest, text.indexOf(':', heading.start)) };
}

// A label counts once, and only where no heading has its name: otherwise it is some section's own words.
function labelOpeners(source: Source, span: Span, keys: readonly SectionKey[], headed: readonly Opener[]): Opener[] {
  const wanted = new Set(keys.filter((key) => !headed.some((opener) => opener.key === key)));
  const openers: Opener[] = [];
  let lastDress: string | undefined;
  for (const { dress, ...line } of wanted.size > 0 ? labelledLines(source, span) : []) {
    const known = source.headings.keyOf(line.label);
    const key = known && wanted.delete(known) ? known : undefined;
    const last = openers.at(-1);
    // An unknown label in the dress of a known one ends that section, unless it is the first thing in it.
    const isSibling =
      last !== undefined &&
      dress === lastDress &&
      line.label.split(' ').length <= 3 &&
      source.text.slice(last.bodyStart, line.start).trim() !== '' &&
      within(headed, { start: last.start, end: line.start }).length === 0;
    if (key) lastDress = dress;
    if (key || isSibling) openers.push({ ...line, key, depth: 0 });
  }
  return openers;
}

/** The dress is how a label is set off: its indentation, list mark and emphasis. */
function* labelledLines({ text, outline, headings }: Source, span: Span): Generator<LabelledLine> {
  const literals = within(outline.literals, span);
  let passed = 0;
  for (const { 1: prefix = '', 2: line = '', index } of text.slice(span.start, span.end).matchAll(LINE)) {
    const start = span.start + index;
    const matches = LABELS.map((pattern) => pattern.exec(line));
    const match = matches.find((found) => found && headings.keyOf(found[1] ?? '')) ?? matches[0] ?? matches[1];
    while ((literals[passed]?.end ?? Infinity) <= start) passed++;
    if (!match || (literals[passed]?.start ?? Infinity) <= start) continue;
    const dress = prefix.replace(/\d/g, '') + (/^(?:\*\*|__)/.exec(line)?.[0] ?? '');
    yield { label: match[1] ?? '', dress, start, bodyStart: start + prefix.length + match[0].length };
  }
}

// A closing rule parts entries, and belongs to none of their sections.
function trimmed(text: string, { start, end }: Span): Span {
  const body = text.slice(start, end);
  const kept = body
    .trimEnd()
    .replace(/[\r\n](?:-{3,80}|\*{3,80}|_{3,80})$/, '')
    .trimEnd();
  if (kept === '') return { start, end: start };
  return { start: start + body.length - body.trimStart().length, end: start + kept.length };
}

/** A span as a reader sees it: with LF, and without comments or a closing rule. */
export function visibleText({ text, outline }: Source, span: Span): string {
  const body = trimmed(text, span);
  const comments = within(outline.literals, body)
    .filter(({ kind }) => kind === 'comment')
    .map(({ start, end }) => ({ start: start - body.start, end: end - body.start, text: '' }));
  const lines = splitLines(replaceSpans(text.slice(body.start, body.end), comments));
  return fromProse(lines.map((line) => line.trimEnd()).join('\n')).trim();
}
