// Reads any agent's description of a tool call. They differ in names only, and some run each other's hooks.
import { type Fields, isFields, isStringList } from '../../document/data.js';
import { portable } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { pathFrom } from './disk.js';
import type { Change, Effects } from './effects.js';
import { envelopeChanges, isEnvelopePatch } from './patch.js';
import { asPosixScript } from './shell/powershell.js';
import { effectsOfScript } from './shell/shell.js';

const SHELL_TOOL = /^(?:bash|shell|powershell|run_shell_command|execute_bash|execute_pwsh|control_bash_process)$/;
const WRITE_TOOL = /^(?:write|(?:multi|notebook)?edit|create|write_file|replace|fs_write|fs_append|str_?replace)$/;
const PATCH_TOOL = /^(?:apply_)?patch$/;
const DELETE_TOOL = /^delete(?:_file)?$/;

export interface Call {
  /** In lower case. */
  tool: string;
  input: Fields;
  cwd: string;
}

/** `startFolder` stands in when the agent names no folder. */
export function toCall(payload: Fields, startFolder: string): Call {
  const isCursorShell = payload.hook_event_name === 'beforeShellExecution';
  const [workspaceRoot] = isStringList(payload.workspace_roots) ? payload.workspace_roots : [];
  // Cursor spells C:/ as /C:/.
  const cwd = (firstText(payload, 'cwd') || workspaceRoot || startFolder).replace(/^\/(?=[a-z]:)/i, '');
  return {
    tool: isCursorShell ? 'shell' : (firstText(payload, 'tool_name', 'toolName') ?? '').toLowerCase(),
    input: isCursorShell ? { command: payload.command } : toInput(payload.tool_input ?? payload.toolArgs),
    cwd: pathFrom(portable(startFolder), cwd),
  };
}

export function effectsOf(call: Call, disk: Workspace, usesPowerShell: boolean): Effects {
  const { tool, input, cwd } = call;
  if (!SHELL_TOOL.test(tool)) return { changes: changesOfEdit(call, disk), runs: [] };
  const folder = firstText(input, 'cwd', 'workdir', 'dir_path', 'directory', 'working_directory');
  const script = isStringList(input.command)
    ? input.command.map(quoted).join(' ')
    : (firstText(input, 'command') ?? '');
  const isWindowsScript = usesPowerShell || /powershell|pwsh/.test(tool);
  return effectsOfScript(isWindowsScript ? asPosixScript(script) : script, pathFrom(cwd, folder ?? ''), disk);
}

function changesOfEdit({ tool, input, cwd }: Call, disk: Workspace): Change[] {
  const text = firstText(input, 'command', 'patchText', 'patch', 'input') ?? '';
  if (PATCH_TOOL.test(tool) || (WRITE_TOOL.test(tool) && isEnvelopePatch(text))) return envelopeChanges(text, cwd);
  const name = firstText(input, 'file_path', 'filePath', 'path', 'notebook_path', 'targetFile', 'target_file');
  if (!name) return [];
  const path = pathFrom(
    cwd,
    name.replace(/^~(?=\/)/, () => disk.user?.home ?? '~'),
  );
  if (DELETE_TOOL.test(tool)) return [{ action: 'remove', path, tree: path }];
  return WRITE_TOOL.test(tool) ? [{ action: 'write', path, rewrite: (before) => rewritten(before, input) }] : [];
}

function rewritten(before: string, input: Fields): string | undefined {
  const old = firstText(input, 'old_string', 'oldString', 'old_str', 'oldStr');
  if (old === undefined) return firstText(input, 'content', 'contents', 'file_text', 'text');
  const replacement = firstText(input, 'new_string', 'newString', 'new_str', 'newStr') ?? '';
  return old && before.includes(old) ? before.replaceAll(old, () => replacement) : undefined;
}

// Copilot and Kiro may send the arguments as JSON in a string, or a patch as it is.
function toInput(value: unknown): Fields {
  if (typeof value !== 'string') return isFields(value) ? value : {};
  try {
    return toInput(JSON.parse(value));
  } catch {
    return { command: value };
  }
}

function firstText(fields: Fields, ...keys: string[]): string | undefined {
  return keys.map((key) => fields[key]).find((value) => typeof value === 'string');
}

function quoted(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}
