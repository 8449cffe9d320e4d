import type { Fields } from '../../document/data.js';
import { scriptCommand } from '../hook-command.js';
import {
  type Answer,
  HOOK_TIMEOUT_SECONDS,
  type HookFormat,
  jsonAnswer,
  refuseWithPermissionDecision,
  type ShellCommand,
} from '../hook-format.js';

function handler({ posix, powershell }: ShellCommand): Fields {
  const windows = powershell ? { commandWindows: powershell } : {};
  return { type: 'command', command: posix, ...windows, timeout: HOOK_TIMEOUT_SECONDS };
}

// `codex exec` shows no system message, so the model is told too.
function pass(warning?: string): Answer {
  const hookSpecificOutput = { hookEventName: 'PreToolUse', additionalContext: warning };
  return warning ? jsonAnswer({ systemMessage: warning, hookSpecificOutput }) : {};
}

// A changed command voids each user's approval of it, so the guard's must not depend on the guards.
export const codexHooks: HookFormat = {
  file: {
    kind: 'shared',
    path: '.codex/hooks.json',
    dialect: {},
    entries: (hook): Record<string, Fields> =>
      hook.event === 'session-start'
        ? { SessionStart: { hooks: [handler(hook.command)] } }
        : {
            PreToolUse: {
              matcher: 'Bash|apply_patch',
              hooks: [handler(scriptCommand(hook, 'codex', pass))],
            },
          },
  },
  reachesSubfolders: true,
  consent: 'trust the project, then approve the hook with /hooks',
  bypass: 'codex exec, silently, until the hook is approved',
  refuse: refuseWithPermissionDecision,
  pass,
};
