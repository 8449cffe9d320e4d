// Finds the sections that few tasks need. It reads one document and looks nothing up, so `check` can afford it.
import type { Document } from '../../../document/document.js';
import { plainTextOf, spanOf } from '../../../document/markdown.js';
import { flatten, isWholeDocument, type Section, sectionsOf, within } from '../../../document/outline.js';
import { sentencesOf, wordingOf } from '../../../document/sentences.js';
import { referencesOf } from '../../../references/extract.js';
import { languageNamed } from '../../../references/prose/languages.js';
import { proceduresOf } from '../../../references/prose/procedures.js';
import { groupBy, oncePer, sum, unique } from '../../../text/collections.js';
import type { Span } from '../../../text/lines.js';
import { maskWordsFrom } from '../../../text/secrets.js';
import { type Destination, linesOf, type Move, nameFrom, skillFor, spanOfLines } from '../moves.js';
import { type Staying, stayingTextOf, unitsOf } from './staying.js';

export interface Passage extends Span {
  kind: 'scoped' | keyof typeof EVIDENCE;
  move: Move;
  /** What leaves the file. */
  text: string;
}

const EVIDENCE = {
  procedure: 'it is the steps of one task',
  reference: 'its heading makes it reference material',
  description: 'it describes and hardly instructs',
  guidance: 'it guides one kind of task',
};

const REFERENCE_TITLE =
  /\b(?:architecture|layout|structure|directories|map|reference|glossary|terminology|concepts|background|history|changelog|achievements|parameters|options|examples?|tutorial|troubleshooting|faq|related|resources|links|components|subsystems|internals|domain knowledge|how it works)\b/i;
// A heading made of these alone is over what any change needs.
const EVERYDAY_WORD =
  /^(?:an?|the|and|for|of|to|with|md|agents?|ai|claude|general|common|essential|key|core|important|basic|quick|start|quickstart|local|project|repo|repository|overview|introduction|about|code|coding|dev|development|making|changes?|strategy|workflows?|process|rules?|guide|guidance|guidelines?|guiding|instructions?|notes?|conventions?|standards?|principles?|practices?|best|patterns?|style|naming|quality|commands?|scripts|execution|build|building|run|running|tests?|testing|lint|linting|format|formatting|verify|verifying|verification|loop|checks?|checklist|setup|environment|tech|stack|tooling|git|commits?|messages?|reminders?|errors?|handling|imports|comments?|writing|documentation)$/;
