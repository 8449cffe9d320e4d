import type { RuleReport } from '../check/run.js';
import { groupBy } from '../text/collections.js';
import { AgentbriefError } from '../text/errors.js';
import { type Replacement, replaceSpans } from '../text/lines.js';
import type { Draft } from './draft.js';

type Fixable = RuleReport & { fix: Replacement };

export interface Fixes {
  mended: RuleReport[];
  /** Why a file with a certain mend is left as it is. */
  refusals: string[];
}

/** Puts the reports' certain mends into the draft. Each changes its own span and nothing else. */
export function planFixes(draft: Draft, reports: readonly RuleReport[]): Fixes {
  const fixes: Fixes = { mended: [], refusals: [] };
  const fixable = reports.filter((report): report is Fixable => report.fix !== undefined);
  for (const [file, ofFile] of groupBy(fixable, (report) => report.file)) {
    const { mended, replacements } = withoutOverlaps(ofFile);
    try {
      draft.writeText(file, replaceSpans(draft.readText(file) ?? '', replacements));
      fixes.mended.push(...mended);
    } catch (error) {
      if (!(error instanceof AgentbriefError)) throw error;
      fixes.refusals.push(error.message);
    }
  }
  return fixes;
}

// Two findings may share one mend. Of different mends that meet, the later one waits for the next run.
function withoutOverlaps(reports: readonly Fixable[]): { mended: Fixable[]; replacements: Replacement[] } {
  const replacements: Replacement[] = [];
  const mended = reports
    .toSorted((a, b) => a.fix.start - b.fix.start)
    .filter(({ fix }) => {
      const last = replacements.at(-1);
      if (last && (fix.start < last.end || fix.start === last.start)) {
        return fix.start === last.start && fix.end === last.end && fix.text === last.text;
      }
      replacements.push(fix);
      return true;
    });
  return { mended, replacements };
}
