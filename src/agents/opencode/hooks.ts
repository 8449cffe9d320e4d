// opencode has no command hooks. Each of ours is a plugin, in one shape that versions 1 and 2 both load.
import { type Fields, fieldAt, isFields, stringsIn } from '../../document/data.js';
import { resumeCommand } from '../hook-command.js';
import { DELIVER_FLAG, HOOK_EVENTS, HOOK_SCRIPT, type HookFormat, readCommonCall } from '../hook-format.js';
import { editTool, namesOf, patchTool, readTool, shellTool, writeTool } from '../hook-tools.js';

const HEADER = '// Written by agentbrief, which replaces any change made here.';
// Version 2 says "path" and "shell".
const PATH = 'filePath path';
const TOOLS = {
  bash: shellTool('posix', 'workdir'),
  shell: shellTool('native', 'workdir'),
  write: writeTool(PATH, 'content'),
  edit: editTool(PATH, 'oldString', 'newString'),
  multiedit: writeTool(PATH),
  patch: patchTool('patchText patch'),
  apply_patch: patchTool('patchText patch'),
};
const READ_TOOLS = { read: readTool(PATH) };
const COMPACTED = 'session.compacted';
const CONFIGS = ['opencode.json', 'opencode.jsonc'];

// The script is loaded into opencode's own runtime, so this needs no Node.
function beforeToolPlugin(): string {
  return `${HEADER}
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

const script = fileURLToPath(new URL('../../${HOOK_SCRIPT}', import.meta.url));

function check(cwd, tool, input) {
  if (!/^(${namesOf(TOOLS)})$/.test(tool)) return;
  if (!existsSync(script)) return console.error('agentbrief: the guard hook is off, as it needs ${HOOK_SCRIPT}');
  const { answer } = createRequire(import.meta.url)(script);
  const { exitCode, stderr } = answer('opencode', JSON.stringify({ cwd, tool_name: tool, tool_input: input }));
  if (exitCode) throw new Error(stderr);
  if (stderr) console.error(stderr);
}

export default {
  id: '${HOOK_EVENTS['before-tool'].label}',
  server: async (context) => ({
    'tool.execute.before': async (input, output) => check(context?.directory, input.tool, output.args),
  }),
  async setup(context) {
    await context.tool.hook('execute.before', async (event) => check(context.location?.directory, event.tool, event.input));
  },
};
`;
}

function afterToolPlugin(): string {
  return `${HEADER}
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

const script = fileURLToPath(new URL('../../${HOOK_SCRIPT}', import.meta.url));

// As "node ${HOOK_SCRIPT} opencode ${DELIVER_FLAG}" would. A failure must not fail the tool.
function deliver(cwd, fields) {
  try {
    return createRequire(import.meta.url)(script).deliver('opencode', JSON.stringify({ cwd, ...fields }), cwd).stdout;
  } catch {}
}

export default {
  id: '${HOOK_EVENTS['after-tool'].label}',
  server: async (context) => ({
    'tool.execute.after': async ({ tool, sessionID, args }, output) => {
      if (!/^(${namesOf({ ...READ_TOOLS, ...TOOLS })})$/.test(tool)) return;
      const text = deliver(context?.directory, { session_id: sessionID, tool_name: tool, tool_input: args });
      if (text) output.output += '\\n\\n<system-reminder>\\n' + text + '\\n</system-reminder>';
    },
    event: async ({ event: { type, properties } }) => {
      if (type === '${COMPACTED}') deliver(context?.directory, { session_id: properties?.sessionID, hook_event_name: type });
    },
  }),
  async setup() {},
};
`;
}

function sessionStartPlugin(): string {
  const command = resumeCommand('opencode');
  return `${HEADER}
import { spawnSync } from 'node:child_process';

const posix = ${JSON.stringify(command.posix)};
const powershell = ${JSON.stringify(command.powershell)};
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
  id: '${HOOK_EVENTS['session-start'].label}',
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

function denialsIn(settings: Fields): string[] {
  return ['edit', 'bash'].flatMap((tool) => {
    const answers = fieldAt(settings, 'permission', tool);
    const entries = Object.entries(isFields(answers) ? answers : {});
    return entries.filter(([, answer]) => answer !== 'allow').map(([pattern]) => `${tool}(${pattern})`);
  });
}

export const hooks: HookFormat = {
  agent: 'opencode',
  file: {
    kind: 'own',
    folder: '.opencode/plugins',
    extension: '.js',
    texts: {
      'before-tool': beforeToolPlugin,
      'after-tool': afterToolPlugin,
      'session-start': sessionStartPlugin,
      'turn-end': undefined,
    },
  },
  reachesSubfolders: true,
  followsLinks: true,
  bypass: 'OPENCODE_PURE or OPENCODE_DISABLE_PROJECT_CONFIG',
  tools: TOOLS,
  essentialTools: ['bash', 'write', 'edit'],
  readCall: readCommonCall,
  refuse: (reason) => ({ stderr: reason, exitCode: 2 }),
  pass: (warning) => ({ stderr: warning }),
  sessionStart: { maxBytes: 9000, runsAfterCompaction: true },
  continueTurn: undefined,
  teamRules: {
    settings: CONFIGS,
    folders: ['.opencode/plugin', '.opencode/plugins'],
    denialsIn,
  },
  delivery: {
    namesOf: () => [['AGENTS.md', 'CLAUDE.md', 'CONTEXT.md']],
    listedBy: (settingsAt) =>
      CONFIGS.flatMap((name) => [name, `.opencode/${name}`]).flatMap((path) =>
        stringsIn(settingsAt(path)?.instructions),
      ),
    expandsImports: false,
    readTools: READ_TOOLS,
    loadingTools: ['read'],
    maxBytes: 128 * 1024,
    compaction: { event: COMPACTED },
    answer: (text) => ({ stdout: text }),
  },
};
