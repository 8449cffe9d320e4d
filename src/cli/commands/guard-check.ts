import { checkHistory } from '../../features/guard/history.js';
import { historyLines } from '../../features/guard/report-check.js';
import { openRepository } from '../../workspace/open.js';
import type { ExitCode, Invocation } from '../invocation.js';

export function run(invocation: Invocation, _args: [], { since }: { since: string }): ExitCode {
  const verdict = checkHistory(openRepository(invocation.cwd), since);
  const passed = verdict.changes.every(({ exception }) => exception !== undefined);
  if (invocation.format === 'json') invocation.printJson({ passed, ...verdict });
  else invocation.print(historyLines(verdict, since, invocation.paint).join('\n'));
  return passed ? 0 : 1;
}
