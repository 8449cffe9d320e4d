import { type Fields, stringsIn } from '../../document/data.js';
import { forEitherShell, scriptCommand } from '../hook-command.js';
import {
  HOOK_TIMEOUT_SECONDS,
  type HookFormat,
  jsonAnswer,
  labelOf,
  passWithSystemMessage,
  type ShellCommand,
} from '../hook-format.js';

const SETTINGS = '.gemini/settings.json';

function handlers(name: string, command: ShellCommand): Fields[] {
  const timeout = HOOK_TIMEOUT_SECONDS * 1000;
  return [{ type: 'command', name: labelOf(name), command: forEitherShell(command), timeout }];
}

export const geminiHooks: HookFormat = {
  file: {
    kind: 'shared',
    path: SETTINGS,
    dialect: { comments: true },
    entries: (hook): Record<string, Fields> =>
      hook.event === 'session-start'
        ? { SessionStart: { hooks: handlers(hook.name, hook.command) } }
        : {
            BeforeTool: {
              matcher: '^(write_file|replace|run_shell_command)$',
              hooks: handlers(hook.name, scriptCommand(hook, 'gemini', passWithSystemMessage)),
            },
          },
  },
  reachesSubfolders: false,
  offSwitches: [
    { path: SETTINGS, keys: ['hooksConfig', 'enabled'], isOff: (value) => value === false },
    {
      path: SETTINGS,
      keys: ['hooksConfig', 'disabled'],
      isOff: (value, hookName) => stringsIn(value).includes(labelOf(hookName)),
    },
  ],
  consent: 'trust the folder when asked',
  bypass: '--skip-trust',
  refuse: (reason) => jsonAnswer({ decision: 'deny', reason }),
  pass: passWithSystemMessage,
};
