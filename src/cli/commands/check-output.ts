import { describeTeam } from '../../config/team-report.js';
import { githubAnnotations } from '../../features/check/github.js';
import { checkText, historyLine } from '../../features/check/report.js';
import { sarifLog } from '../../features/check/sarif.js';
import { type CheckOptions, toCheckResult, type Verdict } from '../../features/check/verdict.js';
import { toJson } from '../../text/json.js';
import { printableLine } from '../../text/printable.js';
import type { ExitCode, Invocation } from '../invocation.js';

export interface CheckFlags {
  strict?: boolean;
  all?: boolean;
  since?: string;
  baseline?: boolean;
  updateBaseline?: boolean;
  fix?: boolean;
  dryRun?: boolean;
  watch?: boolean;
  hook?: string;
}

export type CheckRequest = CheckFlags & CheckOptions;

export function printVerdict(invocation: Invocation, verdict: Verdict, request: CheckRequest): void {
  for (const notice of verdict.notices) invocation.tell(printableLine(notice));
  const { format, paint } = invocation;
  if (format === 'text') invocation.print(checkText(verdict, { ...request, paint }));
  else if (format === 'json') invocation.printJson(toCheckResult(verdict));
  else {
    const { findings } = toCheckResult(verdict);
    const lines = format === 'sarif' ? [toJson(sarifLog(findings))] : githubAnnotations(findings);
    for (const line of lines) invocation.print(line);
    invocation.tell([describeTeam(verdict.project.team), historyLine(verdict) ?? []].flat().join('\n'));
  }
}

export function exitCodeOf({ reports }: Verdict, { strict }: CheckFlags): ExitCode {
  return reports.some(({ severity }) => severity === 'error' || (strict && severity === 'warning')) ? 1 : 0;
}
