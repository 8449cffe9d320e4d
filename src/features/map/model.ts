// The JSON of `map`. Paths are from the repository root, which is ".". Tokens are estimates.
import type { Timing } from '../../agents/delivery.js';
import type { FileKind } from '../../agents/descriptor.js';
import type { AgentId } from '../../agents/ids.js';

export interface CostMap {
  agents: MappedAgent[];
  /** Each folder before those inside it. */
  folders: MappedFolder[];
}

export interface MappedAgent {
  agent: AgentId;
  name: string;
  /** Checked against the real program, or from its documentation alone. */
  basis: 'observed' | 'documented';
  /** The release that the model describes. */
  version: string;
  /** Where the hook of `bridge --hooks` is on: what each user must approve. */
  hook?: string;
}

export interface MappedFolder {
  path: string;
  /** The nearest folder of the map above it. The root has none. */
  parent?: string;
  files: MappedFile[];
  /** One for each agent. */
  costs: StartCost[];
}

export interface MappedFile {
  path: string;
  /** `import` is a file that loads only because another file or a setting names it. */
  kind: FileKind | 'import';
  /** The real file, where this is a link. */
  linksTo?: string;
  bytes: number;
  tokens: number;
  /** The agents that can get it in a session that starts in its folder. `tokens` is what it adds to their start. */
  agents: { agent: AgentId; timing: Timing; tokens: number }[];
}

/** What an agent is told when it starts in a folder. */
export interface StartCost {
  agent: AgentId;
  tokens: number;
  /** Those of its list of skills and subagents, which come on top. */
  listTokens?: number;
  /** In bytes, for an agent whose files share a budget. */
  budget?: { limit: number; used: number };
  /** The files that a limit cuts short or drops. */
  cut: string[];
  /** The files that arrive more than once. */
  twice: string[];
  /** The files that it passes over for another reason, against what one would expect. */
  missed: string[];
}
