import { pickTeam } from '../../config/team.js';
import type { Draft } from '../../edit/draft.js';
import { applyPlan, StalePlanError } from '../../edit/writer/apply.js';
import { deliveryWarnings } from '../../features/memory/budget.js';
import { planRemember, type Remembered } from '../../features/memory/remember.js';
import { Screen } from '../../features/memory/screen.js';
import { printableLine } from '../../text/printable.js';
import { openMachine } from '../../workspace/open.js';
import type { ExitCode, Invocation } from '../invocation.js';
import { openDraft } from '../offer-plan.js';
import { printOutcome } from './memory-input.js';

/** Each attempt that fails does so because another writer has succeeded. */
const MAX_ATTEMPTS = 100;

export function run(invocation: Invocation, [words]: [string[]]): ExitCode {
  const screen = new Screen(openMachine(invocation.cwd, invocation.user));
  const { draft, remembered } = write(invocation, screen.pass('the decision', words.join(' ')));
  const { path, decision, wasKnown } = remembered;
  const { agents } = pickTeam(draft.workspace, invocation.agents);
  const warnings = wasKnown ? [] : [...screen.warnings, ...deliveryWarnings(draft.workspace, agents, path)];
  const lines = wasKnown
    ? [`${path} already says that; nothing was written.`]
    : [`Added to ${path}: ${decision}`, '"agentbrief undo" takes it back.'];
  const outcome = { path, decision, written: !wasKnown, warnings };
  printOutcome(invocation, outcome, lines.map(printableLine));
  return 0;
}

function write(invocation: Invocation, decision: string): { draft: Draft; remembered: Remembered } {
  for (let attempt = 1; ; attempt++) {
    const draft = openDraft(invocation);
    const remembered = planRemember(draft, draft.base.relative(invocation.cwd), decision);
    try {
      applyPlan(draft.base.root, { title: 'remember', edits: draft.edits });
      return { draft, remembered };
    } catch (error) {
      if (!(error instanceof StalePlanError) || attempt === MAX_ATTEMPTS) throw error;
    }
  }
}
