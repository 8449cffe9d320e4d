import { type Fields, fieldAt, stringsIn } from '../../document/data.js';
import { checkCommand, forEitherShell, resumeCommand, scriptCommand } from '../hook-command.js';
import {
  commonBlock,
  commonDenial,
  HOOK_TIMEOUT_SECONDS,
  type HookFormat,
  jsonAnswer,
  passWithSystemMessage,
  readCommonCall,
  type ShellCommand,
} from '../hook-format.js';
import { editTool, namesOf, shellTool, writeTool } from '../hook-tools.js';

const SETTINGS = '.claude/settings.json';
const LOCAL_SETTINGS = '.claude/settings.local.json';
const TOOLS = {
  Bash: shellTool('posix'),
  PowerShell: shellTool('powershell'),
  Monitor: shellTool('posix'),
  Edit: editTool('file_path', 'old_string', 'new_string'),
  MultiEdit: writeTool('file_path'),
  Write: writeTool('file_path', 'content'),
  NotebookEdit: writeTool('notebook_path'),
};

function handlers(command: ShellCommand): Fields[] {
  return [{ type: 'command', command: forEitherShell(command), timeout: HOOK_TIMEOUT_SECONDS }];
}

// Copilot and Cursor run this line too, and Copilot refuses every call if it fails, on Windows as well.
function guardCommand(): ShellCommand {
  const { posix, powershell } = scriptCommand('claude', passWithSystemMessage);
  // A hook starts wherever the agent last went with cd. Cursor cannot read the warning, and passes on exit code 1.
  return {
    posix: `cd "$CLAUDE_PROJECT_DIR" 2>/dev/null; ${posix}; [ -z "$CURSOR_VERSION" ]`,
    powershell: `if ($env:CLAUDE_PROJECT_DIR) { cd -LiteralPath $env:CLAUDE_PROJECT_DIR }; ${powershell}`,
  };
}

export const hooks: HookFormat = {
  agent: 'claude',
  file: {
    kind: 'shared',
    path: SETTINGS,
    dialect: {},
    entries: {
      'before-tool': () => ({ PreToolUse: { matcher: namesOf(TOOLS), hooks: handlers(guardCommand()) } }),
      'session-start': () => ({ SessionStart: { hooks: handlers(resumeCommand('claude')) } }),
      'turn-end': () => ({ Stop: { hooks: handlers(checkCommand('claude')) } }),
    },
  },
  reachesSubfolders: false,
  followsLinks: true,
  personalFile: LOCAL_SETTINGS,
  offSwitches: [SETTINGS, LOCAL_SETTINGS].map((path) => ({
    path,
    keys: ['disableAllHooks'],
    isOff: (value): boolean => value === true,
  })),
  consent: 'trust the folder when asked',
  bypass: '--bare, or --setting-sources without project',
  tools: TOOLS,
  essentialTools: ['Bash', 'Edit', 'Write'],
  readCall: readCommonCall,
  hasGuests: true,
  refuse: (reason) => jsonAnswer(commonDenial(reason)),
  pass: passWithSystemMessage,
  sessionStart: { maxBytes: 9000, runsAfterCompaction: true },
  continueTurn: commonBlock,
  scopedRules: { folder: '.claude/rules', suffix: '.md' },
  teamRules: {
    settings: [SETTINGS],
    folders: [],
    denialsIn: (settings) => ['deny', 'ask'].flatMap((key) => stringsIn(fieldAt(settings, 'permissions', key))),
  },
};
