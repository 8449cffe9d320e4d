import { type Fields, fieldAt, stringsIn } from '../../document/data.js';
import { checkCommand, deliverCommand, forEitherShell, resumeCommand, scriptCommand } from '../hook-command.js';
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
import { editTool, namesOf, readTool, shellTool, writeTool } from '../hook-tools.js';

const SETTINGS = '.gemini/settings.json';
const TOOLS = {
  write_file: writeTool('file_path', 'content'),
  replace: editTool('file_path', 'old_string', 'new_string'),
  run_shell_command: shellTool('native', 'dir_path directory'),
};
const READ_TOOLS = { read_file: readTool('file_path') };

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
      'after-tool': () => ({
        AfterTool: {
          matcher: `^(${namesOf({ ...READ_TOOLS, ...TOOLS })})$`,
          hooks: handlers('after-tool', deliverCommand('gemini')),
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
  delivery: {
    namesOf: (settingsAt) =>
      [...stringsIn(fieldAt(settingsAt(SETTINGS), 'context', 'fileName')), 'GEMINI.md'].map((name) => [name]),
    expandsImports: true,
    readTools: READ_TOOLS,
    loadingTools: ['read_file', 'write_file', 'replace'],
    loadsOnce: true,
    // Of a command's long output it keeps the last 32,000 characters.
    maxBytes: 30_000,
    maxResultBytes: 65_000,
    // PreCompress fires before every request, whether or not anything is compacted. This follows each summary.
    compaction: { transcriptMark: 'Got it. Thanks for the additional context!' },
    answer: (text) => jsonAnswer(commonContext('AfterTool', text)),
  },
};
