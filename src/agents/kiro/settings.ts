// Kiro's hook and agent files, read only for the faults that make it drop one.
import { fieldAt, isFields } from '../../document/data.js';
import { JSONC } from '../../document/json.js';
import { childOf } from '../../workspace/paths.js';
import type { SourceFile } from '../../workspace/source.js';
import { walk } from '../../workspace/walk.js';
import type { Workspace } from '../../workspace/workspace.js';
import { parseJsonSettings, settingFault } from '../common/settings.js';
import type { Fault } from '../model.js';

const VOID = 'Kiro runs no hook of this file';

export function settingsFaultsIn(workspace: Workspace, kiroFolder: string): Fault[] {
  if (!workspace.isFolder(kiroFolder)) return [];
  const filesIn = (folder: string, name: RegExp): SourceFile[] =>
    walk(workspace, childOf(kiroFolder, folder), { sorted: true }).flatMap((path) =>
      name.test(path) ? (workspace.read(path) ?? []) : [],
    );
  return [
    ...filesIn('agents', /\.json$/).flatMap(
      (file) => parseJsonSettings(file, JSONC, 'Kiro cannot load this agent').faults,
    ),
    ...filesIn('hooks', /\/hooks\/[^/]+\.json$/).flatMap(hookFaults),
    ...filesIn('hooks', /\.kiro\.hook$/).flatMap(oldHookFaults),
  ];
}

function hookFaults(file: SourceFile): Fault[] {
  const { fields, faults } = parseJsonSettings(file, JSONC, VOID);
  const { version, hooks } = fields;
  if (hooks === undefined) return faults;
  if (version !== 'v1')
    return [settingFault(file, ['version'], `${VOID}: its version is not "v1"`, 'set "version": "v1"')];
  const help = 'make "hooks" a list in which each has a "trigger" and an "action"';
  if (!Array.isArray(hooks)) return [settingFault(file, ['hooks'], `${VOID}: "hooks" is no list`, help)];
  const broken = hooks.findIndex(
    (hook) => !isFields(hook) || typeof hook.trigger !== 'string' || !isFields(hook.action),
  );
  return broken < 0 ? [] : [settingFault(file, ['hooks', broken], `${VOID}: this one is incomplete`, help)];
}

/** Only a hook that runs before a tool can be a guard. */
function oldHookFaults(file: SourceFile): Fault[] {
  const { fields } = parseJsonSettings(file, JSONC, VOID);
  if (fields.enabled === false || fieldAt(fields, 'when', 'type') !== 'preToolUse') return [];
  const help = 'rewrite it as a .json hook with the trigger PreToolUse';
  return [settingFault(file, ['when'], 'Kiro IDE 1.x is reported not to run .kiro.hook files', help)];
}
