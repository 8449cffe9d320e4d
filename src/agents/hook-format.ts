// The part of an agent's descriptor that is about hooks. It goes into the hook's script, so it imports no loading model.
import type { Fields } from '../document/data.js';
import type { JsonDialect } from '../document/json.js';
import type { Tool } from './hook-tools.js';
import type { AgentId } from './ids.js';

export const HOOK_TIMEOUT_SECONDS = 20;
/** From the repository root. Its one argument is the agent's id. */
export const HOOK_SCRIPT = '.agentbrief/guard.cjs';
/** Stands in for it without Node, and refuses with this exit code. */
export const FALLBACK_SCRIPT = '.agentbrief/guard.sh';
export const FALLBACK_REFUSES = 9;
/** Follows the agent's id, with the start folder behind it, to make the script deliver instructions. */
export const DELIVER_FLAG = '--deliver';
/** The part of the script that parses the rules' front matter, loaded on demand. */
export const RULES_SCRIPT = '.agentbrief/rules.cjs';
export const RESUME_ARGUMENTS = 'resume --hook';
export const CHECK_ARGUMENTS = 'check --hook';

/**
 * A repository gets one entry for each of these events, whichever features use it.
 * `marker` is the part of the entry's command that stays the same in every release.
 */
export const HOOK_EVENTS = {
  'before-tool': { label: 'agentbrief-guard', marker: HOOK_SCRIPT },
  // Apart from the guard's entry, so that turning it on or off voids nobody's approval of the guards.
  'after-tool': { label: 'agentbrief-deliver', marker: DELIVER_FLAG },
  'session-start': { label: 'agentbrief-memory', marker: RESUME_ARGUMENTS },
  'turn-end': { label: 'agentbrief-check', marker: CHECK_ARGUMENTS },
} as const;

export type HookEvent = keyof typeof HOOK_EVENTS;

/** Only an agent with a `DeliveryFormat` has an entry after its tools. */
type ByEvent<T> = Record<Exclude<HookEvent, 'after-tool'>, T> & { 'after-tool'?: T };

/** One line for each kind of shell. */
export interface ShellCommand {
  posix: string;
  powershell: string;
}

/** Settings that also hold the user's own hooks, in lists under `hooks`. */
export interface SharedHookFile {
  kind: 'shared';
  path: string;
  dialect: JsonDialect;
  /** What the file must hold besides. */
  required?: Fields;
  /** Our entries, under the agent's own names for the event. */
  entries: ByEvent<() => Record<string, Fields>>;
}

/** A file of ours for each event, named by its label. */
export interface OwnHookFile {
  kind: 'own';
  folder: string;
  extension: string;
  /** `toRoot` leads from the start folder to the root, as in "../../". */
  texts: ByEvent<((toRoot: string) => string) | undefined>;
}

/** What a hook's process prints, and its exit code. */
export interface Answer {
  stdout?: string;
  stderr?: string;
  exitCode?: number;
}

/** A setting that turns hooks off. */
export interface OffSwitch {
  /** From the folder that holds the hook's file. */
  path: string;
  keys: string[];
  isOff(value: unknown, label: string): boolean;
}

/** A tool call, as the agent describes it. */
export interface ToolCall {
  tool: unknown;
  input: unknown;
  cwd: unknown;
}

/** Where a team keeps hooks and deny rules of its own. */
export interface TeamRules {
  /** JSON files. */
  settings: string[];
  /** Each file in these is a hook, a policy or a plugin. */
  folders: string[];
  /** Each as "tool(pattern)". */
  denialsIn?(settings: Fields): string[];
}

export interface SessionStartFormat {
  maxBytes: number;
  runsAfterCompaction: boolean;
  /** Absent where the agent takes plain text. */
  envelope?(text: string): Fields;
}

/** The fields of a JSON file, named from the start folder. */
export type SettingsReader = (path: string) => Fields | undefined;

