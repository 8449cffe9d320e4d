// The protocol counts lines and columns from 0, and we from 1. Both count UTF-16 code units.
import type { Position, Range, TextEdit } from 'vscode-languageserver';
import type { Document } from '../document/document.js';
import type { Finding } from '../rules/finding.js';
import type { Replacement, Span } from '../text/lines.js';

export function rangeOf({
  line,
  column,
  endLine,
  endColumn,
}: Pick<Finding, 'line' | 'column' | 'endLine' | 'endColumn'>): Range {
  return { start: { line: line - 1, character: column - 1 }, end: { line: endLine - 1, character: endColumn - 1 } };
}

export function rangeIn({ lines }: Document, { start, end }: Span): Range {
  const { line: endLine, column: endColumn } = lines.positionAt(end);
  return rangeOf({ ...lines.positionAt(start), endLine, endColumn });
}

export function editIn(document: Document, replacement: Replacement): TextEdit {
  return { range: rangeIn(document, replacement), newText: replacement.text };
}

export function offsetIn({ lines }: Document, { line, character }: Position): number {
  return lines.startOf(line + 1) + Math.min(character, lines.textOf(line + 1).length);
}

export function spanAt<T extends Span>(spans: readonly T[], offset: number): T | undefined {
  return spans.find(({ start, end }) => start <= offset && offset <= end);
}
