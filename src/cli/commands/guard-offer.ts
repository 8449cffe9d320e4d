// What the guard commands that change files have in common.
import { readFileSync } from 'node:fs';
import { AGENT_IDS } from '../../agents/ids.js';
import type { Draft } from '../../edit/draft.js';
import { coverageOf } from '../../features/guard/coverage.js';
import { type Setup, storeIn } from '../../features/guard/plan.js';
import { coverageLines, LIMITS } from '../../features/guard/report.js';
import { openMachine } from '../../workspace/open.js';
import type { ExitCode, Invocation } from '../invocation.js';
import { type Offer, offerPlan } from '../offer-plan.js';

/** A guard must hold whichever agent a teammate brings, so by default it is for all. */
export function setupFor({ agents }: Invocation): Setup {
  return { agents: agents ?? AGENT_IDS, script: readFileSync(new URL('hook.cjs', import.meta.url), 'utf8') };
}

/** Offers a draft that installs hooks, with where they would hold. */
export function offerHooks(invocation: Invocation, draft: Draft, { agents }: Setup, offer: Offer): Promise<ExitCode> {
  const store = storeIn(draft);
  const machine = openMachine(draft.base.root, invocation.user).withEdits(draft.edits);
  const coverage = agents.map((agent) => coverageOf(machine, store, agent, machine.relative(invocation.cwd)));
  return offerPlan(invocation, draft, {
    ...offer,
    notes: [...coverageLines(coverage, invocation.paint), '', LIMITS],
    json: { guards: store.guards, coverage, ...offer.json },
  });
}
