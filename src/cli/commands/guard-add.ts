import { listedGuard } from '../../features/guard/listing.js';
import { addGuards, isSameSubject, storeIn } from '../../features/guard/plan.js';
import { guardLines } from '../../features/guard/report.js';
import { type GuardRequest, toGuards } from '../../features/guard/request.js';
import type { ExitCode, Invocation } from '../invocation.js';
import { openDraft } from '../offer-plan.js';
import { offerHooks } from './guard-offer.js';

export function run(invocation: Invocation, _args: [], flags: GuardRequest & { write?: boolean }): Promise<ExitCode> {
  const draft = openDraft(invocation);
  const requested = toGuards(draft.base, invocation.cwd, flags);
  addGuards(draft, requested);
  const added = storeIn(draft).guards.filter((guard) => requested.some((other) => isSameSubject(other, guard)));
  return offerHooks(invocation, draft, {
    title: 'guard add',
    write: flags.write,
    summary: guardLines(
      added.map((guard) => listedGuard(draft.workspace, guard)),
      invocation.paint,
    ),
    nothingToDo: 'That is in place already.',
  });
}
