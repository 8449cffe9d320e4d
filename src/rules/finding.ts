import type { AgentId } from '../agents/ids.js';

/** An error is provable, a warning is very likely, and a hint is advice that never fails a run. */
export type Severity = 'error' | 'warning' | 'hint';

export interface Finding {
  rule: string;
  severity: Severity;
  /** From the repository root. */
  file: string;
  line: number;
  column: number;
  endLine: number;
  /** Just past the last character. */
  endColumn: number;
  message: string;
  /** How to fix it. */
  help: string;
  agents: AgentId[];
  /** Whether `check --fix` can fix it. */
  fixable: boolean;
  /** The best one first. */
  fixes: Fix[];
}

export interface Fix {
  title: string;
  /** Whether `check --fix` writes it without asking. Otherwise it is a suggestion. */
  certain: boolean;
  /** Changes to the finding's file, which do not overlap. */
  edits: TextEdit[];
}

export interface TextEdit {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  text: string;
}

export interface Summary {
  files: number;
  errors: number;
  warnings: number;
  hints: number;
}

/** How many findings are left out, by what. */
export interface Suppressed {
  /** `ignore` in agentbrief.json. */
  byConfig: number;
  byComment: number;
  byBaseline: number;
  /** They are older than the ref of `--since`. */
  bySince: number;
}

export interface CheckResult {
  schemaVersion: 1;
  /** The agents that the repository was judged for. */
  agents: AgentId[];
  findings: Finding[];
  summary: Summary;
  suppressed: Suppressed;
}
