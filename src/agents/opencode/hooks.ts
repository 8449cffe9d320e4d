// opencode has no command hooks. Each of ours is a plugin, in one shape that versions 1 and 2 both load.
import { type BeforeToolHook, type HookFormat, labelOf, type SessionStartHook } from '../hook-format.js';

const HEADER = '// Written by agentbrief, which replaces any change made here.';

// The script is loaded into opencode's own runtime, so this needs no Node.
function beforeToolPlugin({ name, script }: BeforeToolHook): string {
  return `${HEADER}
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

const script = fileURLToPath(new URL('../../${script}', import.meta.url));

function check(cwd, tool, input) {
  if (!/^(bash|shell|write|edit|multiedit|patch|apply_patch)$/.test(tool)) return;
  if (!existsSync(script)) return console.error('agentbrief: the ${name} hook is off, as it needs ${script}');
  const { answer } = createRequire(import.meta.url)(script);
  const { exitCode, stderr } = answer('opencode', JSON.stringify({ cwd, tool_name: tool, tool_input: input }));
  if (exitCode) throw new Error(stderr);
  if (stderr) console.error(stderr);
}

export default {
  id: '${labelOf(name)}',
  server: async (context) => ({
    'tool.execute.before': async (input, output) => check(context?.directory, input.tool, output.args),
  }),
  async setup(context) {
    await context.tool.hook('execute.before', async (event) => check(context.location?.directory, event.tool, event.input));
  },
};
`;
}

function sessionStartPlugin({ name, command }: SessionStartHook): string {
  return `${HEADER}
import { spawnSync } from 'node:child_process';

const posix = ${JSON.stringify(command.posix)};
const powershell = ${JSON.stringify(command.powershell ?? command.posix)};
const [shell, ...args] =
  process.platform === 'win32' ? ['powershell', '-NoProfile', '-Command', powershell] : ['/bin/sh', '-c', posix];

// Every request needs the text, and one that stays the same keeps the prompt cache.
const texts = new Map();

function textsFor(cwd, session) {
  if (!texts.has(session)) {
    texts.set(session, spawnSync(shell, args, { cwd, input: '', encoding: 'utf8', timeout: 20000 }).stdout?.trim());
  }
  return texts.get(session) ? [texts.get(session)] : [];
}

export default {
  id: '${labelOf(name)}',
  server: async (context) => ({
    'experimental.chat.system.transform': async (input, output) => {
      output.system.push(...textsFor(context?.directory, input?.sessionID));
    },
    event: async ({ event }) => {
      if (event.type === 'session.compacted') texts.clear();
    },
  }),
  async setup(context) {
    await context.session.hook('context', (event) => {
      event.system.push(...textsFor(context.location?.directory, event.sessionID).map((text) => ({ type: 'text', text })));
    });
  },
};
`;
}

export const opencodeHooks: HookFormat = {
  file: {
    kind: 'own',
    pathOf: (hookName) => `.opencode/plugins/${labelOf(hookName)}.js`,
    text: (hook) => (hook.event === 'before-tool' ? beforeToolPlugin(hook) : sessionStartPlugin(hook)),
  },
  reachesSubfolders: true,
  bypass: 'OPENCODE_PURE or OPENCODE_DISABLE_PROJECT_CONFIG',
  refuse: (reason) => ({ stderr: reason, exitCode: 2 }),
  pass: (warning) => ({ stderr: warning }),
};
