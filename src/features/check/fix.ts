import { isDeepStrictEqual } from 'node:util';
import type { Draft } from '../../edit/draft.js';
import type { ProposedFix } from '../../rules/rule.js';
import type { RuleReport } from '../../session/run.js';
import { groupBy } from '../../text/collections.js';
import { AgentbriefError } from '../../text/errors.js';
import { Lines, type Replacement, replaceSpans, splitLines } from '../../text/lines.js';
import { maskSecrets } from '../../text/secrets.js';
import type { Workspace } from '../../workspace/workspace.js';
import { renewCopiesOf } from '../bridge/share.js';

export interface ChosenFix {
  report: RuleReport;
  fix: ProposedFix;
}

export interface Fixes {
  fixed: RuleReport[];
  /** Why a file with a chosen fix is left as it is. */
  refusals: string[];
}

export function certainFixesOf(reports: readonly RuleReport[]): ChosenFix[] {
  return reports.flatMap((report) => {
    const fix = report.fixes?.find(({ isCertain }) => isCertain);
    return fix ? { report, fix } : [];
  });
}

export function hasOnlySuggestions({ fixes = [] }: RuleReport): boolean {
  return fixes.length > 0 && !fixes.some(({ isCertain }) => isCertain);
}

/** The whole lines that a fix touches, with their secrets masked. */
export function linesChangedBy(
  workspace: Workspace,
  { report, fix }: ChosenFix,
): { before: string[]; after: string[] } {
  const text = workspace.read(workspace.absolute(report.file))?.decoded.text ?? '';
  const fixed = replaceSpans(text, fix.edits);
  const [start, end] = [
    Math.min(...fix.edits.map((edit) => edit.start)),
    Math.max(...fix.edits.map((edit) => edit.end)),
  ];
  const linesOf = (whole: string, last: number): string[] => {
    const lines = new Lines(whole);
    const from = lines.startOf(lines.positionAt(start).line);
    return splitLines(maskSecrets(whole.slice(from, lines.startOf(lines.positionAt(last).line + 1))).trimEnd());
  };
  return { before: linesOf(text, end), after: linesOf(fixed, end + fixed.length - text.length) };
}

/** Puts fixes into the draft. Each changes its own spans and nothing else. */
export function planFixes(draft: Draft, chosen: readonly ChosenFix[]): Fixes {
  const fixes: Fixes = { fixed: [], refusals: [] };
  for (const [file, ofFile] of groupBy(chosen, ({ report }) => report.file)) {
    const { fixed, replacements } = withoutOverlaps(ofFile);
    try {
      draft.writeText(file, replaceSpans(draft.readText(file) ?? '', replacements));
      fixes.fixed.push(...fixed);
    } catch (error) {
      if (!(error instanceof AgentbriefError)) throw error;
      fixes.refusals.push(error.message);
    }
  }
  renewCopiesOf(
    draft,
    fixes.fixed.map(({ file }) => file),
  );
  return fixes;
}

// Two findings may share one fix. Of different fixes that meet, the later one waits for the next run.
function withoutOverlaps(chosen: readonly ChosenFix[]): { fixed: RuleReport[]; replacements: Replacement[] } {
  const replacements: Replacement[] = [];
  const fitting = chosen.filter(({ fix }) => {
    const added = fix.edits.filter((edit) => !replacements.some((taken) => isDeepStrictEqual(taken, edit)));
    if (added.some((edit) => replacements.some((taken) => meet(taken, edit)))) return false;
    replacements.push(...added);
    return true;
  });
  return { fixed: fitting.map(({ report }) => report), replacements };
}

function meet(a: Replacement, b: Replacement): boolean {
  return a.start === b.start || (a.start < b.end && b.start < a.end);
}
