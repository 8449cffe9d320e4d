// The list of the files that text has moved to. It is also all that tells Codex, from the root, that they exist.
import type { List, RootContent, Table } from 'mdast';
import { INSTRUCTION_STEMS } from '../../agents/names.js';
import { Document } from '../../document/document.js';
import { type MarkdownNode, spanOf } from '../../document/markdown.js';
import { sectionAt, sectionsOf } from '../../document/outline.js';
import { lineEndOf, withLineEnd } from '../../text/lines.js';
import { childOf, isInside, relativePath } from '../../workspace/paths.js';

export const INDEX_TITLE = 'Where the other instructions are';

const NESTED_FILE = new RegExp(`[\\w)\\]-]/(?:${INSTRUCTION_STEMS})\\.md`);

export interface Layer {
  path: string;
  /** When to read it, or what it holds. */
  note: string;
}

/** Adds to the text's own index of nested files, in its form, or else gives it one. `folder` is the text's. */
export function withLayerIndex(text: string, folder: string, layers: readonly Layer[]): string {
  const document = new Document(text);
  const index = indexIn(document);
  const sourceOf = (node: MarkdownNode): string => text.slice(spanOf(node).start, spanOf(node).end);
  const known = new Set(index ? sourceOf(index).match(/[^\s`[\]()|*:,]+/g) : []);
  const fresh = layers
    .map(({ path, note }) => ({ path: isInside(path, folder) ? relativePath(folder, path) : path, note }))
    .filter(({ path }) => !known.has(path) && !known.has(`./${path}`) && !known.has(childOf(folder, path)));
  if (fresh.length === 0) return text;
  const items = (marker: string): string[] => fresh.map(({ path, note }) => `${marker} \`${path}\`: ${note}`);
  const opening = [
    '',
    `## ${INDEX_TITLE}`,
    '',
    'Before you work in one of these places, read its file unless you already have it.',
  ];
  const added =
    index?.type === 'table'
      ? fresh.map((layer) => rowFor(index, layer, sourceOf))
      : index?.type === 'list'
        ? items(/^\S+/.exec(sourceOf(index))?.[0] ?? '-')
        : [...(index ? [] : opening), '', ...items('-')];
  const end = text.slice(0, index && spanOf(index).end).trimEnd().length;
  const lineEnd = lineEndOf(text);
  const lines = withLineEnd(`\n${added.join('\n')}`, lineEnd);
  return (
    text.slice(0, end) +
    (end === 0 ? lines.trimStart() : lines) +
    (/\S/.test(text.slice(end)) ? text.slice(end) : lineEnd)
  );
}

/** The list, table, paragraph or tree that is mostly about nested instruction files, and names the most. */
export function indexIn(document: Document): RootContent | undefined {
  const countIn = (node: MarkdownNode): number =>
    new Set(
      document.text
        .slice(spanOf(node).start, spanOf(node).end)
        .match(/\S+\.md/g)
        ?.filter((word) => NESTED_FILE.test(word)),
    ).size;
  const own = sectionsOf(document).find(({ title }) => title === INDEX_TITLE);
  const scored = document.tree.children.flatMap((block) => {
    if (block.type === 'list' && own?.blocks.includes(block)) return { block, count: Number.POSITIVE_INFINITY };
    if (block.type === 'paragraph' || block.type === 'code')
      return countIn(block) > 1 ? { block, count: countIn(block) - 1 } : [];
    if (block.type !== 'list' && block.type !== 'table') return [];
    const entries = entriesOf(block);
    const count = entries.filter((entry) => countIn(entry) > 0).length;
    const isTitled = /instruction|guide|agents|nested|scoped|context/i.test(
      sectionAt(document, spanOf(block).start).title,
    );
    return count * 2 >= entries.length && (count > 1 || count === entries.length || isTitled) ? { block, count } : [];
  });
  return scored.sort((a, b) => b.count - a.count)[0]?.block;
}

function entriesOf(block: List | Table): MarkdownNode[] {
  return block.children.slice(block.type === 'table' ? 1 : 0);
}

/** The path goes into the column that holds the others, and the note into the first that is free. */
function rowFor(table: Table, { path, note }: Layer, sourceOf: (node: MarkdownNode) => string): string {
  const columns = table.children.map((row) => row.children.findIndex((cell) => NESTED_FILE.test(sourceOf(cell))));
  const column = Math.max(...columns);
  const cells = (table.children[0]?.children ?? []).map((_, i) => (i === column ? `\`${path}\`` : ''));
  const words = note.replaceAll('|', '\\|');
  if (cells.includes('')) cells[cells.indexOf('')] = words;
  else cells[column] += `: ${words}`;
  return `| ${cells.join(' | ')} |`;
}
