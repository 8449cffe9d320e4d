// Copilot CLI and Copilot in VS Code read the same files. The CLI reads an answer's top level, and VS Code what is nested.
import { type Fields, isFields } from '../../document/data.js';
import { checkCommand, resumeCommand, scriptCommand } from '../hook-command.js';
import {
  type Answer,
  commonContext,
  commonDenial,
  HOOK_TIMEOUT_SECONDS,
  type HookFormat,
  jsonAnswer,
  readCommonCall,
  type ShellCommand,
} from '../hook-format.js';
import { editTool, namesOf, patchTool, shellTool, type Tool, writeTool } from '../hook-tools.js';

const FOLDER = '.github/hooks';
const create = writeTool('path', 'file_text');
const replace = editTool('filePath', 'oldString', 'newString');
const CLI_TOOLS = {
  bash: shellTool('posix'),
  powershell: shellTool('powershell'),
  create,
  edit: editTool('path', 'old_str', 'new_str'),
  apply_patch: patchTool('command input'),
};
// VS Code runs a hook for every tool, whatever its matcher.
const EDITOR_TOOLS: Record<string, Tool> = {
  run_in_terminal: shellTool('native'),
  send_to_terminal: shellTool('native'),
  create_and_run_task: ({ task, workspaceFolder }) => {
    const { command, args } = isFields(task) ? task : ({} as Fields);
    const words = [command, args ?? []].flat();
    return command ? shellTool('native', 'workspaceFolder')({ command: words.join(' '), workspaceFolder }) : [];
  },
  create_file: writeTool('filePath', 'content'),
  insert_edit_into_file: writeTool('filePath'),
  edit_notebook_file: writeTool('filePath'),
  replace_string_in_file: replace,
  multi_replace_string_in_file: ({ replacements }) => [replacements].flat().filter(isFields).flatMap(replace),
};

function context(event: string, additionalContext: string): Fields {
  return { additionalContext, ...commonContext(event, additionalContext) };
}

function pass(warning?: string): Answer {
  return warning ? { ...jsonAnswer(context('PreToolUse', warning)), stderr: warning } : {};
}

function fileWith(event: string, { posix, powershell }: ShellCommand, matcher?: string): string {
  const handler = { matcher, type: 'command', bash: posix, powershell, timeoutSec: HOOK_TIMEOUT_SECONDS };
  return `${JSON.stringify({ version: 1, hooks: { [event]: [handler] } }, null, 2)}\n`;
}

export const hooks: HookFormat = {
  agent: 'copilot',
  file: {
    kind: 'own',
    folder: FOLDER,
    extension: '.json',
    texts: {
      'before-tool': () =>
        fileWith('preToolUse', scriptCommand('copilot', pass), namesOf({ ...CLI_TOOLS, ...EDITOR_TOOLS })),
      'session-start': () => fileWith('sessionStart', resumeCommand('copilot')),
      'turn-end': () => fileWith('agentStop', checkCommand('copilot')),
    },
  },
  reachesSubfolders: true,
  followsLinks: true,
  offSwitches: ['.github/copilot/settings.json', '.github/copilot/settings.local.json'].map((path) => ({
    path,
    keys: ['disableAllHooks'],
    isOff: (value): boolean => value === true,
  })),
  consent: "trust the repository's root folder",
  bypass: '-p in a folder that is not trusted, or --trust-folder in a subfolder',
  // To Claude Code's hooks, which it also runs, it passes its own arguments under the names Write and Edit.
  tools: { ...CLI_TOOLS, ...EDITOR_TOOLS, Write: create, Edit: patchTool('command') },
  essentialTools: ['bash', 'create', 'edit', 'apply_patch'],
  readCall: (payload) =>
    payload.toolName ? { tool: payload.toolName, input: payload.toolArgs, cwd: payload.cwd } : readCommonCall(payload),
  refuse: (reason) =>
    jsonAnswer({ permissionDecision: 'deny', permissionDecisionReason: reason, ...commonDenial(reason) }),
  pass,
  sessionStart: { maxBytes: 9000, runsAfterCompaction: false, envelope: (text) => context('SessionStart', text) },
  continueTurn: (reason) =>
    jsonAnswer({ decision: 'block', reason, hookSpecificOutput: { hookEventName: 'Stop', decision: 'block', reason } }),
  scopedRules: { folder: '.github/instructions', suffix: '.instructions.md' },
  teamRules: { settings: [], folders: [FOLDER] },
};
