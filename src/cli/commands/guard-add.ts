import { listedGuard } from '../../features/guard/listing.js';
import { addGuards, isSameSubject, storeIn } from '../../features/guard/plan.js';
import { guardLines } from '../../features/guard/report.js';
import { type GuardRequest, toGuards } from '../../features/guard/request.js';
import type { ExitCode, Invocation } from '../invocation.js';
import { openDraft } from '../offer-plan.js';
import { offerHooks, setupFor } from './guard-offer.js';

export function run(invocation: Invocation, _args: [], flags: GuardRequest & { write?: boolean }): Promise<ExitCode> {
  const draft = openDraft(invocation);
  const requested = toGuards(draft.base, invocation.cwd, flags);
  const setup = setupFor(invocation);
  addGuards(draft, requested, setup);
  const added = storeIn(draft).guards.filter((guard) => requested.some((other) => isSameSubject(other, guard)));
  return offerHooks(invocation, draft, setup, {
    title: 'guard add',
    write: flags.write,
    summary: guardLines(
      added.map((guard) => listedGuard(draft.workspace, guard)),
      invocation.paint,
    ),
    nothingToDo: 'That is in place already.',
  });
}
