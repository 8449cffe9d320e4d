import type { AgentId } from '../agents/ids.js';
import type { RuleId } from '../config/rule-ids.js';
import type { Position, Replacement } from '../text/lines.js';
import type { Severity } from './finding.js';
import type { Project } from './project.js';

/** What a rule says. The runner adds the rule's id, applies the config, and merges reports that say the same. */
export interface Report extends Position {
  severity: Severity;
  /** The real file whose text is affected, from the repository root. */
  file: string;
  /** One lower-case clause that states the fault. */
  message: string;
  /** One lower-case clause that gives the mend. */
  help: string;
  agents: readonly AgentId[];
  /** A certain mend, as a span of the file's decoded text. */
  fix?: Replacement | undefined;
}

export interface Rule {
  id: RuleId;
  /** What it finds, in one sentence. */
  summary: string;
  check(project: Project): Iterable<Report>;
}

export const FILE_START: Position = { line: 1, column: 1 };

const WHOLE_FILE_RULES: readonly RuleId[] = [
  'truncated',
  'near-limit',
  'unreachable',
  'shadowed',
  'loaded-twice',
  'broken-symlink',
  'unreadable',
  'start-folder',
  'notes-not-wired',
  'too-long',
  'always-on-cost',
];

/** Whether a rule's findings are about a file as a whole, whichever line they happen to point at. */
export function isAboutWholeFile(rule: string): boolean {
  return WHOLE_FILE_RULES.some((id) => id === rule);
}
