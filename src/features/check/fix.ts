import { isDeepStrictEqual } from 'node:util';
import type { Draft } from '../../edit/draft.js';
import type { RuleReport } from '../../session/run.js';
import { groupBy } from '../../text/collections.js';
import { AgentbriefError } from '../../text/errors.js';
import { type Replacement, replaceSpans } from '../../text/lines.js';

export interface Fixes {
  fixed: RuleReport[];
  /** Why a file with a certain fix is left as it is. */
  refusals: string[];
}

/** Puts the reports' certain fixes into the draft. Each changes its own span and nothing else. */
export function planFixes(draft: Draft, reports: readonly RuleReport[]): Fixes {
  const fixes: Fixes = { fixed: [], refusals: [] };
  const fixable = reports.filter(({ fixes }) => fixes?.some(({ isCertain }) => isCertain));
  for (const [file, ofFile] of groupBy(fixable, (report) => report.file)) {
    const { fixed, replacements } = withoutOverlaps(ofFile);
    try {
      draft.writeText(file, replaceSpans(draft.readText(file) ?? '', replacements));
      fixes.fixed.push(...fixed);
    } catch (error) {
      if (!(error instanceof AgentbriefError)) throw error;
      fixes.refusals.push(error.message);
    }
  }
  return fixes;
}

// Two findings may share one fix. Of different fixes that meet, the later one waits for the next run.
function withoutOverlaps(reports: readonly RuleReport[]): { fixed: RuleReport[]; replacements: Replacement[] } {
  const replacements: Replacement[] = [];
  const fixed = reports.filter(({ fixes }) => {
    const edits = fixes?.find(({ isCertain }) => isCertain)?.edits ?? [];
    const added = edits.filter((edit) => !replacements.some((taken) => isDeepStrictEqual(taken, edit)));
    if (added.some((edit) => replacements.some((taken) => meet(taken, edit)))) return false;
    replacements.push(...added);
    return true;
  });
  return { fixed, replacements };
}

function meet(a: Replacement, b: Replacement): boolean {
  return a.start === b.start || (a.start < b.end && b.start < a.end);
}
