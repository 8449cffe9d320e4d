import { outsetOf, planInit } from '../../features/init/plan.js';
import { initNotes, initSummary } from '../../features/init/report.js';
import type { Answers } from '../../features/init/sections.js';
import type { ExitCode, Invocation } from '../invocation.js';
import { offerPlan, openDraft } from '../offer-plan.js';

interface Flags {
  write?: boolean;
  questions: boolean;
  purpose?: string;
  not?: string;
  data?: string;
  dependencies?: string;
  pitfall?: string[];
}

export async function run(invocation: Invocation, _args: [], flags: Flags): Promise<ExitCode> {
  const draft = openDraft(invocation);
  const outset = outsetOf(draft);
  const { purpose, not: scope, data, dependencies, pitfall: pitfalls } = flags;
  const given: Answers = { purpose, scope, data, dependencies, pitfalls };
  const isAsked = invocation.isInteractive && flags.questions;
  const choices = isAsked ? await (await import('./init-questions.js')).ask(outset, given) : { answers: given };
  if (!choices) {
    invocation.tell('Nothing was written.');
    return 0;
  }
  const result = planInit(draft, outset, { ...choices, agents: invocation.agents });
  const { added, unanswered, commands, bridged, findings } = result;
  return offerPlan(invocation, draft, {
    title: 'init',
    write: flags.write,
    summary: initSummary(result),
    notes: initNotes(result, isAsked),
    nothingToDo: 'There is nothing to add to AGENTS.md.',
    json: { added, unanswered, commands, bridged, findings },
  });
}
