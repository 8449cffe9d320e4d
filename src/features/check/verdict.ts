import { isIgnoredBy } from '../../config/load.js';
import type { CheckResult, Severity, Suppressed } from '../../rules/finding.js';
import type { Project } from '../../rules/project.js';
import { type RuleReport, runRules } from '../../session/run.js';
import { oncePer, unique } from '../../text/collections.js';
import type { Workspace } from '../../workspace/workspace.js';
import { baselineOf } from './baseline.js';
import { compareWithKnown, toKnown } from './known.js';
import { scopeOf } from './scope.js';
import { isSilenced, misspeltSilencers } from './silence.js';
import { projectBefore } from './since.js';
import { toFinding } from './to-finding.js';

export interface CheckOptions {
  /** A folder or file, from the root: report only what matters there. */
  within?: string | undefined;
  /** A git ref: report only what has come since. */
  since?: string | undefined;
  /** False reports what the baseline accepts too. */
  baseline?: boolean | undefined;
}

/** What is left of the rules' reports once the repository and the options have had their say. */
export interface Verdict {
  project: Project;
  reports: RuleReport[];
  /** How many instruction files were in scope. */
  files: number;
  suppressed: Suppressed;
  /** How many entries of the baseline match nothing any more. */
  outdatedInBaseline: number;
  /** About silencing comments that do not work. */
  notices: string[];
}

const commentsOn = oncePer((workspace: Workspace) =>
  oncePer((report: RuleReport) => ({
    isSilenced: isSilenced(workspace, report),
    notices: misspeltSilencers(workspace, report),
  })),
);

const findingsIn = oncePer((workspace: Workspace) => oncePer((report: RuleReport) => toFinding(workspace, report)));

/** The final findings, with the config, silencing comments and the baseline applied. */
export function checkProject(project: Project, options: CheckOptions = {}): CheckResult {
  return toCheckResult(verdictOf(project, options));
}

export function verdictOf(project: Project, { within = '', since, baseline = true }: CheckOptions = {}): Verdict {
  const { workspace, config } = project;
  // These two can fail on bad input, which is better said before the work than after it.
  const accepted = baseline ? baselineOf(workspace) : [];
  const before = since === undefined ? undefined : projectBefore(project, since);

  const all = runRules(project);
  const unignored = all.filter(({ file }) => !isIgnoredBy(config, file));
  const unsilenced = unignored.filter((report) => !commentsOn(workspace)(report).isSilenced);
  const { fresh: unaccepted, gone } = compareWithKnown(workspace, unsilenced, accepted);
  const brought = before ? broughtSince(before, project, unsilenced) : undefined;
  const left = unaccepted.filter((report) => brought?.has(report) ?? true);

  // The scope comes last: a finding is matched with an older one wherever either stands.
  const isInScope = within === '' ? (): boolean => true : scopeOf(project, within);
  const inScope = (reports: RuleReport[]): RuleReport[] => reports.filter(({ file }) => isInScope(file));
  const dropped = (from: RuleReport[], to: RuleReport[]): number => inScope(from).length - inScope(to).length;
  return {
    project,
    reports: inScope(left),
    files: project.files.filter(({ path }) => isInScope(path) && !isIgnoredBy(config, path)).length,
    suppressed: {
      byConfig: dropped(all, unignored),
      byComment: dropped(unignored, unsilenced),
      byBaseline: dropped(unsilenced, unaccepted),
      bySince: dropped(unaccepted, left),
    },
    // With fewer agents than the baseline was made for, entries go unmatched that still hold.
    outdatedInBaseline: project.team.pickedBy === 'request' ? 0 : gone.length,
    notices: unique(inScope(left).flatMap((report) => commentsOn(workspace)(report).notices)),
  };
}

export function toCheckResult({ project, reports, files, suppressed }: Verdict): CheckResult {
  const findings = reports.map(findingsIn(project.workspace));
  const count = (severity: Severity): number => findings.filter((finding) => finding.severity === severity).length;
  const summary = { files, errors: count('error'), warnings: count('warning'), hints: count('hint') };
  return { schemaVersion: 1, agents: project.team.agents, findings, summary, suppressed };
}

// Hints are compared apart, so that one that has become an error counts as new.
function broughtSince(before: Project, { workspace }: Project, reports: readonly RuleReport[]): Set<RuleReport> {
  const earlier = verdictOf(before, { baseline: false }).reports;
  return new Set(
    [true, false].flatMap((wantsHints) => {
      const isWanted = ({ severity }: RuleReport): boolean => (severity === 'hint') === wantsHints;
      const known = earlier.filter(isWanted).map((report) => toKnown(before.workspace, report));
      return compareWithKnown(workspace, reports.filter(isWanted), known).fresh;
    }),
  );
}
