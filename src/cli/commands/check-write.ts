import type { Draft } from '../../edit/draft.js';
import { diffLines, editsJson } from '../../edit/report-diff.js';
import { applyPlan } from '../../edit/writer/apply.js';
import { BASELINE_FILE, baselineText } from '../../features/check/baseline.js';
import { certainFixesOf, hasOnlySuggestions, planFixes } from '../../features/check/fix.js';
import { toCheckResult, verdictOf } from '../../features/check/verdict.js';
import { openProject } from '../../rules/project.js';
import { lineEndOf, withLineEnd } from '../../text/lines.js';
import { printableLine } from '../../text/printable.js';
import { counted } from '../../text/words.js';
import { openRepository } from '../../workspace/open.js';
import type { ExitCode, Invocation } from '../invocation.js';
import { type CheckRequest, exitCodeOf, printVerdict } from './check-output.js';
import { askAboutSuggestions } from './check-suggest.js';

/** Makes the certain fixes and those that the user picks, or shows them, and then reports the findings that are left. */
export async function fix(invocation: Invocation, draft: Draft, request: CheckRequest): Promise<ExitCode> {
  const { root } = draft.base;
  const found = verdictOf(openProject(draft.base, invocation.agents), request);
  const suggested = found.reports.filter(hasOnlySuggestions);
  const asks = invocation.isInteractive && !request.dryRun && suggested.length > 0;
  const taken = asks ? await askAboutSuggestions(invocation, draft.base, suggested) : [];
  const { fixed, refusals } = planFixes(draft, [...certainFixesOf(found.reports), ...taken]);
  const { edits } = draft;
  const written = edits.length > 0 && !request.dryRun;
  if (written) applyPlan(root, { title: 'check --fix', edits });
  const left = written ? verdictOf(openProject(openRepository(root), invocation.agents), request) : found;

  for (const refusal of refusals) invocation.tell(printableLine(refusal));
  const what = `${counted(fixed.length, 'finding')} in ${counted(edits.length, 'file')}`;
  const outcome = written
    ? `Fixed ${what}. "agentbrief undo" takes it back.`
    : edits.length > 0
      ? `Would fix ${what}. Nothing was written.`
      : asks
        ? 'Nothing was changed.'
        : 'No finding can be fixed automatically, so nothing was changed.';
  if (invocation.format === 'json') invocation.printJson({ ...toCheckResult(left), written, edits: editsJson(edits) });
  else {
    const say = invocation.format === 'text' ? invocation.print : invocation.tell;
    say([outcome, ...diffLines(edits, invocation.paint), ''].join('\n'));
    printVerdict(invocation, left, request);
  }
  return written ? 0 : exitCodeOf(left, request);
}

/** Accepts the errors and warnings of the whole repository. Hints never fail a run, so they need no accepting. */
export function updateBaseline(invocation: Invocation, draft: Draft): ExitCode {
  const workspace = draft.base;
  const { reports } = verdictOf(openProject(workspace, invocation.agents), { baseline: false });
  const accepted = reports.filter(({ severity }) => severity !== 'hint');
  const lineEnd = lineEndOf(draft.readText(BASELINE_FILE) ?? '');
  draft.writeText(BASELINE_FILE, withLineEnd(baselineText(workspace, accepted), lineEnd));
  const written = draft.edits.length > 0;
  if (written) applyPlan(workspace.root, { title: 'check --update-baseline', edits: draft.edits });

  if (invocation.format === 'json') invocation.printJson({ file: BASELINE_FILE, accepted: accepted.length, written });
  else {
    const state = `${BASELINE_FILE} ${written ? 'now' : 'already'} accepts ${counted(accepted.length, 'finding')}.`;
    invocation.print(written ? `${state} Commit it, and check will report only new ones.` : state);
  }
  if (!workspace.index.has(BASELINE_FILE) && workspace.isIgnored(BASELINE_FILE)) {
    invocation.tell(`git ignores ${BASELINE_FILE}, so check reads it only after "git add -f".`);
  }
  return 0;
}