/** How a hook brings an agent the nested files, imports and scoped rules that it cannot load. */
export interface DeliveryFormat {
  /** In each folder, it takes the first file that exists of each list. */
  namesOf(settingsAt: SettingsReader): string[][];
  /** Globs of the files that its settings load in every session. */
  listedBy?(settingsAt: SettingsReader): string[];
  expandsImports: boolean;
  /** Its tools that read a file, besides the shell. */
  readTools: Record<string, Tool>;
  /** The tools with which it loads the nested files below its start folder by itself. */
  loadingTools: string[];
  /** Whether it does so only once, so that they stay lost after a compaction. */
  loadsOnce?: boolean;
  /** Of one answer. */
  maxBytes: number;
  /** Where the answer joins the tool's result, and the two are cut at this size. */
  maxResultBytes?: number;
  /** The event that follows a compaction, or else what one leaves in the session's transcript. */
  compaction: { event: string } | { transcriptMark: string };
  answer(text: string): Answer;
}

export interface HookFormat {
  /** The id in its commands. Agents that read the same hook files share one format. */
  agent: AgentId;
  /** Guards are installed for it only where the team has it. */
  isOptIn?: boolean;
  file: SharedHookFile | OwnHookFile;
  /** Whether the root's hooks also run in a session that starts in a subfolder. */
  reachesSubfolders: boolean;
  /** Whether the hook's file may be a symbolic link. */
  followsLinks: boolean;
  /** One person's settings at the root, which do reach those sessions. */
  personalFile?: string;
  offSwitches?: OffSwitch[];
  /** What each person must do before the hooks run. */
  consent?: string;
  /** That consent is void once the entry changes, so one that works is never renewed. */
  isApprovedByText?: boolean;
  /** How a session comes to run without them. */
  bypass?: string;
  /** Its tools that change files or run commands, by name. */
  tools: Record<string, Tool>;
  /** An entry whose matcher leaves out one of these guards nothing. */
  essentialTools: string[];
  readCall(payload: Fields): ToolCall;
  /** Whether other agents run its entries too. */
  hasGuests?: boolean;
  /** How it is known when it runs another agent's entries, where it needs its own kind of answer. */
  asGuest?: { variable: string; field: string };
  refuse(reason: string): Answer;
  /** Leaves the call to the agent's own permissions. */
  pass(warning?: string): Answer;
  sessionStart: SessionStartFormat;
  /** Gives the model these words and another turn. Absent where no hook can. */
  continueTurn: ((words: string) => Answer) | undefined;
  teamRules: TeamRules;
  /** Absent where it loads all that by itself, or no hook can add text. */
  delivery?: DeliveryFormat;
  /** Where its own scoped rules lie, which the hook brings to other agents. */
  scopedRules?: { folder: string; suffix: string };
}

/** The file that holds our entry for an event, from the folder where the agent looks for it. */
export function hookFileOf({ file }: HookFormat, event: HookEvent): string {
  return file.kind === 'shared' ? file.path : `${file.folder}/${HOOK_EVENTS[event].label}${file.extension}`;
}

/** Our entries in shared settings, under the agent's own names for the event. */
export function entriesFor(file: SharedHookFile, event: HookEvent): Record<string, Fields> {
  return file.entries[event]?.() ?? {};
}

export function jsonAnswer(fields: Fields): Answer {
  return { stdout: JSON.stringify(fields) };
}

// The rest is the protocol that most agents have in common, in whole or in part.

export function readCommonCall({ tool_name, tool_input, cwd }: Fields): ToolCall {
  return { tool: tool_name, input: tool_input, cwd };
}

export function passWithSystemMessage(warning?: string): Answer {
  return warning ? { ...jsonAnswer({ systemMessage: warning }), stderr: warning } : {};
}

export function commonBlock(reason: string): Answer {
  return jsonAnswer({ decision: 'block', reason });
}

export function commonDenial(reason: string): Fields {
  return {
    hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: reason },
  };
}

export function commonContext(hookEventName: string, additionalContext: string): Fields {
  return { hookSpecificOutput: { hookEventName, additionalContext } };
}
