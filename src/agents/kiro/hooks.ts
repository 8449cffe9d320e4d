import type { Fields } from '../../document/data.js';
import { cannotRunWarning } from '../hook-command.js';
import { HOOK_TIMEOUT_SECONDS, type HookFormat, labelOf, type OwnHook } from '../hook-format.js';

const TOOLS = '^(fs_write|fs_append|str_replace|delete_file|execute_bash|execute_pwsh|control_bash_process)$';

function entryOf(hook: OwnHook, toRoot: string): Fields {
  const common = { name: labelOf(hook.name), timeout: HOOK_TIMEOUT_SECONDS };
  if (hook.event === 'session-start') {
    return { ...common, trigger: 'SessionStart', action: { type: 'command', command: hook.command.posix } };
  }
  // Only the exit codes 0 and 2 have a sure meaning. A POSIX shell and cmd.exe read this line alike.
  const run = `node ${toRoot}${hook.script} kiro`;
  const command = `${run} && exit 0 || node -v && exit 2 || echo "${cannotRunWarning(hook)}" >&2`;
  return { ...common, trigger: 'PreToolUse', matcher: TOOLS, action: { type: 'command', command } };
}

export const kiroHooks: HookFormat = {
  file: {
    kind: 'own',
    pathOf: (hookName) => `.kiro/hooks/${labelOf(hookName)}.json`,
    text: (hook, toRoot) => `${JSON.stringify({ version: 'v1', hooks: [entryOf(hook, toRoot)] }, null, 2)}\n`,
  },
  reachesSubfolders: false,
  consent: 'trust the folder when asked',
  bypass: "the CLI's older V2 engine",
  refuse: (reason) => ({ stderr: reason, exitCode: 2 }),
  pass: (warning) => ({ stderr: warning }),
};
