import { type ChosenFix, linesChangedBy } from '../../features/check/fix.js';
import type { RuleReport } from '../../session/run.js';
import { AgentbriefError } from '../../text/errors.js';
import { printableLine } from '../../text/printable.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { Invocation } from '../invocation.js';

/** Shows each suggested fix with its line before and after, and gives those that the user takes. */
export async function askAboutSuggestions(
  { print, paint }: Invocation,
  workspace: Workspace,
  reports: readonly RuleReport[],
): Promise<ChosenFix[]> {
  const { confirm } = await import('@clack/prompts');
  const chosen: ChosenFix[] = [];
  for (const report of reports) {
    for (const fix of report.fixes ?? []) {
      const { before, after } = linesChangedBy(workspace, { report, fix });
      const lines = [
        '',
        printableLine(`${report.file}:${report.line}  ${report.message}`),
        paint.dim(`  ${printableLine(report.help)}`),
        ...before.map((line) => paint.red(`- ${printableLine(line)}`)),
        ...after.map((line) => paint.green(`+ ${printableLine(line)}`)),
      ];
      print(lines.join('\n'));
      const answer = await confirm({ message: 'Make this change?', initialValue: false });
      if (typeof answer === 'symbol') throw new AgentbriefError('cancelled; nothing was written');
      if (!answer) continue;
      chosen.push({ report, fix });
      break;
    }
  }
  return chosen;
}
