import type { Trace } from '../../agents/model.js';
import type { Wire } from '../../agents/wire.js';
import { type Candidate, compare, type Outcome } from './compare.js';
import { compareListings } from './listings.js';
import type { ModelRequest } from './mock-server.js';
import type { Part } from './protocols/protocol.js';
import type { Step } from './script.js';

export type Phase = 'start' | 'onTouch' | 'afterCompact';

export interface PhaseOutcome extends Outcome {
  phase: Phase;
  /** The prediction leaves this file open, so whatever happened to it agrees. */
  isUncertain?: boolean;
}

export interface Evidence {
  wire: Wire;
  /** Of a session that played `stepsOf` to the end. */
  turns: readonly ModelRequest[];
  predicted: Trace;
  candidates: readonly Candidate[];
  /** The skills, subagents and prompt files that were held out to the agent. */
  offers?: readonly Candidate[];
}

export function phasesOf(wire: Wire, reads: readonly string[], afterCompact: boolean): Phase[] {
  const phases: Phase[] = ['start'];
  if (reads.length > 0) phases.push('onTouch');
  if (afterCompact && wire.compaction) phases.push('afterCompact');
  return phases;
}

export function stepsOf(phases: readonly Phase[], reads: readonly string[]): Step[] {
  const steps: Step[] = reads.map((read) => ({ read }));
  return phases.includes('afterCompact') ? [...steps, { compact: true }] : steps;
}

/** What the model was told in a phase: a whole request, or what the reads added to those before them. */
export function textOfPhase(
  phase: Phase,
  phases: readonly Phase[],
  { wire, turns }: Pick<Evidence, 'wire' | 'turns'>,
): string {
  const uncompacted = phases.includes('afterCompact') ? turns.slice(0, -1) : turns;
  const parts =
    phase === 'onTouch'
      ? uncompacted.slice(1).flatMap((turn, i) => addedParts(uncompacted[i]?.parts ?? [], turn.parts))
      : (turns.at(phase === 'start' ? 0 : -1)?.parts ?? []);
  return parts
    .flatMap(({ text, role }) => (role === 'assistant' ? [] : (wire.unwrap?.(text, role) ?? text)))
    .join('\n');
}

export function judgePhases(phases: readonly Phase[], evidence: Evidence): PhaseOutcome[] {
  const { wire, predicted, candidates } = evidence;
  const [first] = evidence.turns;
  const listings = first ? compareListings(first, predicted, evidence.offers ?? []) : [];
  const texts = phases.flatMap((phase) => {
    const loads = predicted[phase].map((load) => ({ ...load, text: wire.unwrap?.(load.text, 'system') ?? load.text }));
    const open = loads.filter(({ uncertain }) => uncertain);
    // Where it is open which of the files read return after a compaction, any of them may.
    if (phase === 'afterCompact' && open.length > 0) open.push(...predicted.onTouch);
    // Of two files with one text, either may get the blame.
    const isOpen = (path: string): boolean => {
      const bytes = candidates.find((candidate) => candidate.path === path)?.file.bytes;
      return open.some((load) => load.path === path || bytes?.equals(load.file.bytes));
    };
    return compare(textOfPhase(phase, phases, evidence), loads, candidates).map((outcome) =>
      !outcome.agrees && isOpen(outcome.path)
        ? { ...outcome, phase, agrees: true, isUncertain: true }
        : { ...outcome, phase },
    );
  });
  return [...texts, ...listings.map((outcome): PhaseOutcome => ({ ...outcome, phase: 'start' }))];
}

function addedParts(before: readonly Part[], after: readonly Part[]): Part[] {
  // The files that a pattern finds may come in another order with each request, which adds nothing.
  const keyOf = ({ text }: Part): string => text.split('\n').sort().join('\n');
  const unmatched = before.map(keyOf);
  return after.filter((part) => {
    const index = unmatched.indexOf(keyOf(part));
    if (index >= 0) unmatched.splice(index, 1);
    return index < 0;
  });
}