/** Its subsections are as general as it is, unless they are reference material. */
const STYLE_TITLE = /\b(?:style|conventions|rules|principles|standards)\b/i;
const INSTRUCTS =
  /^(?:use|prefer|add|keep|run|write|make|follow|put|name|check|update|ensure|create|include|return|read|see|ask|call|wrap|place|treat|try|when|if|before|after|for|only|always|never|avoid|do|don't)\b|\b(?:must|should|never|always)\b/i;
const GIVES_ORDER = /^\W*(?:use|prefer|keep|make|follow|ensure|be) /i;
const STEP_TITLE = /^\W*step ?\d/i;

/** A shorter passage saves little more than the line that points to it costs. */
const MIN_LENGTH = 400;
/** With more than this share staying, the two parts would each read as scraps. */
const MAX_STAYING = 0.5;
const MAX_INSTRUCTING = 0.25;
const MAX_TOPICS = 4;

/** One may lie within another. */
export const passagesOf: (document: Document) => readonly Passage[] = oncePer((document) =>
  sectionsOf(document)
    .flatMap((section) => [ofSection(document, section), ...ofTables(document, section)])
    .filter((passage) => passage !== undefined)
    .filter(({ text }) => text.length >= MIN_LENGTH),
);

function ofSection(document: Document, section: Section): Passage | undefined {
  if (isWholeDocument(section) || isEveryday(section)) return undefined;
  const kind = kindOf(document, section);
  const title = maskWordsFrom(document, section.title);
  const lines = linesOf(document, section);
  const to = kind === 'procedure' ? skillFor(title, lines[0]) : pageFor(document, section, title);
  const rules = kind === 'guidance' ? [] : flatten(section).filter(isStyleGuide);
  const passage = passageOf(document, kind, { lines, title, to, evidence: [EVIDENCE[kind]] }, rules);
  // The more of a section stays, the worse both parts read.
  const isTorn = passage && passage.text.length < (section.end - section.start) * (1 - MAX_STAYING / 2);
  return passage && isTorn && kind !== 'reference' ? { ...passage, kind: 'guidance' } : passage;
}

/** A table is looked things up in, even where the rest of its section is needed for every task. */
function ofTables(document: Document, section: Section): (Passage | undefined)[] {
  return unitsOf(section.blocks).flatMap(([first, table = first]) => {
    if (!first || table?.type !== 'table' || !section.heading) return [];
    const title = maskWordsFrom(document, section.title);
    const lines = linesOf(document, { start: spanOf(first).start, end: spanOf(table).end });
    const columns = table.children[0]?.children.map(plainTextOf) ?? [];
    const when = `you need the table for ${subjectIn(title)}${examplesOf(document, columns)}`;
    const to: Destination = {
      kind: 'page',
      name: `${nameFrom(title, 'section').slice(0, 50)}-table`.replace('--', '-'),
      when,
    };
    return passageOf(document, 'guidance', { lines, title, to, evidence: ['it is a table to look things up in'] });
  });
}

/** A move less what must stay. Nothing where too much must. */
export function passageOf(
  document: Document,
  kind: Passage['kind'],
  move: Move,
  more: Span[] = [],
): Passage | undefined {
  const span = spanOfLines(document, move.lines);
  const all = stayingTextOf(document);
  const holdsHere = ({ why }: Staying): boolean => why !== 'command' || kind !== 'procedure';
  const staying = [...within(all, span), ...all.filter(({ start, end }) => start < span.start && end > span.start)];
  const kept = [
    ...staying.filter(holdsHere),
    ...more,
    ...(move.keep ?? []).map((lines) => spanOfLines(document, lines)),
  ]
    .map(({ start, end }) => linesOf(document, { start: Math.max(start, span.start), end: Math.min(end, span.end) }))
    .sort((a, b) => a[0] - b[0]);
  let [text, done] = ['', span.start];
  for (const { start, end } of kept.map((lines) => spanOfLines(document, lines))) {
    text += document.text.slice(done, Math.max(done, start));
    done = Math.max(done, end);
  }
  text += document.text.slice(done, span.end);
  if (text.length < (span.end - span.start) * (1 - MAX_STAYING)) return undefined;
  return { ...span, kind, text, move: kept.length > 0 ? { ...move, keep: kept } : move };
}

function isEveryday(section: Section): boolean {
  const { title, parent } = section;
  const words = title.toLowerCase().match(/\p{L}+/gu) ?? [];
  if (GIVES_ORDER.test(title)) return true;
  if (words.every((word) => EVERYDAY_WORD.test(word))) return !isAboutTopic(parent);
  if (REFERENCE_TITLE.test(title) || words.some((word) => languageNamed(word))) return false;
  return /\bstyle\b/i.test(title) || (parent !== undefined && isStyleGuide(parent));
}

/** "Testing" under "Playwright" is about Playwright. */
function isAboutTopic(section: Section | undefined): boolean {
  return (
    section !== undefined && !isWholeDocument(section) && !isEveryday(section) && !REFERENCE_TITLE.test(section.title)
  );
}

function isStyleGuide(section: Section): boolean {
  return !isWholeDocument(section) && STYLE_TITLE.test(section.title) && isEveryday(section);
}

function kindOf(document: Document, section: Section): keyof typeof EVIDENCE {
  const { children, title } = section;
  const hasStepHeadings = children.length > 1 && children.every((child) => STEP_TITLE.test(child.title));
  const { commands } = referencesOf(document);
  const hasNumberedCommands = section.blocks.some(
    (block) => block.type === 'list' && block.ordered && within(commands, spanOf(block)).length > 2,
  );
  const isProcedure = within(proceduresOf(document), section).some(({ heading }) => heading === section.heading);
  if (isProcedure || hasStepHeadings || (hasNumberedCommands && children.length === 0)) return 'procedure';
  const instructing = within(sentencesOf(document), section).filter((sentence) => INSTRUCTS.test(wordingOf(sentence)));
  const share = sum(instructing.map(({ start, end }) => end - start)) / (section.end - section.start);
  if (REFERENCE_TITLE.test(title) && share < 2 * MAX_INSTRUCTING) return 'reference';
  return share < MAX_INSTRUCTING ? 'description' : 'guidance';
}

/** What makes an agent open the page: its title, and its subsections' or else the names that it mentions most. */
function pageFor(document: Document, section: Section, title: string): Destination {
  const names = within(referencesOf(document).names, section).filter(
    ({ form, name, isAlone }) => form === 'code' && isAlone && /.[A-Z_]/.test(name),
  );
  const commonest = [...groupBy(names, ({ name }) => name)].sort((a, b) => b[1].length - a[1].length);
  const titles = section.children.map((child) => subjectIn(child.title));
  const details = titles.length > 1 ? titles : commonest.slice(0, MAX_TOPICS - 1).map(([name]) => `\`${name}\``);
  const verb = REFERENCE_TITLE.test(title) ? 'you need to look up' : 'a task involves';
  // "Examples" says little without the title above it.
  const above = isAboutTopic(section.parent) ? subjectIn(maskWordsFrom(document, section.parent?.title ?? '')) : '';
  const name = nameFrom(
    `${above.split(' ', 3).join(' ')} ${subjectIn(title)}`,
    `section-${linesOf(document, section)[0]}`,
  );
  return {
    kind: 'page',
    name,
    when: `${verb} ${above && `${above}: `}${subjectIn(title)}${examplesOf(document, details)}`,
  };
}

/** Without its number, its brackets, and what Markdown or an agent would take for more than words. */
function subjectIn(title: string): string {
  return title.replace(/ ?\(.*\)|^[^\p{L}]+|:$|^when |[@<[]/giu, '').replace(/\s+/g, ' ') || 'this';
}

function examplesOf(document: Document, all: readonly string[]): string {
  const short = unique(all.map((each) => maskWordsFrom(document, each))).filter((each) =>
    /^[^@<[\r\n]{2,40}$/.test(each),
  );
  return short.length > 0 ? ` (${short.slice(0, MAX_TOPICS).join(', ')})` : '';
}
