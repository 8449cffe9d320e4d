// Carries out the repairs and moves that the comparison of the team's agents offers.

import { catalogOf } from '../../agents/catalog.js';
import type { AgentId } from '../../agents/ids.js';
import type { Draft } from '../../edit/draft.js';
import { copyMarkOf } from './copies/mark.js';
import type { Mismatch, Repair } from './parity/mismatch.js';
import { mismatchesOf, toolMismatchesOf } from './parity/mismatches.js';

export interface Repaired {
  mismatch: Mismatch;
  /** Those who get the text through the repair. */
  agents: AgentId[];
  isMove: boolean;
}

/** Renewing, copying and hiding a copy each take one, as each needs the models' word on the last. */
const MAX_ROUNDS = 8;

export function moveIntoAgentsFiles(
  draft: Draft,
  team: readonly AgentId[],
  mayMove: (mismatch: Mismatch) => boolean,
): Repaired[] {
  return mismatchesOf(draft.workspace, team).flatMap((mismatch) => {
    const isOurs =
      mismatch.kind === 'drifted' || (mismatch.kind === 'unshared' && mismatch.subject === 'always-on rule');
    return isOurs && mismatch.move && mayMove(mismatch) ? carryOut(draft, mismatch, mismatch.move, false, true) : [];
  });
}

export function repairMismatches(
  draft: Draft,
  team: readonly AgentId[],
  mayLink: boolean,
  isDue?: (mismatch: Mismatch) => boolean,
): Repaired[] {
  const done: Repaired[] = [];
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const made = (round === 0 ? mismatchesOf : toolMismatchesOf)(draft.workspace, team).flatMap((mismatch) =>
      mismatch.repair && isDue?.(mismatch) !== false ? carryOut(draft, mismatch, mismatch.repair, mayLink, false) : [],
    );
    if (made.length === 0) break;
    done.push(...made);
  }
  return done;
}

/** Brings the copies of these rules and skills in step, unless somebody has edited one. */
export function renewCopiesOf(draft: Draft, sources: readonly string[]): void {
  const { workspace } = draft;
  const isCopied = catalogOf(workspace).some(({ path }) => {
    const file = workspace.read(workspace.absolute(path));
    return file && sources.includes(copyMarkOf(file)?.source ?? '');
  });
  for (const one of isCopied ? toolMismatchesOf(workspace, []) : []) {
    if (one.kind === 'stale' && sources.includes(one.path) && one.edited.length === 0) one.repair?.apply(draft, false);
  }
}

function carryOut(draft: Draft, mismatch: Mismatch, repair: Repair, mayLink: boolean, isMove: boolean): Repaired {
  repair.apply(draft, mayLink);
  return { mismatch, agents: repair.agents, isMove };
}
