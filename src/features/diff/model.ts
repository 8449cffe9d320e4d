// What `diff --format json` prints. Paths are from the repository root, which is ".". Token counts are estimates.
import type { Timing } from '../../agents/delivery.js';
import type { ChangeKind } from '../../agents/delivery-changes.js';
import type { AgentId } from '../../agents/ids.js';

export interface TextChange {
  kind: ChangeKind;
  path: string;
  /** False when the text stands in the file as it did, and only whether or when it arrives has changed. */
  edited: boolean;
  /** The first line affected. For text that was edited away, as the file was. */
  line: number;
  lines: number;
  tokens: number;
  /** When the text now arrives; for lost text, when it did. */
  timing: Timing;
  startFolders: string[];
  /** For a scoped rule that some files lose or gain. */
  files?: { count: number; examples: string[] } | undefined;
  /** For text that nobody edited: why it does not arrive now, or why it did not before. */
  cause?: string | undefined;
  mend?: string | undefined;
}

/** A sentence, table row or line of code that an edit has changed. */
export interface WordingChange {
  kind: 'removed' | 'weakened' | 'reworded' | 'added';
  /** Whether it forbids or discourages something, or did. */
  prohibition: boolean;
  /** For removed words, as the file was. */
  path: string;
  line: number;
  before?: string | undefined;
  after?: string | undefined;
  agents: AgentId[];
  /** Those that its file speaks for. */
  folders: string[];
  /** Of a scoped rule. */
  patterns?: string[] | undefined;
}

/** The tokens that a session starts with in a folder. */
export interface FolderCost {
  folder: string;
  before: number;
  after: number;
}

export interface AgentDiff {
  agent: AgentId;
  /** Only the start folders where the count has changed. */
  folders: FolderCost[];
  /** The same for the list of skills and subagents, which comes on top. */
  lists: FolderCost[];
  changes: TextChange[];
}
