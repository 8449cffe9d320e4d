import { type Fields, stringsIn } from '../../document/data.js';
import { checkCommand, forEitherShell, resumeCommand, scriptCommand } from '../hook-command.js';
import {
  commonContext,
  HOOK_EVENTS,
  HOOK_TIMEOUT_SECONDS,
  type HookEvent,
  type HookFormat,
  jsonAnswer,
  passWithSystemMessage,
  readCommonCall,
  type ShellCommand,
} from '../hook-format.js';
import { editTool, namesOf, shellTool, writeTool } from '../hook-tools.js';

const SETTINGS = '.gemini/settings.json';
const TOOLS = {
  write_file: writeTool('file_path', 'content'),
  replace: editTool('file_path', 'old_string', 'new_string'),
  run_shell_command: shellTool('native', 'dir_path directory'),
};

function handlers(event: HookEvent, command: ShellCommand): Fields[] {
  const timeout = HOOK_TIMEOUT_SECONDS * 1000;
  return [{ type: 'command', name: HOOK_EVENTS[event].label, command: forEitherShell(command), timeout }];
}

export const hooks: HookFormat = {
  agent: 'gemini',
  file: {
    kind: 'shared',
    path: SETTINGS,
    dialect: { comments: true },
    entries: {
      'before-tool': () => ({
        BeforeTool: {
          matcher: `^(${namesOf(TOOLS)})$`,
          hooks: handlers('before-tool', scriptCommand('gemini', passWithSystemMessage)),
        },
      }),
      'session-start': () => ({ SessionStart: { hooks: handlers('session-start', resumeCommand('gemini')) } }),
      'turn-end': () => ({ AfterAgent: { hooks: handlers('turn-end', checkCommand('gemini')) } }),
    },
  },
  reachesSubfolders: false,
  followsLinks: true,
  offSwitches: [
    { path: SETTINGS, keys: ['hooksConfig', 'enabled'], isOff: (value) => value === false },
    { path: SETTINGS, keys: ['hooksConfig', 'disabled'], isOff: (value, label) => stringsIn(value).includes(label) },
  ],
  consent: 'trust the folder when asked',
  bypass: '--skip-trust',
  tools: TOOLS,
  essentialTools: Object.keys(TOOLS),
  readCall: readCommonCall,
  refuse: (reason) => jsonAnswer({ decision: 'deny', reason }),
  pass: passWithSystemMessage,
  sessionStart: { maxBytes: 9000, runsAfterCompaction: false, envelope: (text) => commonContext('SessionStart', text) },
  continueTurn: (reason) => jsonAnswer({ decision: 'deny', reason }),
  teamRules: { settings: [SETTINGS], folders: ['.gemini/policies'] },
};
