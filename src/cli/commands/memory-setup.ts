import { hookFormatsOf } from '../../agents/installed-hooks.js';
import { deliveryWarnings } from '../../features/memory/budget.js';
import { AGENTS_FILE } from '../../features/memory/remember.js';
import { wiringLines, wiringOf } from '../../features/memory/report-setup.js';
import { planSetup } from '../../features/memory/setup.js';
import { printableLine } from '../../text/printable.js';
import type { ExitCode, Invocation } from '../invocation.js';
import { offerPlan, openDraft } from '../offer-plan.js';

export function run(invocation: Invocation, _args: [], { write }: { write?: boolean }): Promise<ExitCode> {
  const draft = openDraft(invocation);
  const team = planSetup(draft, invocation.agents);
  const hooks = hookFormatsOf(team.agents).map(wiringOf);
  const warnings = deliveryWarnings(draft.workspace, team.agents, AGENTS_FILE);
  return offerPlan(invocation, draft, {
    title: 'memory setup',
    write,
    team,
    notes: [...wiringLines(hooks), ...warnings.map((warning) => `warning: ${printableLine(warning)}`)],
    nothingToDo: 'Memory is wired in already.',
    json: { hooks, warnings },
  });
}
