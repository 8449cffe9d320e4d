import type { SectionKey } from '../../../config/memory-schema.js';
import { within } from '../../../document/outline.js';
import { lineEndOf, replaceSpans, type Span, withLineEnd } from '../../../text/lines.js';
import { findDate } from './dates.js';
import { CHECKPOINT_SECTIONS, folded, type Headings } from './headings.js';
import { insertBlock, NOTHING } from './prose.js';
import { formatState, parseState, type RecordedState, STATE_INFO } from './recorded-state.js';
import { type Section, type Source, sectionOf, sectionsOf, sourceOf, textOf } from './sections.js';

export const STATUSES = ['active', 'blocked', 'complete'] as const;

export type Status = (typeof STATUSES)[number];

const STATUS_WORDS: Record<Status, RegExp> = {
  active: /^(?:active|in progress|open|актив|в работе|в процессе)/,
  blocked: /^(?:blocked|on hold|заблокирован|блокирован)/,
  complete: /^(?:complete|done|finished|closed|заверш|выполнен|готов|закрыт)/,
};
const LINE_FIELDS: readonly SectionKey[] = ['date', 'status', 'branch', 'commit'];
const STATE_HEADING = 'Recorded state';

export function statusOf(words: string): Status | undefined {
  return STATUSES.find((status) => STATUS_WORDS[status].test(folded(words)));
}

/** One task's file, read where it lies. Each change gives a new one, in which all else is as it was. */
export class Checkpoint {
  readonly text: string;
  readonly sections: readonly Section[];
  readonly source: Source;
  /** Absent in a typed checkpoint, and when `stateFault` says why it cannot be read. */
  readonly state: RecordedState | undefined;
  readonly stateFault: string | undefined;
  readonly stateBlock: Span | undefined;

  constructor(text: string, headings: Headings) {
    this.source = sourceOf(text, headings);
    const block = this.source.outline.literals.findLast(({ info }) => info.toLowerCase() === STATE_INFO);
    const state = block && parseState(jsonIn(text.slice(block.start, block.end)));
    const keys = [...LINE_FIELDS, ...CHECKPOINT_SECTIONS];
    this.text = text;
    this.sections = [
      ...sectionsOf(this.source, { start: 0, end: block?.start ?? text.length }, keys),
      ...(block ? sectionsOf(this.source, { start: block.end, end: text.length }, keys) : []),
    ].map((section) => (section.key && LINE_FIELDS.includes(section.key) ? firstLineOf(text, section) : section));
    this.stateBlock = block;
    this.state = typeof state === 'string' ? undefined : state;
    this.stateFault = typeof state === 'string' ? state : undefined;
  }

  static blank(name: string, headings: Headings): Checkpoint {
    const fields = (['date', 'status'] as const).map((key) => `- **${headings.nameOf(key)}:**`).join('\n');
    const sections = CHECKPOINT_SECTIONS.map((key) => `## ${headings.nameOf(key)}\n\n${NOTHING}`);
    return new Checkpoint(`${[`# Checkpoint: ${name}`, fields, ...sections].join('\n\n')}\n`, headings);
  }

  /** A task is open unless it says otherwise. */
  get status(): Status {
    return statusOf(this.textOf('status')) ?? 'active';
  }

  get date(): string | undefined {
    return findDate(this.textOf('date'))?.date;
  }

  textOf(key: SectionKey): string {
    return textOf(this.sections, key);
  }

  /** A section's Markdown as it is saved, with LF. */
  markdownOf(key: SectionKey): string {
    const section = sectionOf(this.sections, key);
    const { start, end } = section ? this.#ownSpanOf(section) : { start: 0, end: 0 };
    return withLineEnd(this.text.slice(start, end), '\n');
  }

  withSection(key: SectionKey, markdown: string): Checkpoint {
    const section = sectionOf(this.sections, key);
    if (!section) return this.#withNewSection(this.source.headings.nameOf(key, this.sections), markdown);
    if (markdown === this.markdownOf(key)) return this;
    const { start, depth } = section;
    const body = this.#ownSpanOf(section);
    const isOnLabelLine = !/[\r\n]/.test(this.text.slice(start, body.start));
    const isBlock = /\n|^- /.test(markdown);
    const isEmpty = body.start === body.end;
    const gap = isOnLabelLine && (isBlock || (isEmpty && depth > 0)) ? '\n\n' : isEmpty ? ' ' : '';
    return this.#withSpan(body, gap + markdown);
  }

  withState(state: Omit<RecordedState, 'version'>): Checkpoint {
    const block = formatState(state);
    return this.stateBlock ? this.#withSpan(this.stateBlock, block) : this.#withNewSection(STATE_HEADING, block);
  }

  // What stands under a heading of someone's own is theirs, even inside one of our sections.
  #ownSpanOf({ body }: Section): Span {
    const end = within(this.source.outline.headings, body).find((heading) => !heading.isUnderlined)?.start ?? body.end;
    const start = end === body.start ? this.text.slice(0, end).trimEnd().length : body.start;
    return { start, end: start + this.text.slice(start, end).trimEnd().length };
  }

  #withSpan({ start, end }: Span, markdown: string): Checkpoint {
    const text = withLineEnd(markdown, lineEndOf(this.text));
    return new Checkpoint(replaceSpans(this.text, [{ start, end, text }]), this.source.headings);
  }

  #withNewSection(name: string, markdown: string): Checkpoint {
    const depth = this.sections.find((section) => section.key && section.depth > 0)?.depth ?? 2;
    const offset = this.sections.find(({ label }) => label === STATE_HEADING)?.start ?? this.text.length;
    const text = insertBlock(this.text, offset, `${'#'.repeat(depth)} ${name}\n\n${markdown}`);
    return new Checkpoint(text, this.source.headings);
  }
}

// From the text as saved, since a file's name may hold a no-break space. Around the values, one is only indentation.
function jsonIn(block: string): string {
  const json = block.slice(block.indexOf('{'), block.lastIndexOf('}') + 1);
  return json.replace(/("(?:[^"\\]|\\.)*")|\u00a0/g, (_match, string) => string ?? ' ');
}

// What follows such a field on later lines is someone's own text, which an update must not replace.
function firstLineOf(text: string, section: Section): Section {
  const { start, end } = section.body;
  const length = text.slice(start, end).search(/[\r\n]|$/);
  return { ...section, body: { start, end: start + length }, text: section.text.split('\n', 1)[0] ?? '' };
}
