import type { InstructionFile } from '../../agents/instruction-files.js';
import { CONFIG_FILE } from '../../config/load.js';
import { describeTeam } from '../../config/team-report.js';
import { referencesOf } from '../../references/extract.js';
import { historyNoteOf } from '../../references/history-note.js';
import type { CheckResult, Finding, Severity } from '../../rules/finding.js';
import { RULE_IDS } from '../../rules/list.js';
import { groupBy } from '../../text/collections.js';
import type { Paint } from '../../text/paint.js';
import { printableLine } from '../../text/printable.js';
import { counted, formatNumber, listed } from '../../text/words.js';
import { BASELINE_FILE } from './baseline.js';
import { findingLines, placeOf } from './report-finding.js';
import { fold, unfolded } from './report-fold.js';
import { toCheckResult, type Verdict } from './verdict.js';

export interface CheckView {
  paint: Paint;
  /** Every finding in full, hints too. */
  all?: boolean | undefined;
  since?: string | undefined;
  within?: string | undefined;
}

const SEVERITIES: readonly Severity[] = ['error', 'warning', 'hint'];
const MOST_PLACES_LISTED = 2;

export function bySeverity(findings: readonly Finding[]): Finding[] {
  return findings.toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
}

export function checkText(verdict: Verdict, view: CheckView): string {
  const { paint, all, within } = view;
  const { workspace, team } = verdict.project;
  const result = toCheckResult(verdict);
  if (verdict.project.files.length === 0 && result.findings.length === 0) {
    return `No instructions for coding agents in ${printableLine(workspace.root)}.\nTo draft an AGENTS.md, run: agentbrief init`;
  }
  const findings = bySeverity(result.findings);
  const sections = all ? unfolded(findings) : fold(findings.filter(({ severity }) => severity !== 'hint'));
  const blocks = sections.flatMap(({ shown, rest }) => [
    ...shown.map(([first, ...alike]) => [
      ...findingLines(first, workspace, paint),
      ...(alike.length > 0 ? [`  and ${formatNumber(alike.length)} like it: ${placesOf(alike)}`] : []),
    ]),
    rest[0] ? [`${counted(rest.length, `more ${rest[0].rule} ${rest[0].severity}`)}: ${placesOf(rest)}`] : [],
  ]);
  const scope = within ? ` for ${printableLine(within)}` : '';
  const head = [`${answerOf(result, view)} in ${counted(result.summary.files, 'instruction file')}${scope}`];
  const isComplete = sections.flatMap(({ shown }) => shown).length === findings.length;
  const foot = [
    all ? undefined : hintsLine(findings),
    suppressedLine(result, view),
    outdatedLine(verdict),
    historyLine(verdict),
    ...nextSteps(findings, isComplete),
  ].flatMap((line) => (line ? [paint.dim(line)] : []));
  return [[...head, paint.dim(describeTeam(team))], ...blocks, foot]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

function answerOf({ summary: { errors, warnings } }: CheckResult, { paint, since }: CheckView): string {
  const period = since === undefined ? '' : ` since ${printableLine(since)}`;
  const fresh = since === undefined ? '' : 'new ';
  if (errors + warnings === 0) return `${paint.green(`✓ No ${fresh}errors or warnings`)}${period}`;
  const counts = [
    errors > 0 ? counted(errors, `${fresh}error`) : [],
    warnings > 0 ? counted(warnings, `${fresh}warning`) : [],
  ];
  return `${errors > 0 ? paint.red(`✗ ${listed(counts.flat())}`) : paint.yellow(`! ${counts.flat()}`)}${period}`;
}

function placesOf(findings: readonly Finding[]): string {
  return findings.length > MOST_PLACES_LISTED + 1
    ? `${findings.slice(0, MOST_PLACES_LISTED).map(placeOf).join(', ')}, …`
    : findings.map(placeOf).join(', ');
}

function hintsLine(findings: readonly Finding[]): string | undefined {
  const hints = findings.filter(({ severity }) => severity === 'hint');
  const counts = [...groupBy(hints, ({ rule }) => rule)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([rule, { length }]) => (length > 1 ? `${rule} ×${formatNumber(length)}` : rule));
  return hints.length > 0 ? `${counted(hints.length, 'hint')}: ${counts.join(', ')}` : undefined;
}

function suppressedLine({ suppressed }: CheckResult, { since = '' }: CheckView): string | undefined {
  const causes: [number, string][] = [
    [suppressed.bySince, `older than ${printableLine(since)}`],
    [suppressed.byBaseline, `accepted in ${BASELINE_FILE}`],
    [suppressed.byComment, 'silenced by comment'],
    [suppressed.byConfig, `ignored by ${CONFIG_FILE}`],
  ];
  const parts = causes.filter(([count]) => count > 0).map(([count, cause]) => `${formatNumber(count)} ${cause}`);
  return parts.length > 0 ? `Left out: ${parts.join(', ')}` : undefined;
}

/** Only where there is something that history could tell about. */
export function historyLine({ project: { workspace, files, config } }: Verdict): string | undefined {
  const isWanted = RULE_IDS.some((id) => id.startsWith('stale-') && config.rules?.[id] !== 'off');
  const hasReferences = ({ document }: InstructionFile): boolean =>
    Object.values(referencesOf(document)).some(({ length }) => length > 0);
  return isWanted && files.some(hasReferences) ? historyNoteOf(workspace) : undefined;
}

function outdatedLine({ outdatedInBaseline: count }: Verdict): string | undefined {
  if (count === 0) return undefined;
  return `${counted(count, 'finding of the baseline is', 'findings of the baseline are')} gone; --update-baseline drops ${count === 1 ? 'it' : 'them'}`;
}

function nextSteps(findings: readonly Finding[], isComplete: boolean): string[] {
  const fixable = findings.filter((finding) => finding.fixable).length;
  const suggested = findings.filter((finding) => !finding.fixable && finding.fixes.length > 0).length;
  const steps = [
    fixable > 0 ? `${formatNumber(fixable)} fixable with --fix` : [],
    suggested > 0 ? `--fix at a terminal offers ${counted(suggested, 'suggestion')}` : [],
    isComplete ? [] : '--all shows every finding',
    findings[0] ? `"agentbrief explain ${findings[0].rule}" tells more about a rule` : [],
  ].flat();
  return steps.length > 0 ? [steps.join(' · ')] : [];
}
