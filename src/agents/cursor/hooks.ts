import { fieldAt, stringsIn } from '../../document/data.js';
import { checkCommand, forEitherShell, resumeCommand } from '../hook-command.js';
import { HOOK_SCRIPT, type HookFormat, jsonAnswer, HOOK_TIMEOUT_SECONDS as timeout } from '../hook-format.js';
import { deleteTool, shellTool, writeTool } from '../hook-tools.js';

const HOOKS_FILE = '.cursor/hooks.json';
const CLI_SETTINGS = '.cursor/cli.json';
// Which of these it sends is not documented.
const PATH = 'file_path path filePath target_file';
// Any shell runs this. Without Node it fails, which Cursor logs and lets through.
const command = `node ${HOOK_SCRIPT} cursor`;

export const hooks: HookFormat = {
  agent: 'cursor',
  file: {
    kind: 'shared',
    path: HOOKS_FILE,
    dialect: { comments: true },
    required: { version: 1 },
    entries: {
      'before-tool': () => ({
        preToolUse: { command, matcher: 'Write|Delete', timeout },
        beforeShellExecution: { command, timeout },
      }),
      'session-start': () => ({ sessionStart: { command: forEitherShell(resumeCommand('cursor')), timeout } }),
      'turn-end': () => ({ stop: { command: forEitherShell(checkCommand('cursor')), timeout } }),
    },
  },
  reachesSubfolders: true,
  followsLinks: false,
  consent: "open the repository's root as the workspace, and trust it",
  tools: {
    Shell: shellTool('native', 'cwd working_directory'),
    Write: writeTool(PATH, 'content contents'),
    Delete: deleteTool(PATH),
  },
  essentialTools: ['Write'],
  readCall: (payload) => ({
    ...(payload.hook_event_name === 'beforeShellExecution'
      ? { tool: 'Shell', input: { command: payload.command } }
      : { tool: payload.tool_name, input: payload.tool_input }),
    // It spells C:/ as /C:/.
    cwd: stringsIn(payload.cwd ? [payload.cwd] : payload.workspace_roots)[0]?.replace(/^\/(?=[a-z]:)/i, ''),
  }),
  asGuest: { variable: 'CURSOR_VERSION', field: 'cursor_version' },
  // Not with exit code 2, which PowerShell turns into 1, and that lets the call through.
  refuse: (reason) => jsonAnswer({ permission: 'deny', user_message: reason, agent_message: reason }),
  // "allow" could skip the user's own prompt, and anything but JSON blocks the call.
  pass: (warning) => ({ ...jsonAnswer({}), stderr: warning }),
  sessionStart: { maxBytes: 9000, runsAfterCompaction: false, envelope: (text) => ({ additional_context: text }) },
  continueTurn: (words) => jsonAnswer({ followup_message: words }),
  scopedRules: { folder: '.cursor/rules', suffix: '.mdc' },
  teamRules: {
    settings: [CLI_SETTINGS, HOOKS_FILE],
    folders: [],
    denialsIn: (settings) => stringsIn(fieldAt(settings, 'permissions', 'deny')),
  },
};
