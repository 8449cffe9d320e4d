// An agent is a pure function from a workspace, a start folder and the files read, to a trace. Paths are absolute.
import type { Replacement } from '../text/lines.js';
import type { SourceFile } from '../workspace/source.js';
import type { Workspace } from '../workspace/workspace.js';
import type { AgentId } from './ids.js';

export type LoadReason =
  | 'managed'
  | 'user'
  | 'memory'
  | 'extension'
  | 'settings'
  | 'project'
  | 'nested'
  | 'rule'
  | 'scoped-rule'
  | 'import'
  | 'resource'
  | 'listed'
  | 'manual'
  | 'skill'
  | 'subagent';

/** A piece of text that reaches the model. */
export interface Load {
  /** As the agent names it, which may be a link. */
  path: string;
  file: SourceFile;
  reason: LoadReason;
  /** Exactly what the model gets of this file, without the agent's wrapper. */
  text: string;
  /** The file that imported it. */
  via?: string | undefined;
  /** It comes from the hook of `bridge --hooks`, and not from the agent itself. */
  isFromHook?: boolean | undefined;
  /** A later piece of a file that an import interrupted. */
  isContinuation?: boolean | undefined;
  truncated?: Cut | undefined;
  /** Why the sources leave this open. */
  uncertain?: string | undefined;
  /** For a file that stands ready: what every session is told of it. */
  listing?: Listing | undefined;
}

/** An entry in an agent's list of skills or subagents. */
export interface Listing {
  name: string;
  /** "" where only the name is sent. */
  description: string;
  /** With the agent's wrapper. */
  text: string;
  /** The limit that has shortened the description, or left it out. */
  cut?: { message: string; help: string; isCertain: boolean } | undefined;
}

export interface Cut {
  keptBytes: number;
  /** The size at which it would arrive whole, where that is more than is kept. */
  fittingBytes?: number;
  /** The first line that does not arrive whole. */
  line: number;
  /** Which limit it meets, with the sums. */
  message: string;
  help: string;
}

export type SkipReason =
  /** Another file, `by`, takes its place or turns it off. */
  | 'shadowed'
  /** The same file or text has arrived as `by`. */
  | 'duplicate'
  | 'over-budget'
  | 'too-large'
  | 'empty'
  | 'broken-link'
  | 'unreadable'
  /** A setting or variable leaves it out on purpose. */
  | 'excluded'
  | 'untrusted'
  /** An import or link that leads out of what the agent allows from this start folder. */
  | 'external'
  | 'import-failed'
  | 'front-matter'
  /** A rule whose patterns match none of the files read. */
  | 'no-match'
  /** The agent refuses to read the file that would bring it. */
  | 'read-refused'
  /** It would load from another start folder, or after a read in its folder. */
  | 'other-folder'
  | 'wrong-name'
  | 'wrong-place'
  /** The agent does not read files of this kind. */
  | 'not-read';

/** A near miss. */
export interface Skip {
  path: string;
  reason: SkipReason;
  /** A lower-case clause that follows the agent's name or the file's, as in "AGENTS.override.md takes its place". */
  message: string;
  help?: string | undefined;
  /** The file that causes it. */
  by?: string | undefined;
  /** For a skill or subagent that is refused: where the fault lies in its decoded text, and whether it stops the agent. */
  at?: { offset: number; fix?: Replacement | undefined; halts?: string | undefined } | undefined;
}

/** Something wrong in a file, noticed by the model that read it. */
export interface Fault {
  rule: 'bad-settings' | 'bad-front-matter' | 'broken-import' | 'accidental-import';
  severity: 'error' | 'warning' | 'hint';
  file: SourceFile;
  /** Into the file's decoded text, like the fix. */
  offset: number;
  message: string;
  help: string;
  /** Only where the fix is certain. */
  fix?: Replacement | undefined;
}

/** A rule that waits for a read of a matching file. */
export interface ScopedRule {
  path: string;
  file: SourceFile;
  /** As written, each with its own test, so that a dead one can be named. Negations are left out. */
  patterns: { text: string; matches(path: string): boolean }[];
  matches(path: string): boolean;
  isFromHook?: boolean | undefined;
}

/** What a model writes down besides the text that it loads. */
export interface Remarks {
  onRequest: Load[];
  skipped: Skip[];
  faults: Fault[];
  scoped: ScopedRule[];
  /** Settings that stop the agent from starting. The rest of the trace tells what it loads once they are fixed. */
  halt?: Skip | undefined;
  /** Whether the hook of `bridge --hooks` runs in this session, once the user has approved it. */
  hasHook?: boolean | undefined;
  /** For an agent whose start files share a byte budget. */
  budget?: { limit: number; used: number; files: { path: string; bytes: number }[]; howToRaise: string } | undefined;
}

export function noRemarks(): Remarks {
  return { onRequest: [], skipped: [], faults: [], scoped: [] };
}

export interface Launch {
  workspace: Workspace;
  /** Real, and inside the workspace's root. */
  startFolder: string;
  /** For an agent that has custom agents, the one that the session runs as. */
  customAgent?: string | undefined;
  /** A model that searches the tree below the start folder may leave out the files that this denies. */
  covers?: ((path: string) => boolean) | undefined;
}

export interface Session {
  start: Load[];
  /** What reading this file adds. The file is taken to exist. */
  read(path: string): Load[];
  /** All that is in context after a compaction, given the reads so far. */
  compact(): Load[];
}

export interface Trace extends Remarks {
  agent: AgentId;
  startFolder: string;
  start: Load[];
  onTouch: Load[];
  afterCompact: Load[];
}
