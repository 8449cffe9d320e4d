import { type AgentChanges, compareDeliveries } from '../agents/delivery-changes.js';
import { pickTeam, type Team } from '../config/team.js';
import { describeTeam } from '../config/team-report.js';
import { Draft } from '../edit/draft.js';
import { diffLines, editsJson } from '../edit/report-diff.js';
import { describeEdits, describeFiles, effectLines, effectsJson } from '../edit/report-effects.js';
import { applyPlan } from '../edit/writer/apply.js';
import { recoverInterrupted } from '../edit/writer/undo.js';
import { printableLine } from '../text/printable.js';
import { counted } from '../text/words.js';
import { openRepository, repositoryRootOf } from '../workspace/open.js';
import type { ExitCode, Invocation } from './invocation.js';

export interface Offer {
  /** Names the step for `undo`, as in "guard add". */
  title: string;
  /** From --write. */
  write?: boolean | undefined;
  /** By default, the team of the repository as it would be. */
  team?: Team | undefined;
  /** What the change does, in a few lines above the agents' gains and the diff. */
  summary?: readonly string[] | undefined;
  /** For what the planner knows and no agent's model shows. */
  amendEffects?: ((effects: AgentChanges[]) => AgentChanges[]) | undefined;
  /** Lines below the diff: what is left, or what the user must still do. */
  notes?: readonly string[] | undefined;
  /** Said when the draft changes nothing. */
  nothingToDo?: string | undefined;
  /** Further fields of the JSON document. */
  json?: object | undefined;
}

/** An empty draft of the repository around a folder. A write that was killed there is taken back first. */
export function openDraft(invocation: Invocation, folder: string = invocation.cwd): Draft {
  const recovered = recoverInterrupted(repositoryRootOf(folder));
  if (recovered) invocation.tell(`Took back "${printableLine(recovered.title)}", which was interrupted.`);
  return new Draft(openRepository(folder));
}

/** Shows what a draft changes, what each agent gains and loses, and the diff, and writes it after --write or a yes. */
export async function offerPlan(invocation: Invocation, draft: Draft, offer: Offer): Promise<ExitCode> {
  const { base, workspace, edits } = draft;
  const { paint } = invocation;
  const team = offer.team ?? pickTeam(workspace, invocation.agents);
  const compared = edits.length > 0 ? team.agents.map((agent) => compareDeliveries(base, workspace, agent)) : [];
  const effects = offer.amendEffects?.(compared) ?? compared;
  const ignored = edits
    .filter(({ path, after }) => after.kind !== 'absent' && !base.index.has(path) && workspace.isIgnored(path))
    .map(({ path }) => path);
  const write = (): void => applyPlan(base.root, { title: offer.title, edits });

  if (invocation.format === 'json') {
    if (offer.write) write();
    const written = Boolean(offer.write) && edits.length > 0;
    const shown = { agents: team.agents, edits: editsJson(edits), effects: effectsJson(effects), ignored };
    invocation.printJson({ written, ...shown, ...offer.json });
    return 0;
  }

  // Before any output, which a closed pipe could end, and which would mislead if the write were then refused.
  if (offer.write) write();
  const sections = [
    [edits.length > 0 ? paint.bold(describeEdits(edits)) : (offer.nothingToDo ?? 'Nothing to do.')],
    offer.summary ?? [],
    [...effectLines(effects, paint), ...(team.agents.length > 0 ? [paint.dim(describeTeam(team))] : [])],
    diffLines(edits, paint),
    ignored.length > 0 ? [`git ignores ${describeFiles(ignored)}, so teammates get that only after "git add -f".`] : [],
    offer.notes ?? [],
  ];
  invocation.print(sections.flatMap((lines) => (lines.length > 0 ? [lines.join('\n')] : [])).join('\n\n'));
  if (edits.length === 0) return 0;

  const files = counted(edits.length, 'file');
  const isConfirmed = !offer.write && invocation.isInteractive && (await confirm(`Change ${files}?`));
  if (isConfirmed) write();
  invocation.print(
    offer.write || isConfirmed
      ? `\nChanged ${files}. "agentbrief undo" takes it back.`
      : `\nNothing was written. Add --write to change ${files}.`,
  );
  return 0;
}

async function confirm(message: string): Promise<boolean> {
  const prompts = await import('@clack/prompts');
  return (await prompts.confirm({ message, initialValue: false })) === true;
}
