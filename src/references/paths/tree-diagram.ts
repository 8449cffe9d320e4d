import type { MarkdownNode } from '../../document/markdown.js';
import type { Mention } from './mention.js';
import { looksLikePath, MAX_PATH_LENGTH, spellingOf } from './spelling.js';

/** Entries below this many levels are left out. */
const MAX_DEPTH = 64;
const MAX_INDENT = 12;
const LINE = /[^\r\n]+/g;
const MARGIN = /^(?:[\s\u2500-\u257f|]|[+`\\]?--+|[-*+] |[+`\\]-|\p{Extended_Pictographic}|\ufe0f)*/u;
const BRANCH = /[├└┣┗╰]|[|+`\\]--/;
const REMARK =
  /\s{2}|\t|\s(?:[#(←→—–:]|\/\/|<-|-+>?\s|\p{Extended_Pictographic})|[#（：]|[,:](?:\s|$)|(?<=\/|\.\w{1,5})\s/u;

interface Row {
  /** Where the name starts, in its line and in the block. */
  column: number;
  start: number;
  name: string;
  hasBranch: boolean;
}

/** The entries of a drawn or indented folder tree that stands at `offset` of its document; none for any other text. */
export function treeEntriesOf(source: string, offset: number, block: MarkdownNode): Mention[] {
  const rows = rowsOf(source);
  if (!isTree(rows)) return [];
  const entries: Mention[] = [];
  const open: { column: number; entry: Mention }[] = [];
  for (const { column, start, name } of rows) {
    // Hand-drawn trees are often off by one.
    while ((open.at(-1)?.column ?? -2) >= column - 1) open.pop();
    if (open.length >= MAX_DEPTH) continue;
    // A row such as "." or "~/.config/" is kept as written, because its children hang on it.
    const { path, length } = spellingOf(name) ?? { path: name, length: name.length };
    const span = { start: offset + start, end: offset + start + length };
    const entry: Mention = { form: 'tree', ...span, path, block, under: open.at(-1)?.entry };
    entries.push(entry);
    open.push({ column, entry });
  }
  return entries;
}

function rowsOf(source: string): Row[] {
  const rows: Row[] = [];
  for (const { 0: whole, index } of source.matchAll(LINE)) {
    const line = whole.slice(0, MAX_PATH_LENGTH);
    const margin = MARGIN.exec(line)?.[0] ?? '';
    const rest = line.slice(margin.length);
    const name = rest.slice(0, REMARK.exec(rest)?.index).trimEnd();
    if (name === '' || name.startsWith('//')) continue;
    const column = margin
      .replaceAll('\t', '    ')
      .replace(/\p{Extended_Pictographic}\ufe0f?\s*/gu, '')
      .replace(/─+ ?/, '── ').length;
    // A remark that runs on to a second line starts far to the right of any entry.
    if (column > (rows.at(-1)?.column ?? column) + MAX_INDENT) continue;
    rows.push({ column, start: index + margin.length, name, hasBranch: BRANCH.test(margin) });
  }
  return rows;
}

function isTree(rows: readonly Row[]): boolean {
  const paths = rows.filter(({ name }) => looksLikePath(name) && !name.includes(' '));
  if (rows.some(({ hasBranch }) => hasBranch)) return paths.length >= rows.length / 3;
  return rows.length > 1 && paths.length >= rows.length * 0.7 && !rows.some(({ name }) => /^\.\/.*\w$/.test(name));
}
