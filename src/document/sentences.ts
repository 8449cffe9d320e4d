import { oncePer } from '../text/collections.js';
import type { Span } from '../text/lines.js';
import { type MarkdownNode, spanOf, visit } from './markdown.js';
import { type ParsedText, surroundingsOf } from './outline.js';

/** Its span takes in the space after it. */
export interface Sentence extends Span {
  /** As written, with its markup. */
  text: string;
  /** Its paragraph, heading or table cell. */
  block: MarkdownNode;
}

// A code span is matched only so that a full stop inside it is passed over.
const CODE_OR_END =
  /`[^`\n]*`|[.!?](?<!\b(?:[Ee]\.g|i\.e|vs|[Ee]x|ej|z\. ?B|\bz)\.)[*_)"]{0,3}\s+(?![a-z])|[。！？]\s*/g;
const MAY_HOLD_SEVERAL = /[.!?][*_)"]{0,3}\s|[。！？]/;

/** The sentences of a document's paragraphs and list items, in reading order. */
export const sentencesOf: (parsed: ParsedText) => readonly Sentence[] = oncePer(({ text, tree }) => {
  const sentences: Sentence[] = [];
  visit(tree, (block) => {
    if (block.type !== 'paragraph') return block.type !== 'heading' && block.type !== 'table';
    for (const sentence of sentencesIn(text, block)) sentences.push(sentence);
    return false;
  });
  return sentences;
});

/** The sentences of one paragraph, heading or table cell of a text. */
export function sentencesIn(text: string, block: MarkdownNode): Sentence[] {
  const { start, end } = spanOf(block);
  return sentenceSpansOf(text.slice(start, end)).map((span) => ({
    text: text.slice(start + span.start, start + span.end).trimEnd(),
    start: start + span.start,
    end: start + span.end,
    block,
  }));
}

/** Where the sentences of a run of prose lie in it. */
export function sentenceSpansOf(prose: string): Span[] {
  const matches = MAY_HOLD_SEVERAL.test(prose) ? [...prose.matchAll(CODE_OR_END)] : [];
  const ends = matches.filter(([found]) => !found.startsWith('`')).map(({ 0: found, index }) => index + found.length);
  return [...ends, prose.length]
    .map((end, i) => ({ start: ends[i - 1] ?? 0, end }))
    .filter(({ start, end }) => prose.slice(start, end).trim() !== '');
}

/** Words further than this many characters from something say nothing about it. */
export const REACH = 300;

/** The rest of the sentence on both sides of a span of a block, as written, as far as `REACH`. */
export function sentenceAround(text: string, block: MarkdownNode, at: Span): { before: string; after: string } {
  const bounds = spanOf(block);
  let from = Math.max(bounds.start, at.start - REACH);
  // Reading that begins within a piece of code would pair every later backtick with the wrong one.
  if (from > bounds.start) from += text.slice(from, at.start).search(/(?<=[\s(])`[^`\s]|$/);
  const prose = text.slice(from, Math.min(bounds.end, at.end + REACH));
  const spans = sentenceSpansOf(prose);
  const start = spans.findLast((span) => from + span.start <= at.start)?.start ?? 0;
  const end = spans.find((span) => from + span.end >= at.end)?.end ?? prose.length;
  return { before: prose.slice(start, at.start - from), after: prose.slice(at.end - from, end).trimEnd() };
}

/** The same for texts that differ only in letter case, emphasis, wrapping and closing punctuation. */
export function gistOf(text: string): string {
  return text
    .toLowerCase()
    .replace(/[*`]+|\b_|_\b/g, '')
    .replace(/\s[\s>]+|[^\S ]/g, ' ')
    .replace(/[.!;。！]{1,3}$/, '');
}

const LABEL =
  /^[^\p{L}\p{N}`]{0,12}(?:(?:important|critical|note|warning|rule|remember|mandatory)[*_]{0,3}[:!][*_\s]{0,6})?/iu;

/** From its first word on, without emphasis, emoji or a label such as "IMPORTANT:". Code spans stay as written. */
export function wordingOf({ text }: Sentence): string {
  return text
    .replace(LABEL, '')
    .replace(/(`[^`\n]*`)|\*+|\b_|_\b/g, '$1')
    .replace(/\s[\s>]*/g, ' ')
    .replaceAll('’', "'");
}

const WARNS_OFF = /\b(?:bad|wrong|incorrect|anti-?patterns?|avoid|don'?ts?|do not|never|examples?)\b|❌/i;

/** Whether the heading or lead-in over a sentence makes it an example, or a thing not to do. */
export function isQuotedOrDisowned(parsed: ParsedText, { block }: Sentence): boolean {
  const { headings, leadIns } = surroundingsOf(parsed, block);
  return [headings[0] ?? '', ...leadIns.filter((leadIn) => leadIn.endsWith(':'))].some((text) => WARNS_OFF.test(text));
}
