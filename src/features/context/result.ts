import type { AgentId } from '../../agents/ids.js';

/** A piece of text that reaches the model. Paths are from the repository root, and absolute outside it. */
export interface Entry {
  path: string;
  /** Why it loads, such as "project", "nested", "import" or "scoped-rule". */
  reason: string;
  /** The file that imported or listed it. */
  via?: string;
  /** It comes from the hook of `bridge --hooks`. */
  hook?: true;
  bytes: number;
  /** An estimate. */
  tokens: number;
  /** A later piece of a file that an import interrupted. */
  continued?: true;
  /** `line` is the first that does not arrive whole. */
  truncated?: { keptBytes: number; line: number };
  /** Why the sources leave this open. */
  uncertain?: string;
  /** For a skill, subagent or command: its entry in the list that every session gets. `cut` names a limit that it met. */
  listing?: { tokens: number; cut?: string; text?: string };
  /** Exactly what the model gets of this file, with secrets masked. Present when asked for. */
  text?: string;
}

/** A near miss. */
export interface Skipped {
  path: string;
  /** Such as "shadowed", "other-folder" or "wrong-name". */
  reason: string;
  message: string;
  /** The fix, where there is one. */
  help?: string;
}

export interface AgentContext {
  agent: AgentId;
  /** Checked against the real program, or from its documentation alone. */
  basis: 'observed' | 'documented';
  /** The release that the model describes. */
  version: string;
  /** Where the hook of `bridge --hooks` is on: what each user must approve. */
  hook?: string;
  /** In the first request, in the agent's order, with repeats. */
  start: Entry[];
  /** Added by reading the files, in the order given. */
  onTouch: Entry[];
  /** All that is in context right after a compaction. */
  afterCompact: Entry[];
  /** Only listed or available by name: manual rules, skills, subagents and commands. */
  onRequest: Entry[];
  skipped: Skipped[];
}

export interface ContextResult {
  schemaVersion: 1;
  /** From the repository root, which is ".". */
  startFolder: string;
  agents: AgentContext[];
}
