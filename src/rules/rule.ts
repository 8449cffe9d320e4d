import type { AgentId } from '../agents/ids.js';
import type { InstructionFile } from '../agents/instruction-files.js';
import type { Position, Replacement } from '../text/lines.js';
import type { Severity } from './finding.js';
import type { Project } from './project.js';

/** One way to fix a finding, as changes to the decoded text of the finding's file. */
export interface ProposedFix {
  /** One lower-case clause, as in "change it to src/new.ts". */
  title: string;
  /** Whether it may be written without asking. At most one fix of a report is. */
  isCertain: boolean;
  edits: Replacement[];
}

/** What a rule says. The runner adds the rule's id, applies the config, and merges reports that say the same. */
export interface Report extends Position {
  /** Just past the last character. Default: the end of the line. */
  end?: Position | undefined;
  severity: Severity;
  /** The real file whose text is affected, from the repository root. */
  file: string;
  /** One lower-case clause that states the fault. */
  message: string;
  /** One lower-case clause that says how to fix it. */
  help: string;
  agents: readonly AgentId[];
  /** How many bytes are lost. Where a baseline accepts the finding, more than it recorded is a new one. */
  lostBytes?: number | undefined;
  /** The best one first. */
  fixes?: readonly ProposedFix[] | undefined;
}

interface RuleFacts {
  id: string;
  /** What it finds, in one sentence. */
  summary: string;
  /**
   * How a baseline and `--since` know a finding again. Default: by its message or its line. "line" is for messages
   * that never repeat what they found, and "file" for findings about a whole file, whichever line they point at.
   */
  knownBy?: 'line' | 'file';
  /** Whether it also reports on a copy that `bridge` keeps. Otherwise the finding in the source is the only one. */
  judgesCopies?: true;
}

/** Judges one instruction file. Reading `project.files` would make a session run it on all files after each edit. */
export interface FileRule extends RuleFacts {
  needs: 'file';
  /** Whether it is also given the text of the agents' settings, hooks and MCP files. */
  coversSettings?: boolean;
  check(file: InstructionFile, project: Project): Iterable<Report>;
}

/** A session runs it again after most edits, so it adds up what `perRegion` or `oncePer` has cached. */
export interface ProjectRule extends RuleFacts {
  needs: 'project';
  check(project: Project): Iterable<Report>;
}

export type Rule = FileRule | ProjectRule;

export const FILE_START: Position = { line: 1, column: 1 };
