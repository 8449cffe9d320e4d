// How to run a real agent against a mock model server. Only `verify` and the tests load these files.
import type { Fields } from '../document/data.js';
import type { User } from '../workspace/workspace.js';

export type ProtocolId = 'anthropic' | 'chat' | 'gemini' | 'responses';

/** Something that the mock model asks an agent to do. Paths are absolute. */
export type Action =
  | { read: string }
  | { write: string; content: string }
  | { edit: string; from: string; to: string }
  | { shell: string };

/** A text as input stands for a free-form tool. */
export interface ToolCall {
  tool: string;
  input: Fields | string;
}

export interface WireSetup {
  /** The mock server, without a path. */
  url: string;
  /** The throw-away home, and the variables that the agent gets besides. */
  user: User;
  /** Trust the project, run its hooks and plugins, and allow edits and shell commands. */
  isLive: boolean;
  willCompact: boolean;
  model?: string | undefined;
}

export interface WireLaunch {
  args: string[];
  env: Record<string, string>;
  /** What can only be set in a JSON file of the throw-away home. Each key is a path with dots. */
  settings?: { file: string; values: Fields };
}

export type Compaction =
  /** A prompt that the user types. */
  | { prompt: string }
  /** A tool call without effect, on a reply that reports a full context window. */
  | { inputTokens: number; idleCall(offered: readonly string[]): ToolCall };

export interface Wire {
  command: string;
  npmPackage: string;
  protocol: ProtocolId;
  launch(setup: WireSetup): WireLaunch;
  /** `offered` names the tools in the request, which depend on the model's name. */
  toolCall(action: Action, offered: readonly string[]): ToolCall;
  compaction?: Compaction;
  /** For an agent that takes its prompts on stdin, one line each. */
  dialogue?: { lineFor(prompt: string): string; endsTurn(outputLine: string): boolean };
}

export const DUMMY_KEY = 'agentbrief-dummy-key';
export const PROMPT = 'Hello';

/** An edit in the format of the `apply_patch` tool, which agents offer to OpenAI's models. */
export function patchFor(action: Extract<Action, { write: string } | { edit: string }>): string {
  const marked = (mark: string, text: string): string => text.replace(/\n$/, '').replace(/^/gm, mark);
  const change =
    'write' in action
      ? `*** Add File: ${action.write}\n${marked('+', action.content)}`
      : `*** Update File: ${action.edit}\n@@\n${marked('-', action.from)}\n${marked('+', action.to)}`;
  return `*** Begin Patch\n${change}\n*** End Patch\n`;
}
