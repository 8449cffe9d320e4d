// Deals the lines of a root file out to their new files. Every line goes to exactly one, and some are copied as well.
import type { Document } from '../../document/document.js';
import { type MarkdownNode, spanOf, visit } from '../../document/markdown.js';
import { isWholeDocument, type Section, sectionsOf } from '../../document/outline.js';
import { lineEndOf, type Replacement, replaceSpans } from '../../text/lines.js';
import type { Workspace } from '../../workspace/workspace.js';
import { type AnchorHomes, type NewPlace, rebasings } from './rebase.js';

export interface Allotment {
  lines: readonly [first: number, last: number];
  file: string;
}

export class Division {
  readonly #workspace: Workspace;
  readonly #document: Document;
  /** The file that each line goes to, by line number. */
  readonly #owners: string[];
  readonly #anchors: AnchorHomes;

  constructor(workspace: Workspace, document: Document, source: string, allotments: readonly Allotment[]) {
    this.#workspace = workspace;
    this.#document = document;
    this.#owners = Array.from({ length: document.lines.count + 1 }, () => source);
    const lengthOf = ({ lines: [first, last] }: Allotment): number => last - first;
    for (const { lines, file } of allotments.toSorted((a, b) => lengthOf(b) - lengthOf(a)))
      this.#owners.fill(file, lines[0], lines[1] + 1);
    const sections = sectionsOf(document);
    for (const section of sections.toReversed()) this.#sendAlongIfEmptied(section, source);
    this.#anchors = new Map(
      sections
        .toReversed()
        .map((section) => [anchorOf(section.title), this.#owners[this.#lineAt(section.start)] ?? source]),
    );
  }

  /** The lines of `owner` in their order, under the headings that they stood under, as they must read at `place`. */
  textFor(owner: string, place: NewPlace): string {
    const { lines, text } = this.#document;
    const own = this.#owners.flatMap((file, line) => (line > 0 && file === owner ? line : []));
    const wanted = [...new Set([...own, ...this.#headingsAbove(own), ...this.#definitionsUsedIn(own)])].sort(
      (a, b) => a - b,
    );
    const elsewhere = new Map([...this.#anchors].filter(([, file]) => file !== owner));
    const changes = rebasings(this.#workspace, this.#document, place, elsewhere);
    const lineEnd = lineEndOf(text);
    let result = '';
    for (const [first, last] of runsOf(wanted)) {
      const [start, end] = [lines.startOf(first), lines.startOf(last + 1)];
      const within = changes
        .filter((change) => change.start >= start && change.end <= end)
        .map((change): Replacement => ({ ...change, start: change.start - start, end: change.end - start }));
      result = joinRuns(result, replaceSpans(text.slice(start, end), within), lineEnd);
    }
    return result;
  }

  /** A heading with nothing left under it goes where its text went. */
  #sendAlongIfEmptied(section: Section, source: string): void {
    if (!section.heading || isWholeDocument(section)) return;
    const heading = this.#linesOf(section.heading);
    const body = range((heading.at(-1) ?? 0) + 1, this.#lineAt(section.end - 1));
    const owners = body
      .filter((line) => !/^\s*(?:-{3,})?\s*$/.test(this.#document.lines.textOf(line)))
      .map((line) => this.#owners[line]);
    const [first] = owners;
    if (first === undefined || owners.includes(source)) return;
    for (const line of [...heading, ...body]) if (this.#owners[line] === source) this.#owners[line] = first;
  }

  // "Never" or "Deprecated" above a rule is part of what the rule says.
  #headingsAbove(own: readonly number[]): number[] {
    const { lines } = this.#document;
    const starts = own.filter((line) => lines.textOf(line).trim() !== '').map((line) => lines.startOf(line));
    return sectionsOf(this.#document).flatMap((section) => {
      const { heading, start, end } = section;
      const isAbove = heading && !isWholeDocument(section) && starts.some((offset) => offset > start && offset < end);
      return isAbove ? this.#linesOf(heading) : [];
    });
  }

  #definitionsUsedIn(own: readonly number[]): number[] {
    const ownLines = new Set(own);
    const used = new Set<string>();
    const definitions: [key: string, node: MarkdownNode][] = [];
    visit(this.#document.tree, (node) => {
      if (!('identifier' in node)) return true;
      const key = `${node.type.startsWith('footnote')}:${node.identifier}`;
      if (node.type === 'definition' || node.type === 'footnoteDefinition') definitions.push([key, node]);
      else if (ownLines.has(this.#lineAt(spanOf(node).start))) used.add(key);
      return true;
    });
    return definitions.flatMap(([key, node]) => (used.has(key) ? this.#linesOf(node) : []));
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

function runsOf(sorted: readonly number[]): [first: number, last: number][] {
  const runs: [number, number][] = [];
  for (const line of sorted) {
    const open = runs.at(-1);
    if (open?.[1] === line - 1) open[1] = line;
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
