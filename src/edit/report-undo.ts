import { groupBy } from '../text/collections.js';
import { printableLine } from '../text/printable.js';
import { tableLines } from '../text/table.js';
import { counted } from '../text/words.js';
import { actionOf } from './report-diff.js';
import { describeFiles } from './report-effects.js';
import type { Reversal, StepSummary } from './writer/undo.js';

export const NOTHING_TO_UNDO = 'Nothing to undo.';

export function reversalLines({ title, wasInterrupted, edits }: Reversal, stepsLeft: number): string[] {
  const groups = groupBy(edits, (edit) => (actionOf(edit) === 'remove' ? 'removed' : 'restored'));
  const rows = [...groups].map(([verb, group]) => [`  ${verb}`, describeFiles(group.map(({ path }) => path))]);
  return [
    `Took back "${printableLine(title)}"${wasInterrupted ? ', which was interrupted' : ''}.`,
    ...(edits.length > 0 ? tableLines(rows) : ['  Its files were as before already.']),
    ...(stepsLeft > 0 ? [`${counted(stepsLeft, 'earlier step')} can be undone too.`] : []),
  ];
}

export function stepLines(steps: readonly StepSummary[]): string[] {
  if (steps.length === 0) return [NOTHING_TO_UNDO];
  const rows = steps.map(({ time, title, paths }) => [
    printableLine(time.replace(/T(\d\d:\d\d).*Z/, ' $1 UTC')),
    printableLine(title),
    describeFiles(paths),
  ]);
  return tableLines(rows);
}
