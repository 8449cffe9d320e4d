import type { Document } from '../../document/document.js';
import { type MarkdownNode, plainTextOf, spanOf, visit } from '../../document/markdown.js';
import { groupBy, oncePer } from '../../text/collections.js';
import type { Span } from '../../text/lines.js';
import type { Mention } from '../paths/mention.js';
import { mentionsOf } from '../paths/mentions.js';
import { outlineOf } from '../paths/outline.js';

export interface Sentence extends Span {
  /** As written, with its markup. */
  text: string;
  /** Its paragraph. */
  block: MarkdownNode;
}

// A code span is matched only so that a full stop inside it is passed over.
const CODE_OR_END = /`[^`\n]*`|[.!?](?<!\b(?:e\.g|i\.e|vs)\.)[*_)"]{0,3}\s+(?![a-z])|[。！？]\s*/g;
const MAY_HOLD_SEVERAL = /[.!?][*_)"]{0,3}\s|[。！？]/;

/** The sentences of a document's paragraphs and list items, in reading order. */
export const sentencesOf: (document: Document) => readonly Sentence[] = oncePer(({ text, tree }) => {
  const sentences: Sentence[] = [];
  visit(tree, (block) => {
    if (block.type !== 'paragraph') return block.type !== 'heading' && block.type !== 'table';
    const { start, end } = spanOf(block);
    const whole = text.slice(start, end);
    let from = 0;
    for (const to of [...innerEndsOf(whole), whole.length]) {
      const own = whole.slice(from, to).trimEnd();
      if (own) sentences.push({ text: own, start: start + from, end: start + to, block });
      from = to;
    }
    return false;
  });
  return sentences;
});

function innerEndsOf(paragraph: string): number[] {
  if (!MAY_HOLD_SEVERAL.test(paragraph)) return [];
  const ends = [...paragraph.matchAll(CODE_OR_END)].filter(([found]) => !found.startsWith('`'));
  return ends.map(({ 0: found, index }) => index + found.length);
}

const mentionsBySentence = oncePer((document: Document) => {
  const sentences = sentencesOf(document);
  let next = 0;
  return groupBy(mentionsOf(document), ({ start }) => {
    while ((sentences[next]?.end ?? Number.POSITIVE_INFINITY) <= start) next++;
    const sentence = sentences[next];
    return sentence && sentence.start <= start ? sentence : undefined;
  });
});

/** All that is spelt like a path in a sentence. */
export function mentionsIn(document: Document, sentence: Sentence): readonly Mention[] {
  return mentionsBySentence(document).get(sentence) ?? [];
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

/** What a reader has in mind at a block, as plain text, nearest first. */
export function surroundingsOf(document: Document, block: MarkdownNode): { headings: string[]; leadIns: string[] } {
  const { headings = [], leadIns = [] } = outlineOf(document).get(block) ?? {};
  return { headings: headings.map(wordsOf), leadIns: leadIns.map(wordsOf) };
}

/** Only the start of a very long block, because every item below it asks again. */
const wordsOf = oncePer((block: MarkdownNode) => plainTextOf(block).slice(0, 500));

const WARNS_OFF = /\b(?:bad|wrong|incorrect|anti-?patterns?|avoid|don'?ts?|do not|never|examples?)\b|❌/i;

/** Whether the heading or lead-in over a sentence makes it an example, or a thing not to do. */
export function isQuotedOrDisowned(document: Document, { block }: Sentence): boolean {
  const { headings, leadIns } = surroundingsOf(document, block);
  return [headings[0] ?? '', ...leadIns.filter((leadIn) => leadIn.endsWith(':'))].some((text) => WARNS_OFF.test(text));
}
