// How a stale reference shows its proof and offers its fix.
import { keepsMeaning } from '../../references/meaning.js';
import type { Origin, Quote } from '../../references/origins.js';
import type { Placed } from '../../references/wording.js';
import type { Replacement } from '../../text/lines.js';
import type { Commit } from '../../workspace/history/history.js';
import type { ProposedFix } from '../rule.js';

/** "in commit 1a2b3c4 (2026-03-14)" */
export function inCommit(commit: Commit | undefined): string {
  return commit ? `in commit ${commit.id.slice(0, 7)} (${commit.date})` : 'in the uncommitted changes';
}

/** `origin` is the commit at which the reference is known to have been right. */
export function fixOf(
  { file, mention, origin }: Quote & { mention: Placed; origin?: Origin | undefined },
  edit: Replacement,
  { name, isProven }: { name: string; isProven: boolean },
): ProposedFix {
  const isCertain = isProven && keepsMeaning(file.document, mention, origin?.isSameLine === true);
  return { title: `change it to ${name}`, isCertain, edits: [edit] };
}
