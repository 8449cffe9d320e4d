import type { Fields } from '../../document/data.js';
import { HOOK_TIMEOUT_SECONDS, type HookFormat, jsonAnswer } from '../hook-format.js';

export const cursorHooks: HookFormat = {
  file: {
    kind: 'shared',
    path: '.cursor/hooks.json',
    dialect: { comments: true },
    required: { version: 1 },
    entries(hook): Record<string, Fields> {
      const timeout = HOOK_TIMEOUT_SECONDS;
      if (hook.event === 'session-start') return { sessionStart: { command: hook.command.posix, timeout } };
      // Any shell runs this. Without Node it fails, which Cursor logs and lets through.
      const command = `node ${hook.script} cursor`;
      return { preToolUse: { command, matcher: 'Write|Delete', timeout }, beforeShellExecution: { command, timeout } };
    },
  },
  reachesSubfolders: true,
  consent: "open the repository's root as the workspace, and trust it",
  // Not with exit code 2, which PowerShell turns into 1, and that lets the call through.
  refuse: (reason) => jsonAnswer({ permission: 'deny', user_message: reason, agent_message: reason }),
  // Cursor has no other way to say "no objection": an answer without a permission blocks the call.
  pass: (warning) => ({ ...jsonAnswer({ permission: 'allow', user_message: warning }), stderr: warning }),
};
