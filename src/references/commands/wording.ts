import type { Document } from '../../document/document.js';
import { spanOf } from '../../document/markdown.js';
import { contextOf } from '../../document/outline.js';
import { REACH, sentenceAround } from '../../document/sentences.js';
import { EXAMPLE } from '../cues.js';
import type { CommandMention } from './mentions.js';

const DENIAL =
  /\b(?:not|never|no|nor|avoid|without|instead of|rather than|unlike|formerly|previously|replaces|old|legacy|bad|wrong|incorrect|forbidden)\b|n['’]t\b|[❌✗✘🚫⛔]|不要|不用|不能|不是|不得|而非|禁止|没有|避免|请勿|\b(?:nicht|kein\w*|statt|jamais|pas|nunca|não)\b|(?:^|\s)(?:не|вместо)\s/iu;
const DENIAL_AFTER =
  /^[\s`*_)]*(?:\w+ ){0,3}?(?:(?:does|do|is|are|will)(?: not|n['’]t) (?:exist|work|defined|available|supported|allowed|used)|no longer|(?:was|were|is|are|has been|have been) (?:removed|renamed|replaced|deprecated|gone|forbidden)|won['’]t work)|^[^。、]{0,20}(?:ではなく|ではない|使わない|使用しない|禁止|存在しない|ありません|廃止|不存在|已删除|已移除|已废弃|않|금지)|^[\s`]*(?:#|\/\/)\s*(?:[❌✗✘]|wrong|bad|never|don['’]t|do not)/iu;
const CONDITION =
  /\b(?:if|when|where) (?:it(?:['’]s| is)? |they |one |that )?(?:exists?|available|present|defined|applicable|configured)|\bor (?:the |its |an? )?(?:equivalent|similar)|\b(?:planned|not yet|to be (?:added|created|implemented)|TODO|TBD)\b/i;
const CREATION = /\b(?:add|create|define|introduce) (?:an?|the|new)\b[^,]{0,40}$/i;
const CONTRAST =
  /[;—–]|\s-+\s|\b(?:but|always|then|instead(?! of))\b|[,:]\s*(?:just |please )?(?:use|run|prefer|call)\b|[；，]|, (?!(?:or|and|nor|such|like|including|ever|e\.g)\b)(?=[a-z])/gi;
// "Do not commit without running X" asks for X.
const DOUBLE_DENIAL = /\b(?:without|before|until|unless|forget|skip)\b/i;

const ELSEWHERE =
  /\b(?:that|other|another|separate|sibling|external|downstream|upstream|consumer|consuming|demo|generated|user'?s'?|their) (?:[\w-]+ )?(?:repo(?:s|sitory|sitories)?|checkouts?|clones?|projects?)\b|\b(?:in|from|of) the (?:`[^`]+`|\[[^\]]+\]\([^)]*\)|(?!this|current|main|root|same|whole|entire)[\w/-]+) repo(?:sitory)?\b(?! root)|github\.com\/[\w.-]+\/[\w.-]+\)? (?:repo|checkout)/i;

/** What the words around a command make of it. Only an `instruction` claims that the command works. */
export type Stance = 'instruction' | 'example' | 'denied' | 'conditional';

export function stanceOf({ text }: Document, mention: CommandMention): Stance {
  const { before, after } = mention.form === 'block' ? aroundLine(text, mention) : aroundSpan(text, mention);
  if (denies(before) || DENIAL_AFTER.test(after)) return 'denied';
  if (CONDITION.test(`${before} ${after}`) || CREATION.test(before)) return 'conditional';
  return EXAMPLE.test(before.replace(/`+/g, '§')) ? 'example' : 'instruction';
}

/** Its own block, its lead-in or a heading above it sends the reader to another repository. */
export function isForAnotherRepository(document: Document, { block, start, end, form }: CommandMention): boolean {
  const { headings, leadIns } = contextOf(document, block);
  const spans = [...leadIns, ...headings.slice(0, -1), ...(headings.length === 1 ? headings : [])].map(spanOf);
  const own = spanOf(block);
  const near = {
    start: Math.max(own.start, start - REACH),
    end: form === 'block' ? end : Math.min(own.end, end + REACH),
  };
  const texts = [near, ...spans].map((span) =>
    document.text.slice(Math.max(span.start, span.end - 2 * REACH), span.end),
  );
  return texts.some((text) => ELSEWHERE.test(text));
}

function denies(before: string): boolean {
  const clause = before.split(CONTRAST).at(-1) ?? '';
  const denial = DENIAL.exec(clause);
  return denial !== null && !DOUBLE_DENIAL.test(clause.slice(denial.index + denial[0].length));
}

interface Surroundings {
  before: string;
  after: string;
}

/** The rest of the sentence, with the line that introduces the list that it stands in. */
function aroundSpan(text: string, mention: CommandMention): Surroundings {
  const { before, after } = sentenceAround(text, mention.block, mention);
  const { start } = spanOf(mention.block);
  const own = withoutCode(before);
  const opensItem = mention.start - before.length === start && !/\p{L}/u.test(own);
  return { before: opensItem ? `${leadInOf(text, start)} ${own}` : own, after };
}

/** The comment above the line and the comment beside it, or else the line that introduces the block. */
function aroundLine(text: string, { start, end, block }: CommandMention): Surroundings {
  const holder = spanOf(block);
  const above =
    text
      .slice(Math.max(holder.start, start - REACH), start)
      .split(/\n[ \t\r]*\n/)
      .at(-1) ?? '';
  const comment = above.split('\n').findLast((line) => /^\s*#/.test(line));
  const after = text.slice(end, end + REACH).split('\n', 1)[0] ?? '';
  // Comments are full of asides, such as "build (no cache)". Only a verdict at their start counts.
  const verdict = (comment ?? leadInOf(text, holder.start))
    .replace(/^[\s#*_>-]+/, '')
    .split(/\s+(?!\()/, 2)
    .join(' ')
    .replace(/\(.*/, '');
  return { before: verdict, after };
}

/** The nearest line above that is no list item, if it is a heading or ends in a colon. */
function leadInOf(text: string, offset: number): string {
  const lines = text
    .slice(Math.max(0, offset - REACH), offset)
    .split('\n')
    .slice(0, -1);
  const line = lines.findLast(
    (candidate) => /[:：][*_\s]*$/.test(candidate) || !/^\s*(?:[-*+] |\d+\. |$)/.test(candidate),
  );
  return line !== undefined && /^#|[:：][*_\s]*$/.test(line) ? withoutCode(line).replace(/[:：]|\([^()]*\)/g, '') : '';
}

/** A flag such as `--no-cache` in another code span denies nothing. */
function withoutCode(text: string): string {
  return text.replace(/`[^`]*`/g, '``');
}
