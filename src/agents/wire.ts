// How to run a real agent against a mock model server.
import type { Fields } from '../document/data.js';
import { childOf } from '../workspace/paths.js';
import type { User } from '../workspace/workspace.js';

export type ProtocolId = 'anthropic' | 'chat' | 'google' | 'responses';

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
  /** Trust the project and run its hooks, and nothing more. For a copy whose only hook is our own. */
  runsHooks?: boolean | undefined;
  willCompact: boolean;
  model?: string | undefined;
  /** The installed release, if known. */
  release?: string | undefined;
}

export interface WireLaunch {
  args: string[];
  env: Record<string, string>;
  /** What can only be set in JSON files of the throw-away home. Each key is a path with dots. */
  settings?: { file: string; values: Fields }[];
}

export type Compaction =
  /** A prompt that the user types. */
  | { prompt: string }
  /** A tool call without effect, on a reply that reports a full context window. */
  | { inputTokens: number; idleCall(offered: readonly string[]): ToolCall };

/** Where an agent may look for its own files. */
export interface Surroundings {
  /** From the top of the file system down to the start folder, and to each file read. */
  folders: readonly string[];
  user: User;
  /** The checkout that the repository's root belongs to. */
  checkout: string;
  /** The paths in a folder. */
  list(folder: string): string[];
  /** Where a path lies in the copy. */
  inCopy(path: string): string;
}

/** What a throw-away copy needs to know of an agent. Paths are absolute, and need not exist. */
export interface Footprint {
  userFolders: string[];
  /** Copied with nothing but the `keys`. */
  settings: string[];
  /** The settings that decide what loads, as paths with dots. "*" is any key. */
  keys: string[];
  /** Files and folders from which the agent starts programs. */
  runnable: string[];
  /** Files whose place depends on the repository's path, each with its place in the copy. */
  moved?: [from: string, to: string][];
  /** A file for an empty home, with the text that makes the agent trust the copy. */
  trust?: [path: string, text: string];
}

export interface Wire {
  command: string;
  npmPackage: string;
  protocol: ProtocolId;
  launch(setup: WireSetup): WireLaunch;
  /** `offered` names the tools in the request, which depend on the model's name. */
  toolCall(action: Action, offered: readonly string[]): ToolCall;
  compaction?: Compaction;
  /** The variables that decide what loads. */
  variables: Record<string, 'switch' | 'path' | 'paths'>;
  /** A variable that names where it unpacks itself, which is worth passing on. */
  cacheVariable?: string;
  /** A sentence about an installed release that the model does not describe at all. */
  noteOnRelease?(release: string): string | undefined;
  footprint(surroundings: Surroundings): Footprint;
  /** Whether "@/a/b.md" imports a file, so that a copy must point it at its own. */
  takesAbsoluteImports?: boolean;
  /** Settings that it may take from any folder above the start folder, and so from outside a copy. */
  readsAbove?: string[];
  /** A piece of a request without the agent's escapes, and without what only looks like an instruction file. */
  unwrap?(text: string, role: string): string;
  /** Whether its first request may be one for a title or the like. */
  mayOpenWithSideJob?: boolean;
  /** For an agent that takes its prompts on stdin, one line each. */
  dialogue?: { lineFor(prompt: string): string; endsTurn(outputLine: string): boolean };
}

export const DUMMY_KEY = 'agentbrief-dummy-key';
export const PROMPT = 'Hello from agentbrief.';

/** Each of the names in each of the folders. */
export function eachIn(folders: readonly string[], ...names: string[]): string[] {
  return folders.flatMap((folder) => names.map((name) => childOf(folder, name)));
}

/** An edit in the format of the `apply_patch` tool, which agents offer to OpenAI's models. */
export function patchFor(action: Extract<Action, { write: string } | { edit: string }>): string {
  const marked = (mark: string, text: string): string => text.replace(/\n$/, '').replace(/^/gm, mark);
  const change =
    'write' in action
      ? `*** Add File: ${action.write}\n${marked('+', action.content)}`
      : `*** Update File: ${action.edit}\n@@\n${marked('-', action.from)}\n${marked('+', action.to)}`;
  return `*** Begin Patch\n${change}\n*** End Patch\n`;
}
