import type { Fields } from '../../document/data.js';
import { forEitherShell, scriptCommand } from '../hook-command.js';
import {
  type BeforeToolHook,
  HOOK_TIMEOUT_SECONDS,
  type HookFormat,
  passWithSystemMessage,
  refuseWithPermissionDecision,
  type ShellCommand,
} from '../hook-format.js';

const SETTINGS = '.claude/settings.json';
const LOCAL_SETTINGS = '.claude/settings.local.json';

function handlers(command: ShellCommand): Fields[] {
  return [{ type: 'command', command: forEitherShell(command), timeout: HOOK_TIMEOUT_SECONDS }];
}

// Copilot and Cursor run this line too, and Copilot refuses every call if it fails, on Windows as well.
function guardCommand(hook: BeforeToolHook): ShellCommand {
  const { posix, powershell } = scriptCommand(hook, 'claude', passWithSystemMessage);
  // A hook starts wherever the agent last went with cd. Cursor cannot read the warning, and passes on exit code 1.
  return {
    posix: `cd "$CLAUDE_PROJECT_DIR" 2>/dev/null; ${posix}; [ -z "$CURSOR_VERSION" ]`,
    powershell: `if ($env:CLAUDE_PROJECT_DIR) { cd -LiteralPath $env:CLAUDE_PROJECT_DIR }; ${powershell}`,
  };
}

export const claudeHooks: HookFormat = {
  file: {
    kind: 'shared',
    path: SETTINGS,
    dialect: {},
    entries: (hook): Record<string, Fields> =>
      hook.event === 'session-start'
        ? { SessionStart: { hooks: handlers(hook.command) } }
        : {
            PreToolUse: {
              matcher: 'Bash|PowerShell|Edit|MultiEdit|Write|NotebookEdit',
              hooks: handlers(guardCommand(hook)),
            },
          },
  },
  reachesSubfolders: false,
  personalFile: LOCAL_SETTINGS,
  offSwitches: [SETTINGS, LOCAL_SETTINGS].map((path) => ({
    path,
    keys: ['disableAllHooks'],
    isOff: (value): boolean => value === true,
  })),
  consent: 'trust the folder when asked',
  bypass: '--bare, or --setting-sources without project',
  refuse: refuseWithPermissionDecision,
  pass: passWithSystemMessage,
};
