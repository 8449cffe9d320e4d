import type { Fields } from '../../document/data.js';
import { scriptCommand } from '../hook-command.js';
import {
  HOOK_TIMEOUT_SECONDS,
  type HookFormat,
  passWithSystemMessage,
  refuseWithPermissionDecision,
  type ShellCommand,
} from '../hook-format.js';

function handler({ posix, powershell }: ShellCommand): Fields {
  const windows = powershell ? { commandWindows: powershell } : {};
  return { type: 'command', command: posix, ...windows, timeout: HOOK_TIMEOUT_SECONDS };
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
              hooks: [handler(scriptCommand(hook, 'codex', passWithSystemMessage))],
            },
          },
  },
  reachesSubfolders: true,
  consent: 'trust the project, then approve the hook with /hooks',
  bypass: 'codex exec skips a hook that is not approved, and says nothing',
  refuse: refuseWithPermissionDecision,
  pass: passWithSystemMessage,
};
