import stringWidth from 'fast-string-width';
import { withoutPaint } from './paint.js';

const widthOf = (cell: string): number => stringWidth(withoutPaint(cell));

/** Lines up cells in columns. `alignRight` holds the indexes of the columns of numbers. */
export function tableLines(rows: readonly (readonly string[])[], alignRight: readonly number[] = []): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [i, cell] of row.entries()) widths[i] = Math.max(widths[i] ?? 0, widthOf(cell));
  }
  const padded = (cell: string, i: number): string => {
    const padding = ' '.repeat((widths[i] ?? 0) - widthOf(cell));
    return alignRight.includes(i) ? padding + cell : cell + padding;
  };
  return rows.map((row) => row.map(padded).join('  ').trimEnd());
}
