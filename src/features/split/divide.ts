// Deals the lines of a file out to their new files. Every line goes to exactly one, and some are copied as well.
import type { InstructionFile } from '../../agents/instruction-files.js';
import type { Document } from '../../document/document.js';
import { type MarkdownNode, spanOf, visit } from '../../document/markdown.js';
import { isWholeDocument, type Section, sectionAt, sectionsOf } from '../../document/outline.js';
import { groupBy, unique } from '../../text/collections.js';
import { lineEndOf, replaceSpans } from '../../text/lines.js';
import type { Workspace } from '../../workspace/workspace.js';
import { type LineRange, spanOfLines } from './moves.js';
import { type NewPlace, Rebaser } from './rebase.js';

export interface Allotment {
  lines: LineRange;
  keep?: readonly LineRange[] | undefined;
  file: string;
  /** The line that is left in their place, under their heading if they open with one. */
  pointer?: string | undefined;
}

/** A comment or a tag on a line of its own. */
const MARK = /^\s*<[^>]*>\s*$/;

export class Division {
  readonly #source: string;
  readonly #document: Document;
  readonly #rebaser: Rebaser;
  /** The file that each line goes to, by line number. */
  readonly #owners: string[];
  readonly #linesByOwner: ReadonlyMap<string | undefined, number[]>;
  /** By the line that they follow. */
  readonly #pointers = new Map<number, string>();
  readonly #anchors: ReadonlyMap<string, string | undefined>;
  /** The lines of the link and footnote definitions that each line uses. */
  readonly #definitions: ReadonlyMap<number, number[]>;

  constructor(workspace: Workspace, source: InstructionFile, allotments: readonly Allotment[]) {
    const { document, path } = source;
    this.#source = path;
    this.#document = document;
    this.#rebaser = new Rebaser(workspace, source);
    this.#owners = Array.from({ length: document.lines.count + 1 }, () => path);
    const lengthOf = ({ lines: [first, last] }: Allotment): number => last - first;
    for (const allotment of allotments.toSorted((a, b) => lengthOf(b) - lengthOf(a))) this.#allot(allotment);
    const sections = sectionsOf(document).toReversed();
    for (const section of sections) this.#sendAlongIfEmptied(section);
    this.#anchors = new Map(sections.map(({ title, start }) => [anchorOf(title), this.#owners[this.#lineAt(start)]]));
    this.#linesByOwner = groupBy(range(1, document.lines.count), (line) => this.#owners[line]);
    this.#definitions = this.#definitionsByUse();
  }

