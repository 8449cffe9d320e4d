// Sorts a file by section and by list item. When in doubt, text stays.
import type { RootContent } from 'mdast';
import { folderOf, type InstructionFile } from '../../agents/instruction-files.js';
import { plainTextOf, spanOf } from '../../document/markdown.js';
import { holds, isWholeDocument, type Section, sectionsOf, within } from '../../document/outline.js';
import { referencesOf } from '../../references/extract.js';
import { type NarrowRule, narrowRulesOf } from '../../references/prose/narrow-rules.js';
import { proceduresOf } from '../../references/prose/procedures.js';
import { groupBy, sum } from '../../text/collections.js';
import type { Span } from '../../text/lines.js';
import { maskWordsFrom } from '../../text/secrets.js';
import { isInside } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { type Clue, cluesOf } from './clues.js';
import { canHoldInstructions } from './destinations.js';
import { fileKindIn, fileKindOf } from './file-kinds.js';
import { type Scope, scopeOfItem, scopeOfLeadIn, scopeOfPreamble } from './item-scope.js';
import { INDEX_TITLE } from './layer-index.js';
import { type Destination, linesOf, type Move, skillFor } from './moves.js';
import { leadsAwayFrom, type Subject, subjectOf } from './subject.js';

const SPEAKS_OF_ITSELF = /\bthis (?:directory|folder|package|crate|module|service|app)\b/i;
// A warning to keep out does its work only before the agent goes there.
const KEEP_OUT =
  /\b(?:not|never|don't) (?:\w+ )?(?:edit|modify|touch|change|run|apply|deploy|commit|push)\b|\bask (?:first|before)\b/i;
const IMPORT = /(?:^|\s)@[\w./-]+\.\w|#\[\[(?:file|folder):/;
/** A section is no one folder's when more than this share of it is about others. */
const MAX_FOREIGN_SHARE = 0.3;
/** A shorter subsection about a part of its section's folder is not worth a file of its own. */
const MIN_OWN_LENGTH = 1000;

export function sortFile(workspace: Workspace, file: InstructionFile): Move[] {
  return new Sorter(workspace, file).sort();
}

class Sorter {
  readonly #workspace: Workspace;
  readonly #file: InstructionFile;
  readonly #clues: Clue[];
  readonly #narrowRules: NarrowRule[];
  /** In reading order. */
  readonly #moves: (Span & { move: Move })[] = [];
  readonly #movedSections = new Set<Section>();
  readonly #subjects = new Map<Section, Subject | undefined>();

  constructor(workspace: Workspace, file: InstructionFile) {
    this.#workspace = workspace;
    this.#file = file;
    this.#clues = cluesOf(workspace, file.document);
    this.#narrowRules = narrowRulesOf(workspace, file);
  }

  sort(): Move[] {
    // What is left of a section may be about one folder, and a second run must find nothing more.
    for (let before = -1; before < this.#moves.length; ) {
      before = this.#moves.length;
      this.#subjects.clear();
      this.#sortSection(sectionsOf(this.#file.document)[0]);
    }
    return this.#moves.map(({ move }) => move);
  }

  #sortSection(section: Section): void {
    if (section.title === INDEX_TITLE || this.#movedSections.has(section) || this.#hasMoved(section)) return;
    const canMove = !isWholeDocument(section) && this.#textLeftIn(section).trim().includes('\n');
    const subject = canMove ? this.#subjectOf(section) : undefined;
    if (subject && this.#foreignShareOf(section, subject) <= MAX_FOREIGN_SHARE) this.#moveToFolder(section, subject);
    else if (!canMove || !(this.#moveByPreamble(section) || this.#moveToRule(section))) {
      this.#moveProcedures(section);
      this.#moveLedLists(section);
      this.#moveStatedRules(section);
      for (const child of section.children) this.#sortSection(child);
    }
  }

  #subjectOf(section: Section): Subject | undefined {
    if (this.#subjects.has(section)) return this.#subjects.get(section);
    const all = this.#cluesIn(section);
    const text = this.#textLeftIn(section);
    const subsections = section.children.filter((child) => !this.#hasMoved(child)).length;
    const standsAlone = subsections >= 2 || SPEAKS_OF_ITSELF.test(text.slice(0, 400));
    const [first] = section.blocks;
    const opening = first?.type === 'paragraph' ? first.children[0] : undefined;
    const subject = subjectOf(this.#workspace, {
      title: section.title,
      opening: opening?.type === 'inlineCode' ? opening.value : undefined,
      clues: [...groupBy(all, (clue) => clue.text).values()].map(([first]) => first),
      titleClues: all.filter((clue) => section.heading && holds(spanOf(section.heading), clue)),
      standsAlone,
    });
    const isWarning = !standsAlone && !subject?.isStated && KEEP_OUT.test(text);
    const isHere = subject && isInside(folderOf(this.#file), subject.folder);
    this.#subjects.set(section, isWarning || isHere ? undefined : subject);
    return this.#subjects.get(section);
  }

  /** The subsections that belong elsewhere than their section does, or that lead away from it to nowhere certain. */
  #strangersIn(section: Section, subject: Subject): [Section, Subject | undefined][] {
    return section.children.flatMap((child): [Section, Subject | undefined][] => {
      if (this.#hasMoved(child)) return [];
      const own = this.#subjectOf(child);
      if (own && leavesParent(child, own, subject)) return [[child, own]];
      const isLong = child.end - child.start >= MIN_OWN_LENGTH;
      return isLong && leadsAwayFrom(subject.folder, this.#cluesIn(child))
        ? [[child, undefined]]
        : this.#strangersIn(child, subject);
    });
  }

  #foreignShareOf(section: Section, subject: Subject): number {
    const foreign = this.#strangersIn(section, subject).filter(
      ([, own]) => own && !isInside(own.folder, subject.folder),
    );
    return sum(foreign.map(([{ start, end }]) => end - start)) / this.#textLeftIn(section).length;
  }

  #moveToFolder(section: Section, subject: Subject): void {
    const strangers = this.#strangersIn(section, subject);
    for (const [child, own] of strangers) if (own) this.#moveToFolder(child, own);
    const keep = strangers.flatMap(([child, own]) => (own ? [] : [linesOf(this.#file.document, child)]));
    this.#movedSections.add(section);
    const move = this.#add(section, section.title, { kind: 'folder', folder: subject.folder }, subject.evidence);
    if (keep.length > 0) move.keep = keep;
  }

  #moveToRule(section: Section): boolean {
    const kind = fileKindIn(this.#workspace, section.title);
    const hasCommands = within(referencesOf(this.#file.document).commands, section).some(
      ({ form }) => form === 'block',
    );
    if (!kind || hasCommands || IMPORT.test(this.#textLeftIn(section))) return false;
    this.#add(section, section.title, { kind: 'rule', ...kind }, ['its heading names a kind of file']);
    return true;
  }

  #moveProcedures(section: Section): void {
    const ownEnd = section.children[0]?.start ?? section.end;
    for (const procedure of within(proceduresOf(this.#file.document), { start: section.start, end: ownEnd })) {
      const { steps, heading } = procedure;
      const title = maskWordsFrom(this.#file.document, procedure.title);
      if (heading && isWholeDocument(section)) continue;
      const span = heading ? { start: section.start, end: procedure.end > ownEnd ? section.end : ownEnd } : procedure;
      if (this.#hasMoved(span) || IMPORT.test(this.#textLeftIn(span))) continue;
      const [line] = linesOf(this.#file.document, span);
      this.#add(span, title, skillFor(title, line), [`it is a procedure of ${steps} steps for one task`]);
    }
  }

  /** List items and paragraphs that open by saying where they apply. */
  #moveStatedRules({ blocks }: Section): void {
    const pieces = blocks.flatMap((block, i): RootContent[] => {
      if (leadsIn(block, blocks[i + 1]) || leadsIn(blocks[i - 1], block)) return [];
      if (block.type === 'list') return block.ordered ? [] : block.children;
      return block.type === 'paragraph' ? [block] : [];
    });
    for (const piece of pieces) {
      const span = spanOf(piece);
      const opening = spanOf(piece.type === 'listItem' ? (piece.children[0] ?? piece) : piece);
      const rule =
        within(this.#narrowRules, { start: span.start, end: opening.start + 5 })[0] ??
        scopeOfItem(this.#workspace, this.#sourceOf(opening));
      this.#moveInScope(span, shortTitleOf(this.#file.document, piece), rule);
    }
  }

  /** A list goes with its lead-in, unless it gives commands: those are needed before the agent goes there. */
  #moveLedLists({ blocks }: Section): void {
    const items = blocks.flatMap((block) => (block.type === 'list' && !block.ordered ? block.children : []));
    const pairs = [
      ...blocks.map((block, i) => ({ lead: block, list: blocks[i + 1], item: undefined })),
      ...items.map((item) => ({ lead: item.children[0], list: item.children[1], item })),
    ];
    for (const { lead, list, item } of pairs) {
      if (lead?.type !== 'paragraph' || list?.type !== 'list') continue;
      const span = item ? spanOf(item) : { start: spanOf(lead).start, end: spanOf(list).end };
      const scope = scopeOfLeadIn(this.#workspace, this.#sourceOf(spanOf(lead)));
      if (scope && within(referencesOf(this.#file.document).commands, span).length === 0)
        this.#moveInScope(span, shortTitleOf(this.#file.document, lead), scope);
    }
  }

  #moveByPreamble(section: Section): boolean {
    const [child] = section.children;
    const first = section.blocks[0] ?? (child?.title === 'Scope' ? child.blocks[0] : undefined);
    const scope = first && scopeOfPreamble(this.#workspace, this.#sourceOf(spanOf(first)));
    return this.#moveInScope(section, section.title, scope);
  }

  #moveInScope(span: Span, title: string, scope: Scope | undefined): boolean {
    if (!scope || this.#hasMoved(span) || KEEP_OUT.test(this.#textLeftIn(span))) return false;
    const to = this.#destinationOf(scope, span);
    if (to) this.#add(span, title, to, ['it says itself where it applies']);
    return to !== undefined;
  }

  #sourceOf({ start, end }: Span): string {
    return this.#file.document.text.slice(start, end);
  }

  #destinationOf({ kind, subject, endings = [subject] }: Scope, span: Span): Destination | undefined {
    if (kind === 'extension') {
      const fileKind = IMPORT.test(this.#textLeftIn(span)) ? undefined : fileKindOf(this.#workspace, endings);
      return fileKind && { kind: 'rule', ...fileKind };
    }
    const isAllInside = this.#cluesIn(span).every(
      (clue) => clue.kind === 'name' || clue.places.length > 1 || isInside(clue.places[0] ?? '', subject),
    );
    return isAllInside && canHoldInstructions(this.#workspace, subject)
      ? { kind: 'folder', folder: subject }
      : undefined;
  }

  #add({ start, end }: Span, words: string, wanted: Destination, evidence: string[]): Move {
    const title = maskWordsFrom(this.#file.document, words);
    const alike = wanted.kind === 'rule' ? this.#moves.find(({ move }) => isSameRule(move.to, wanted)) : undefined;
    const move = { lines: linesOf(this.#file.document, { start, end }), title, to: alike?.move.to ?? wanted, evidence };
    this.#moves.splice(this.#moves.findLastIndex((other) => other.start < start) + 1, 0, { start, end, move });
    return move;
  }

  #hasMoved(span: Span): boolean {
    return this.#moves.some((moved) => holds(moved, span));
  }

  #cluesIn(span: Span): Clue[] {
    const moved = within(this.#moves, span);
    return within(this.#clues, span).filter((clue) => !moved.some((move) => holds(move, clue)));
  }

  #textLeftIn(span: Span): string {
    let [text, done] = ['', span.start];
    for (const { start, end } of within(this.#moves, span)) {
      text += this.#file.document.text.slice(done, Math.max(done, start));
      done = Math.max(done, end);
    }
    return text + this.#file.document.text.slice(done, Math.max(done, span.end));
  }
}

function shortTitleOf(document: { text: string }, block: RootContent): string {
  const title = maskWordsFrom(document, plainTextOf(block)).replace(/\s+/g, ' ');
  return title.length > 60 ? `${title.slice(0, 59)}…` : title;
}

function isSameRule(a: Destination, b: Destination): boolean {
  return a.kind === 'rule' && b.kind === 'rule' && a.patterns.join() === b.patterns.join();
}

/** It takes more to part a subsection from its section than to move a section. */
function leavesParent({ start, end, children }: Section, own: Subject, parent: Subject): boolean {
  if (isInside(parent.folder, own.folder)) return false;
  if (isInside(own.folder, parent.folder)) return own.isStated && end - start >= MIN_OWN_LENGTH;
  return own.isStated || children.length >= 2;
}

/** "Never do these:" gives the next block its meaning, so the two stay together. */
function leadsIn(block: RootContent | undefined, next: RootContent | undefined): boolean {
  return (
    block?.type === 'paragraph' &&
    next !== undefined &&
    (/[:：]$/.test(plainTextOf(block).trim()) || next.type === 'code')
  );
}
