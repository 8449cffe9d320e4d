// How an agent is made to run a hook, and how the hook answers it.
import type { Fields } from '../document/data.js';
import type { JsonDialect } from '../document/json.js';

export const HOOK_TIMEOUT_SECONDS = 20;

/** One line for each kind of shell. */
export interface ShellCommand {
  posix: string;
  powershell?: string | undefined;
}

/** A Node script that judges each edit and shell command. Its one argument is the agent's id. */
export interface BeforeToolHook {
  name: string;
  event: 'before-tool';
  /** From the repository root, in characters that no shell needs quoted. */
  script: string;
}

export interface SessionStartHook {
  name: string;
  event: 'session-start';
  command: ShellCommand;
  /** Words of the command that stay the same in every release, by which its entry is known again. */
  marker: string;
}

export type OwnHook = BeforeToolHook | SessionStartHook;

/** Settings that also hold the user's own hooks, in lists under `hooks`. */
export interface SharedHookFile {
  kind: 'shared';
  path: string;
  dialect: JsonDialect;
  /** What the file must hold besides. */
  required?: Fields;
  /** The entry for each of the agent's events. */
  entries(hook: OwnHook): Record<string, Fields>;
}

/** A file for each of our hooks. */
export interface OwnHookFile {
  kind: 'own';
  pathOf(hookName: string): string;
  /** `toRoot` leads from the start folder to the root, as in "../../". */
  text(hook: OwnHook, toRoot: string): string;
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
  isOff(value: unknown, hookName: string): boolean;
}

export interface HookFormat {
  file: SharedHookFile | OwnHookFile;
  /** Whether the root's hooks also run in a session that starts in a subfolder. */
  reachesSubfolders: boolean;
  /** One person's settings at the root, which do reach those sessions. */
  personalFile?: string;
  offSwitches?: OffSwitch[];
  /** What each person must do before the hooks run. */
  consent?: string;
  /** How a session comes to run without them. */
  bypass?: string;
  refuse(reason: string): Answer;
  /** Leaves the call to the agent's own permissions. */
  pass(warning?: string): Answer;
}

export function markerOf(hook: OwnHook): string {
  return hook.event === 'before-tool' ? hook.script : hook.marker;
}

/** The name that agents show for a hook. */
export function labelOf(hookName: string): string {
  return `agentbrief-${hookName}`;
}

export function jsonAnswer(fields: Fields): Answer {
  return { stdout: JSON.stringify(fields) };
}

/** Claude Code's way to pass, which Gemini shares. */
export function passWithSystemMessage(warning?: string): Answer {
  return warning ? { ...jsonAnswer({ systemMessage: warning }), stderr: warning } : {};
}

/** Claude Code's way to refuse, which Codex shares. There, any further key voids it. */
export function refuseWithPermissionDecision(reason: string): Answer {
  return jsonAnswer({
    hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: reason },
  });
}
