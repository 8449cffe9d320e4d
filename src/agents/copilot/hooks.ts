import type { Fields } from '../../document/data.js';
import { scriptCommand } from '../hook-command.js';
import {
  type Answer,
  HOOK_TIMEOUT_SECONDS,
  type HookFormat,
  jsonAnswer,
  labelOf,
  type OwnHook,
  type ShellCommand,
} from '../hook-format.js';

function pass(warning?: string): Answer {
  return warning ? { ...jsonAnswer({ additionalContext: warning }), stderr: warning } : {};
}

function handler({ posix, powershell }: ShellCommand): Fields {
  return { type: 'command', bash: posix, powershell, timeoutSec: HOOK_TIMEOUT_SECONDS };
}

function hooksOf(hook: OwnHook): Fields {
  if (hook.event === 'session-start') return { sessionStart: [handler(hook.command)] };
  const matcher = 'bash|powershell|create|edit|apply_patch';
  return { preToolUse: [{ matcher, ...handler(scriptCommand(hook, 'copilot', pass)) }] };
}

export const copilotHooks: HookFormat = {
  file: {
    kind: 'own',
    pathOf: (hookName) => `.github/hooks/${labelOf(hookName)}.json`,
    text: (hook) => `${JSON.stringify({ version: 1, hooks: hooksOf(hook) }, null, 2)}\n`,
  },
  reachesSubfolders: true,
  offSwitches: ['.github/copilot/settings.json', '.github/copilot/settings.local.json'].map((path) => ({
    path,
    keys: ['disableAllHooks'],
    isOff: (value): boolean => value === true,
  })),
  consent: "trust the repository's root folder",
  bypass: '-p in a folder that is not trusted, or --trust-folder in a subfolder',
  refuse: (reason) => jsonAnswer({ permissionDecision: 'deny', permissionDecisionReason: reason }),
  pass,
};
