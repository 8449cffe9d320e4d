import { removeGuards, storeIn } from '../../features/guard/plan.js';
import { describeGuard } from '../../features/guard/report.js';
import { pickGuards } from '../../features/guard/request.js';
import { filesStating } from '../../features/guard/rules.js';
import { AgentbriefError } from '../../text/errors.js';
import type { ExitCode, Invocation } from '../invocation.js';
import { offerPlan, openDraft } from '../offer-plan.js';

interface Flags {
  path?: string[];
  command?: string[];
  all?: boolean;
  write?: boolean;
}

export function run(invocation: Invocation, [typed]: [string[]], flags: Flags): Promise<ExitCode> {
  const { path = [], command = [], all, write } = flags;
  const names = [...typed, ...path, ...command];
  if (names.length === 0 && !all) {
    throw new AgentbriefError(
      'name the guard with --path or --command, or give --all; "agentbrief guard list" shows them',
    );
  }
  const draft = openDraft(invocation);
  const { guards } = storeIn(draft);
  const removed = all ? guards : pickGuards(draft.base, invocation.cwd, guards, names);
  const reworded = removed.filter((guard) => filesStating(draft.base, guard).length === 0);
  removeGuards(draft, removed);
  return offerPlan(invocation, draft, {
    title: 'guard remove',
    write,
    summary: removed.map((guard) => `No longer refuses ${describeGuard(guard)}`),
    notes: reworded.map(
      (guard) =>
        `The rule against ${describeGuard(guard)} is not as it was written. If it is still there, take it out by hand.`,
    ),
    nothingToDo: 'There are no guards.',
    json: { removed, guards: storeIn(draft).guards },
  });
}
