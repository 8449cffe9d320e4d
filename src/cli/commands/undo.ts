import { diffLines, editsJson } from '../../edit/report-diff.js';
import { NOTHING_TO_UNDO, reversalLines, stepLines } from '../../edit/report-undo.js';
import { countSteps, forgetLastStep, listSteps, previewUndo, undoLastStep } from '../../edit/writer/undo.js';
import { printableLine } from '../../text/printable.js';
import { repositoryRootOf } from '../../workspace/open.js';
import type { ExitCode, Invocation } from '../invocation.js';

interface Flags {
  dryRun?: boolean;
  list?: boolean;
  forget?: boolean;
}

export function run(invocation: Invocation, _args: [], flags: Flags): ExitCode {
  const root = repositoryRootOf(invocation.cwd);
  const answer = (json: object, lines: readonly string[]): ExitCode => {
    if (invocation.format === 'json') invocation.printJson(json);
    else invocation.print(lines.join('\n'));
    return 0;
  };
  if (flags.list) {
    const steps = listSteps(root);
    return answer({ steps }, stepLines(steps));
  }
  if (flags.forget) {
    const forgotten = forgetLastStep(root);
    return answer({ forgotten }, [forgotten ? 'Dropped the latest step; no file was changed.' : NOTHING_TO_UNDO]);
  }

  const reversal = flags.dryRun ? previewUndo(root) : undoLastStep(root);
  const stepsLeft = countSteps(root);
  if (!reversal) return answer({ written: false, title: null, edits: [], stepsLeft }, [NOTHING_TO_UNDO]);
  const { title, edits } = reversal;
  const lines = flags.dryRun
    ? [
        ...diffLines(edits, invocation.paint),
        '',
        `Nothing was written. This would take back "${printableLine(title)}".`,
      ]
    : reversalLines(reversal, stepsLeft);
  return answer({ written: !flags.dryRun, title, edits: editsJson(edits), stepsLeft }, lines);
}