  /** The new file of each heading that leaves, by its anchor. */
  get movedHeadings(): Map<string, string> {
    return new Map(
      [...this.#anchors].flatMap(([anchor, file]) => (file && file !== this.#source ? [[anchor, file]] : [])),
    );
  }

  /** The lines of `owner` in their order, under the headings that they stood under, as they must read at `place`. */
  textFor(owner: string, place: NewPlace): string {
    const { text } = this.#document;
    const own = this.#linesByOwner.get(owner) ?? [];
    const pointers = owner === this.#source ? this.#pointers : new Map<number, string>();
    const copied = [
      ...this.#headingsAbove([...own, ...pointers.keys()]),
      ...own.flatMap((line) => this.#definitions.get(line) ?? []),
    ];
    const runs = runsOf(
      unique([...own, ...copied]).sort((a, b) => a - b),
      pointers,
    );
    const spans = runs.map((run) => spanOfLines(this.#document, run));
    const homeOf = (anchor: string): string | undefined =>
      this.#anchors.get(anchor) === owner ? undefined : this.#anchors.get(anchor);
    const changes = this.#rebaser.changesIn(spans, place, homeOf);
    const lineEnd = lineEndOf(text);
    const pieces = spans.map(({ start, end }) => {
      const inside = changes
        .filter((change) => change.start >= start && change.end <= end)
        .map((change) => ({ ...change, start: change.start - start, end: change.end - start }));
      return { line: this.#lineAt(start), text: replaceSpans(text.slice(start, end), inside) };
    });
    return [...pieces, ...[...pointers].map(([line, words]) => ({ line: line + 0.5, text: words + lineEnd }))]
      .sort((a, b) => a.line - b.line)
      .reduce((result, piece) => joinRuns(result, piece.text, lineEnd), '');
  }

  #allot({ lines: [first, last], keep = [], file, pointer }: Allotment): void {
    this.#owners.fill(file, first, last + 1);
    const { heading, start } = sectionAt(this.#document, this.#document.lines.startOf(first));
    const title = pointer && heading && this.#lineAt(start) === first ? this.#linesOf(heading) : [];
    for (const line of [...title, ...keep.flatMap(([from, to]) => range(from, to))]) this.#owners[line] = this.#source;
    if (pointer) this.#pointers.set(title.at(-1) ?? first, pointer);
  }

  /** A heading with nothing left under it goes where its text went. */
  #sendAlongIfEmptied(section: Section): void {
    if (!section.heading || isWholeDocument(section)) return;
    const heading = this.#linesOf(section.heading);
    const body = range((heading.at(-1) ?? 0) + 1, this.#lineAt(section.end - 1));
    if ([...heading, ...body].some((line) => this.#pointers.has(line))) return;
    const owners = body.filter((line) => this.#saysSomething(line)).map((line) => this.#owners[line]);
    const [first] = owners;
    const from = this.#owners[heading[0] ?? 0];
    if (first === undefined || owners.includes(from)) return;
    const left = body.filter((line) => !MARK.test(this.#document.lines.textOf(line)));
    for (const line of [...heading, ...left]) if (this.#owners[line] === from) this.#owners[line] = first;
  }

  #saysSomething(line: number): boolean {
    const text = this.#document.lines.textOf(line);
    return !/^\s*(?:-{3,})?\s*$/.test(text) && !MARK.test(text);
  }

  // "Never" or "Deprecated" above a rule is part of what the rule says.
  #headingsAbove(own: readonly number[]): number[] {
    const { lines } = this.#document;
    const above = new Set<Section>();
    for (const line of own.filter((each) => this.#saysSomething(each))) {
      let section: Section | undefined = sectionAt(this.#document, lines.startOf(line));
      for (; section && !above.has(section); section = section.parent) above.add(section);
    }
    return [...above].flatMap((section) =>
      section.heading && !isWholeDocument(section) ? this.#linesOf(section.heading) : [],
    );
  }

  #definitionsByUse(): Map<number, number[]> {
    const definitions = new Map<string, number[]>();
    const uses: { line: number; key: string }[] = [];
    visit(this.#document.tree, (node) => {
      if (!('identifier' in node)) return true;
      const key = `${node.type.startsWith('footnote')}:${node.identifier}`;
      if (!/^(?:footnoteD|d)efinition$/.test(node.type)) uses.push({ line: this.#lineAt(spanOf(node).start), key });
      else if (!definitions.has(key)) definitions.set(key, this.#linesOf(node));
      return true;
    });
    const byLine = [...groupBy(uses, ({ line }) => line)];
    return new Map(byLine.map(([line, used]) => [line, used.flatMap(({ key }) => definitions.get(key) ?? [])]));
  }

  #linesOf(node: MarkdownNode): number[] {
    const { start, end } = spanOf(node);
    return range(this.#lineAt(start), this.#lineAt(end - 1));
  }

  #lineAt(offset: number): number {
    return this.#document.lines.positionAt(offset).line;
  }
}

function range(first: number, last: number): number[] {
  return Array.from({ length: Math.max(0, last - first + 1) }, (_, i) => first + i);
}

function runsOf(sorted: readonly number[], breaksAfter: ReadonlyMap<number, unknown>): LineRange[] {
  const runs: LineRange[] = [];
  for (const line of sorted) {
    const open = runs.at(-1);
    if (open?.[1] === line - 1 && !breaksAfter.has(line - 1)) open[1] = line;
    else runs.push([line, line]);
  }
  return runs;
}

const BULLET = /^ {0,3}[-*+] /;

/** Two pieces that were not neighbours get one blank line between them, unless they are parts of one list. */
function joinRuns(before: string, after: string, lineEnd: string): string {
  const head = before.replace(/(?<=\S[ \t]*)[\r\n]\s*$/, '');
  const tail = after.replace(/^\s*[\r\n]/, '');
  if (head.trim() === '') return tail;
  if (tail.trim() === '') return head + lineEnd;
  const wereApart = /(?:\r\n|\n|\r(?!\n))[ \t]*[\r\n]\s*$/.test(before) || tail !== after;
  const lastLine = head.slice(Math.max(head.lastIndexOf('\n'), head.lastIndexOf('\r')) + 1);
  const isOneList = !wereApart && BULLET.test(tail) && (BULLET.test(lastLine) || /^\s/.test(lastLine));
  return head + lineEnd.repeat(isOneList ? 1 : 2) + tail;
}

function anchorOf(title: string): string {
  return title
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');
}
