// A POSIX shell and cmd.exe read these commands alike. They start in the folder that holds .kiro.
import { CANNOT_RUN } from '../hook-command.js';
import {
  CHECK_ARGUMENTS,
  commonBlock,
  HOOK_EVENTS,
  HOOK_SCRIPT,
  HOOK_TIMEOUT_SECONDS,
  type HookEvent,
  type HookFormat,
  RESUME_ARGUMENTS,
  readCommonCall,
} from '../hook-format.js';
import { allOf, deleteTool, editTool, namesOf, shellTool, writeTool } from '../hook-tools.js';

const FOLDER = '.kiro/hooks';
const TOOLS = {
  fs_write: writeTool('path', 'text'),
  fs_append: writeTool('path'),
  str_replace: editTool('path', 'oldStr', 'newStr'),
  delete_file: deleteTool('targetFile path'),
  smart_relocate: allOf(deleteTool('sourcePath'), writeTool('destinationPath')),
  semantic_rename: writeTool('path filePath'),
  execute_bash: shellTool('native', 'cwd'),
  execute_pwsh: shellTool('powershell', 'cwd'),
  control_bash_process: shellTool('native', 'cwd'),
  control_pwsh_process: shellTool('powershell', 'cwd'),
};

function fileWith(event: HookEvent, trigger: string, command: string, matcher?: string): string {
  const action = { type: 'command', command };
  const hook = { name: HOOK_EVENTS[event].label, timeout: HOOK_TIMEOUT_SECONDS, trigger, matcher, action };
  return `${JSON.stringify({ version: 'v1', hooks: [hook] }, null, 2)}\n`;
}

// Only the exit codes 0 and 2 have a sure meaning.
function guardCommand(toRoot: string): string {
  return `node ${toRoot}${HOOK_SCRIPT} kiro && exit 0 || node -v && exit 2 || echo "${CANNOT_RUN}" >&2`;
}

function packageCommand(words: string, toRoot: string): string {
  const programs = ['agentbrief', `"${toRoot}node_modules/.bin/agentbrief"`];
  return [...programs.map((program) => `${program} ${words} kiro`), 'exit 0'].join(' || ');
}

export const hooks: HookFormat = {
  agent: 'kiro',
  file: {
    kind: 'own',
    folder: FOLDER,
    extension: '.json',
    texts: {
      'before-tool': (toRoot) => fileWith('before-tool', 'PreToolUse', guardCommand(toRoot), `^(${namesOf(TOOLS)})$`),
      'session-start': (toRoot) => fileWith('session-start', 'SessionStart', packageCommand(RESUME_ARGUMENTS, toRoot)),
      'turn-end': (toRoot) => fileWith('turn-end', 'Stop', packageCommand(CHECK_ARGUMENTS, toRoot)),
    },
  },
  reachesSubfolders: false,
  followsLinks: false,
  consent: 'trust the folder when asked',
  bypass: "the CLI's older V2 engine",
  tools: TOOLS,
  essentialTools: ['fs_write', 'str_replace', 'execute_bash'],
  readCall: readCommonCall,
  refuse: (reason) => ({ stderr: reason, exitCode: 2 }),
  pass: (warning) => ({ stderr: warning }),
  sessionStart: { maxBytes: 2900, runsAfterCompaction: false },
  continueTurn: commonBlock,
  scopedRules: { folder: '.kiro/steering', suffix: '.md' },
  teamRules: { settings: [], folders: [FOLDER] },
};
