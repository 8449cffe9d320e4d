import type { Fields } from '../../document/data.js';
import { checkCommand, deliverCommand, resumeCommand, scriptCommand } from '../hook-command.js';
import {
  type Answer,
  commonBlock,
  commonContext,
  commonDenial,
  HOOK_TIMEOUT_SECONDS,
  type HookFormat,
  jsonAnswer,
  readCommonCall,
  type ShellCommand,
} from '../hook-format.js';
import { namesOf, patchTool, shellTool } from '../hook-tools.js';

const FILE = '.codex/hooks.json';
const TOOLS = { Bash: shellTool('native', 'workdir'), apply_patch: patchTool('command') };

function handlers({ posix, powershell }: ShellCommand, more: Fields = {}): Fields[] {
  return [{ type: 'command', command: posix, commandWindows: powershell, timeout: HOOK_TIMEOUT_SECONDS, ...more }];
}

// `codex exec` shows no system message, so the model is told too.
function pass(warning?: string): Answer {
  return warning ? jsonAnswer({ systemMessage: warning, ...commonContext('PreToolUse', warning) }) : {};
}

export const hooks: HookFormat = {
  agent: 'codex',
  file: {
    kind: 'shared',
    path: FILE,
    dialect: {},
    entries: {
      'before-tool': () => ({ PreToolUse: { matcher: namesOf(TOOLS), hooks: handlers(scriptCommand('codex', pass)) } }),
      'after-tool': () => ({
        // Without this limit of 0, Codex cuts the middle out of more than 10,000 characters.
        PostToolUse: {
          matcher: namesOf(TOOLS),
          hooks: handlers(deliverCommand('codex'), { additionalContextLimit: 0 }),
        },
        PostCompact: { hooks: handlers(deliverCommand('codex')) },
      }),
      'session-start': () => ({ SessionStart: { hooks: handlers(resumeCommand('codex')) } }),
      'turn-end': () => ({ Stop: { hooks: handlers(checkCommand('codex')) } }),
    },
  },
  reachesSubfolders: true,
  followsLinks: true,
  consent: 'trust the project, then approve the hook with /hooks',
  isApprovedByText: true,
  bypass: 'codex exec, silently, until the hook is approved',
  tools: TOOLS,
  essentialTools: Object.keys(TOOLS),
  readCall: readCommonCall,
  // Any further key voids it.
  refuse: (reason) => jsonAnswer(commonDenial(reason)),
  pass,
  sessionStart: { maxBytes: 9000, runsAfterCompaction: true },
  continueTurn: commonBlock,
  teamRules: { settings: [FILE], folders: ['.codex/rules'] },
  delivery: {
    namesOf: () => [['AGENTS.override.md', 'AGENTS.md']],
    expandsImports: false,
    readTools: {},
    loadingTools: [],
    maxBytes: 128 * 1024,
    compaction: { event: 'PostCompact' },
    answer: (text) => jsonAnswer(commonContext('PostToolUse', text)),
  },
};
