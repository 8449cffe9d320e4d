// Sorts a root file by section and by list item. When in doubt, text stays.
import type { RootContent } from 'mdast';
import type { InstructionFile } from '../../agents/instruction-files.js';
import { plainTextOf, spanOf } from '../../document/markdown.js';
import { holds, isWholeDocument, type Section, sectionsOf } from '../../document/outline.js';
import { referencesOf } from '../../references/extract.js';
import { type NarrowRule, narrowRulesOf } from '../../references/prose/narrow-rules.js';
import { proceduresOf } from '../../references/prose/procedures.js';
import { groupBy, sum } from '../../text/collections.js';
import type { Span } from '../../text/lines.js';
import { maskWordsFrom } from '../../text/secrets.js';
import { isInside } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { type Clue, cluesOf } from './clues.js';
import { fileKindIn, fileKindOf } from './file-kinds.js';
import { canHoldInstructions } from './folder-names.js';
import { type Scope, scopeOfItem, scopeOfLeadIn, scopeOfPreamble } from './item-scope.js';
import { INDEX_TITLE } from './layer-index.js';
import { type Destination, type Move, nameFrom } from './moves.js';
import { type Subject, subjectOf } from './subject.js';

const SPEAKS_OF_ITSELF = /\bthis (?:directory|folder|package|crate|module|service|app)\b/i;
// A warning to keep out does its work only before the agent goes there.
const KEEP_OUT =
  /\b(?:not|never|don't) (?:\w+ )?(?:edit|modify|touch|change|run|apply|deploy|commit|push)\b|\bask (?:first|before)\b/i;
const IMPORT = /(?:^|\s)@[\w./-]+\.\w|#\[\[(?:file|folder):/;
/** A section is no one folder's when more than this share of it is about others. */
const MAX_FOREIGN_SHARE = 0.3;
/** A shorter subsection about a part of its section's folder is not worth a file of its own. */
const MIN_DEEPER_LENGTH = 1000;

export function sortRootFile(workspace: Workspace, file: InstructionFile): Move[] {
  return new Sorter(workspace, file).sort();
}

class Sorter {
  readonly #workspace: Workspace;
  readonly #file: InstructionFile;
  readonly #clues: Clue[];
  readonly #narrowRules: NarrowRule[];
  readonly #moves: (Span & { move: Move })[] = [];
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
    return this.#moves.sort((a, b) => a.start - b.start).map(({ move }) => move);
  }

  #sortSection(section: Section): void {
    if (section.title === INDEX_TITLE || this.#hasMoved(section)) return;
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
    const subject = subjectOf(this.#workspace, {
      title: section.title,
      clues: [...groupBy(all, (clue) => clue.text).values()].map(([first]) => first),
      titleClues: all.filter((clue) => section.heading && holds(spanOf(section.heading), clue)),
      standsAlone,
    });
    const isWarning = !standsAlone && !subject?.isStated && KEEP_OUT.test(text);
    this.#subjects.set(section, isWarning ? undefined : subject);
    return this.#subjects.get(section);
  }

  /** The subsections that belong elsewhere than their section does. */
  #strangersIn(section: Section, subject: Subject): [Section, Subject][] {
    return section.children.flatMap((child): [Section, Subject][] => {
      if (this.#hasMoved(child)) return [];
      const own = this.#subjectOf(child);
      return own && leavesParent(child, own, subject) ? [[child, own]] : this.#strangersIn(child, subject);
    });
  }

  #foreignShareOf(section: Section, subject: Subject): number {
    const foreign = this.#strangersIn(section, subject).filter(([, { folder }]) => !isInside(folder, subject.folder));
    return sum(foreign.map(([{ start, end }]) => end - start)) / this.#textLeftIn(section).length;
  }

  #moveToFolder(section: Section, subject: Subject): void {
    for (const [child, own] of this.#strangersIn(section, subject)) this.#moveToFolder(child, own);
    this.#add(section, section.title, { kind: 'folder', folder: subject.folder }, subject.evidence);
  }

  #moveToRule(section: Section): boolean {
    const kind = fileKindIn(this.#workspace, section.title);
    const hasCommands = referencesOf(this.#file.document).commands.some(
      (command) => command.form === 'block' && holds(section, command),
    );
    if (!kind || hasCommands || IMPORT.test(this.#textLeftIn(section))) return false;
    this.#add(section, section.title, { kind: 'rule', ...kind }, ['its heading names a kind of file']);
    return true;
  }

  #moveProcedures(section: Section): void {
    const ownEnd = section.children[0]?.start ?? section.end;
    for (const procedure of proceduresOf(this.#file.document)) {
      const { steps, heading } = procedure;
      const title = maskWordsFrom(this.#file.document, procedure.title);
      if (!holds({ start: section.start, end: ownEnd }, procedure) || (heading && isWholeDocument(section))) continue;
      const span = heading ? { start: section.start, end: procedure.end > ownEnd ? section.end : ownEnd } : procedure;
      if (this.#hasMoved(span) || IMPORT.test(this.#textLeftIn(span))) continue;
      const description = `${title.replace(/\s+/g, ' ').slice(0, 300)}: the steps to follow in this repository. Use when asked to do that.`;
      const name = nameFrom(title.replace(/^(?:how )?to /i, ''), `procedure-${this.#lineAt(span.start)}`);
      this.#add(span, title, { kind: 'skill', name, description }, [
        `it is a procedure of ${steps} steps for one task`,
      ]);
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
        this.#narrowRules.find(({ start }) => start >= span.start && start <= opening.start + 4) ??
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
      if (scope && !referencesOf(this.#file.document).commands.some((command) => holds(span, command)))
        this.#moveInScope(span, shortTitleOf(this.#file.document, lead), scope);
    }
  }

  #moveByPreamble(section: Section): boolean {
    const first = section.blocks.find(({ type }) => type !== 'heading');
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
    const isAllInside = this.#cluesIn(span).every(({ holders, weight }) => holders.has(subject) || weight < 1);
    return isAllInside && canHoldInstructions(this.#workspace, subject)
      ? { kind: 'folder', folder: subject }
      : undefined;
  }

  #add({ start, end }: Span, words: string, wanted: Destination, evidence: string[]): void {
    const title = maskWordsFrom(this.#file.document, words);
    const to = this.#moves.find(({ move }) => isSameRule(move.to, wanted))?.move.to ?? wanted;
    const lastCharacter = start + this.#file.document.text.slice(start, end).trimEnd().length - 1;
    this.#moves.push({
      start,
      end,
      move: { lines: [this.#lineAt(start), this.#lineAt(lastCharacter)], title, to, evidence },
    });
  }

  #lineAt(offset: number): number {
    return this.#file.document.lines.positionAt(offset).line;
  }

  #hasMoved(span: Span): boolean {
    return this.#moves.some((moved) => holds(moved, span));
  }

  #cluesIn(span: Span): Clue[] {
    const moved = this.#moves.filter((move) => holds(span, move));
    return this.#clues.filter((clue) => holds(span, clue) && !moved.some((move) => holds(move, clue)));
  }

  #textLeftIn(span: Span): string {
    let [text, done] = ['', span.start];
    for (const { start, end } of this.#moves.filter((move) => holds(span, move)).sort((a, b) => a.start - b.start)) {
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
  if (isInside(own.folder, parent.folder)) return own.isStated && end - start >= MIN_DEEPER_LENGTH;
  return own.isStated || (children.length >= 2 && own.share >= 0.75);
}

/** "Never do these:" gives the next block its meaning, so the two stay together. */
function leadsIn(block: RootContent | undefined, next: RootContent | undefined): boolean {
  return (
    block?.type === 'paragraph' &&
    next !== undefined &&
    (/[:：]$/.test(plainTextOf(block).trim()) || next.type === 'code')
  );
}
