import type { Document } from '../document/document.js';
import { type MarkdownNode, spanOf } from '../document/markdown.js';
import { type BlockContext, contextOf } from '../document/outline.js';
import { REACH, sentenceAround, sentenceSpansOf } from '../document/sentences.js';
import { splitLines } from '../text/lines.js';
import {
  ABSENCE,
  AFTER,
  ANY_ONE,
  DENIAL,
  EXAMPLE,
  FILLING,
  FRAME,
  GONE,
  GONE_AFTER,
  GONE_BELOW,
  GONE_COLUMN,
  MAKER,
  MAKING,
  OTHER_REPOSITORY,
  OUTSIDE,
  PLACE,
  REFERENCE,
} from './cues.js';
import { fileTypeOf } from './paths/file-types.js';
import type { Mention } from './paths/mention.js';
import { namesOf } from './paths/spelling.js';

const SEMICOLON = /；|;\s/;
// A comma within a list of paths ends no clause.
const CLAUSE_END = /(?<![§)]\s?)[,，、]|[,，、](?!\s*(?:and |or )?§)|\s[-–—]\s/;
// What a closed bracket said, and what is said once words have led on to another path, is not about this one.
const ASIDE = /\([^()]*\)|（[^（）]*）/g;
const NEXT_SUBJECT = /(?<=[a-z]{2})(?<!\b(?:and|or)),? \(?§/;
// What the sentence says is not said of the source that it cites.
const POINTER = /\((?:see|per) §$/i;
// "**Parser** (`parse.ts`)"
const LABEL = /^\*\*[^*`]{1,50}\*\* ?[(（]`$/;
// Code, addresses and other paths hold words that are not the sentence's own.
const NOT_WORDS = /`[^`\n]*`|\[[^[\]\n]*\]\([^()\s]*\)|(?<![\w./-])[\w.-]*\/[\w./-]*[./]\w*/g;

/** A reference of any kind, as far as its wording goes. */
export type Placed = Pick<Mention, 'form' | 'block' | 'start' | 'end' | 'use'> & { path?: string };

/** The words on both sides of a mention, with "§" for each path and piece of code. `before` ends in its own. */
interface Sentence {
  before: string;
  after: string;
}

/** What the text around one mention says of it. */
export class Wording {
  readonly #text: string;
  readonly #mention: Placed;
  readonly #path: string;
  readonly #context: BlockContext;
  readonly #sentence: Sentence;
  readonly #clause: string;

  constructor(document: Document, mention: Placed) {
    this.#text = document.text;
    this.#mention = mention;
    this.#path = mention.path ?? '';
    this.#context = contextOf(document, mention.block);
    this.#sentence = sentenceOf(document.text, mention);
    this.#clause = this.#sentence.before.split(CLAUSE_END).at(-1) ?? '';
  }

  /** It opens a list item, a table cell or a heading, as in an inventory of files. */
  get isEntry(): boolean {
    const { block, start } = this.#mention;
    const isListed = this.#context.group !== block || block.type === 'heading';
    const opening = spanOf(block).start;
    if (!isListed || start - opening > REACH) return false;
    const before = this.#text.slice(opening, start);
    // A data file beside a label is as often one that the program writes.
    return (
      (LABEL.test(before) && fileTypeOf(this.#path) !== 'other') || /^[\s*_#|`[§,、]*(?:and )?$/.test(masked(before))
    );
  }

  /** The reader is sent to it. */
  get isReference(): boolean {
    return REFERENCE.test(this.#clause);
  }

  /** It is where something is, or what the reader is to work on. */
  get isPlace(): boolean {
    return PLACE.test(this.#clause);
  }

  /** Its first name is also a proper noun beside it, as in "Django's own, `Django/core/mail.py`". */
  get startsWithProduct(): boolean {
    const [first = ''] = namesOf(this.#path);
    return /^[A-Z][a-z]\w*$/.test(first) && this.#sentence.before.split(/\W+/).includes(first);
  }

  get isExample(): boolean {
    return EXAMPLE.test(this.#sentence.before);
  }

  get isMade(): boolean {
    if (!MAKING.test(this.#clause) || MAKER.test(this.#clause)) return false;
    const path = this.#path;
    return !(path.endsWith('/') && namesOf(path).length > 1 && FILLING.test(this.#clause));
  }

  /** The text says that it is gone, forbids or rejects it, or has it exist only for a time. */
  get isAboutAbsence(): boolean {
    return (
      this.#isSaidToBeAbsent ||
      this.#frames.some((words) => GONE_BELOW.test(words)) ||
      GONE_COLUMN.test(this.#columnHeader)
    );
  }

  /** Its sentence gives it as an example, as yet to be made, as gone, or as being elsewhere. */
  get isDisclaimed(): boolean {
    const { before } = this.#sentence;
    if (this.#isSaidToBeAbsent || AFTER.test(this.#after)) return true;
    if (this.#mention.form === 'link') return EXAMPLE.test(before.slice(-16)) && /[:：.,] ?§$/.test(before);
    return !POINTER.test(before) && (this.isExample || this.isMade || ABSENCE.test(this.#clause));
  }

  /** The same, said by what introduces it: its heading, the line above its list, or a comment over its command. */
  get isFramed(): boolean {
    const { form, use, path = '' } = this.#mention;
    const { headings, row } = this.#context;
    // What the reader is sent to is meant to be there, unless the whole section is made up.
    if (form === 'link' || this.isReference) {
      const [heading] = headings;
      return !path.includes('/') && heading !== undefined && EXAMPLE.test(this.#endOf(heading));
    }
    const remarks = row.type === 'tableRow' ? masked(this.#endOf(row)) : '';
    if (AFTER.test(remarks) || GONE_AFTER.test(remarks) || this.isAboutAbsence) return true;
    const frames = this.#frames;
    // Under "Examples", what lies in examples/ is a real one.
    const isAmongExamples = /(?:^|\/)examples?\//.test(path);
    if (frames.some((words) => FRAME.test(isAmongExamples ? words.replace(/examples?/gi, '') : words))) return true;
    const { before, after } = this.#sentence;
    const isAnyFile = (use === 'argument' || use === 'sample') && fileTypeOf(path) !== undefined;
    return isAnyFile && [before, after, ...frames].some((words) => ANY_ONE.test(words));
  }

  /** Another repository, or a folder outside this one, is named close by. */
  get isNearOtherPlace(): boolean {
    const { block, start, end } = this.#mention;
    const { headings, leadIns } = this.#context;
    const own = this.#text.slice(Math.max(spanOf(block).start, start - 2 * REACH), start);
    if (OTHER_REPOSITORY.test(own + this.#text.slice(end, Math.min(spanOf(block).end, end + REACH)))) return true;
    return OUTSIDE.test(own) || [...leadIns, ...headings.slice(0, 1)].some((node) => OUTSIDE.test(this.#endOf(node)));
  }

  get #isSaidToBeAbsent(): boolean {
    const { before } = this.#sentence;
    // A link or a source is meant to be followed, whatever the sentence is about.
    const isFollowed = this.#mention.form === 'link' || POINTER.test(before);
    return GONE_AFTER.test(this.#after) || (!isFollowed && (GONE.test(this.#clause) || DENIAL.test(before)));
  }

  get #after(): string {
    const { before, after } = this.#sentence;
    if (this.#mention.form === 'link') return after.slice(0, 32);
    return POINTER.test(before) ? (after.split(')')[0] ?? '') : after;
  }

  /** The last sentence of each lead-in and of the heading, and the comment over a command. */
  get #frames(): string[] {
    const { headings, leadIns } = this.#context;
    const sentences = [...leadIns, ...headings.slice(0, 1)].map((node) => {
      const words = masked(this.#endOf(node));
      // A paragraph that ends in a full stop has said its piece.
      return /[.!?。！？]$/.test(words) ? '' : words.slice(sentenceSpansOf(words).at(-1)?.start);
    });
    return [...sentences, this.#commentAbove()];
  }

  get #columnHeader(): string {
    const { group, row } = this.#context;
    const { block } = this.#mention;
    if (group.type !== 'table' || row.type !== 'tableRow' || block.type !== 'tableCell') return '';
    const header = group.children[0]?.children[row.children.indexOf(block)];
    return header ? masked(this.#endOf(header)) : '';
  }

  #endOf(node: MarkdownNode): string {
    const { start, end } = spanOf(node);
    return this.#text.slice(Math.max(start, end - REACH), end);
  }

  #commentAbove(): string {
    const { form, block, start } = this.#mention;
    if (form !== 'shell' || block.type !== 'code') return '';
    const lines = splitLines(this.#text.slice(Math.max(spanOf(block).start, start - REACH), start)).slice(0, -1);
    return masked(lines.findLast((line) => /^\s*(?:#|$)/.test(line)) ?? '');
  }
}

/** The text beside a mention: its paragraph or table row as far as `REACH`, or its line of code. */
export function blockTextOf(document: Document, { block, start, end }: Placed): string {
  if (block.type === 'code') return document.lines.textOf(document.lines.positionAt(start).line);
  const row = spanOf(contextOf(document, block).row);
  return document.text.slice(Math.max(row.start, start - REACH), Math.min(row.end, end + REACH));
}

function sentenceOf(text: string, mention: Placed): Sentence {
  if (mention.block.type === 'code') {
    const [rest = ''] = splitLines(text.slice(mention.end, mention.end + REACH));
    return { before: '§', after: masked(mention.form === 'tree' ? rest : rest.replace(/^[^#]*/, '')) };
  }
  let { before, after } = sentenceAround(text, mention.block, mention);
  if (mention.form === 'link') [before, after] = [before.replace(/!?\[[^[]*$/, ''), after.replace(/^[^)]*\)/, '')];
  else if (mention.form !== 'prose') [before, after] = [before.replace(/`[^`]*$/, ''), after.replace(/^[^`]*`/, '')];
  return {
    before: `${masked(before).replace(ASIDE, '')}§`.split(SEMICOLON).at(-1) ?? '',
    after: masked(after).split(SEMICOLON)[0]?.split(NEXT_SUBJECT)[0] ?? '',
  };
}

export function masked(words: string): string {
  return words.replace(NOT_WORDS, '§').replaceAll('’', "'").replaceAll('**', '').replace(/\s+/g, ' ');
}
