import { listedGuard } from '../../features/guard/listing.js';
import { addGuards, storeIn } from '../../features/guard/plan.js';
import { addCommandOf, guardLines, suggestionLines } from '../../features/guard/report.js';
import { suggestGuards } from '../../features/guard/suggestions.js';
import { counted } from '../../text/words.js';
import type { ExitCode, Invocation } from '../invocation.js';
import { openDraft } from '../offer-plan.js';
import { offerHooks } from './guard-offer.js';

export async function run(invocation: Invocation, _args: [], { write }: { write?: boolean }): Promise<ExitCode> {
  const { paint } = invocation;
  const draft = openDraft(invocation);
  const { guards } = storeIn(draft);
  const found = suggestGuards(draft.base, guards);
  const suggestions = found.map(({ kind, guard, evidence, conflict }) => ({
    kind,
    ...guard,
    evidence,
    conflict,
    run: addCommandOf(guard),
  }));
  const added = found.flatMap(({ guard, conflict }) => (conflict ? [] : guard));
  if (write && added.length > 0) {
    addGuards(draft, added);
    const summary = guardLines(
      added.map((guard) => listedGuard(draft.workspace, guard)),
      paint,
    );
    return offerHooks(invocation, draft, { title: 'guard', write, summary, json: { suggestions } });
  }
  if (invocation.format === 'json') {
    invocation.printJson({ suggestions, guards });
    return 0;
  }
  const next =
    found.length > 0
      ? `Run one of these at the repository's root, or add them all with "agentbrief guard --write".`
      : 'Nothing to suggest. Add a guard of your own with "agentbrief guard add --path GLOB" or --command "WORDS".';
  const inPlace = guards.length > 0 ? [`${counted(guards.length, 'guard')} in place: "agentbrief guard list".`] : [];
  invocation.print([...suggestionLines(found, paint), next, ...inPlace].join('\n'));
  return 0;
}
