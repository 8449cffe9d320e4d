import type { InstructionFile } from '../../agents/instruction-files.js';
import type { Document } from '../../document/document.js';
import { type MarkdownNode, spanOf, visit } from '../../document/markdown.js';
import type { Span } from '../../text/lines.js';
import { maskSecrets } from '../../text/secrets.js';
import type { Report } from '../rule.js';

/** The part of a report that says where it is and whom it concerns. */
export function placeIn(
  file: InstructionFile,
  at: number | Span,
): Pick<Report, 'file' | 'line' | 'column' | 'end' | 'agents'> {
  const { lines } = file.document;
  const range =
    typeof at === 'number' ? lines.positionAt(at) : { ...lines.positionAt(at.start), end: lines.positionAt(at.end) };
  return { file: file.path, ...range, agents: file.agents };
}

/** Of spans in order of position, the first on each line. */
export function firstOnEachLine<T extends Span>({ document }: InstructionFile, spans: readonly T[]): T[] {
  const lineOf = (span: Span | undefined): number | undefined => span && document.lines.positionAt(span.start).line;
  return spans.filter((span, i) => lineOf(span) !== lineOf(spans[i - 1]));
}

/** Of spans in order of position, those that start outside code blocks and code spans. */
export function outsideCode<T extends Span>(document: Document, spans: readonly T[]): T[] {
  if (spans.length === 0) return [];
  const code: MarkdownNode[] = [];
  visit(document.tree, (node) => {
    if (node.type === 'code' || node.type === 'inlineCode') code.push(node);
    return true;
  });
  const covered = code.map(spanOf);
  let next = 0;
  return spans.filter(({ start }) => {
    while ((covered[next]?.end ?? Number.POSITIVE_INFINITY) <= start) next++;
    return start < (covered[next]?.start ?? Number.POSITIVE_INFINITY);
  });
}

/** For a message: one line of at most 60 characters. Secrets go first, because half of one may pass for none. */
export function quoted(text: string): string {
  const characters = [...maskSecrets(text).slice(0, 400).replace(/\s+/g, ' ')];
  return `"${characters.length > 60 ? `${characters.slice(0, 59).join('')}…` : characters.join('')}"`;
}
