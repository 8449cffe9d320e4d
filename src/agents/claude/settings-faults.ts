import { isFields } from '../../document/data.js';
import { parseJson } from '../../document/json.js';
import { childOf } from '../../workspace/paths.js';
import { skippedHooks, unreadFile } from '../common/hook-faults.js';
import { settingFault } from '../common/settings.js';
import type { SettingsFile } from '../descriptor.js';
import type { Fault } from '../model.js';
import { invalidSetting } from './setting-types.js';

const NAME = 'Claude Code';
const EVENTS =
  `SessionStart SessionEnd Setup UserPromptSubmit PreToolUse PostToolUse PostToolUseFailure PermissionRequest
  PermissionDenied Notification Stop StopFailure SubagentStart SubagentStop PreCompact PostCompact InstructionsLoaded
  TeammateIdle TaskCreated TaskCompleted ConfigChange CwdChanged FileChanged WorktreeCreate WorktreeRemove Elicitation
  ElicitationResult`.split(/\s+/);

export function claudeSettingsFaults({ workspace, file, folder, name }: SettingsFile): Fault[] {
  if (name === '.mcp.json') return [];
  if (!name.startsWith('.claude/settings')) {
    // A plugin's manifest may name any file.
    if (['.claude-plugin', '.claude/.claude-plugin'].some((at) => workspace.exists(childOf(folder, at)))) return [];
    return name.endsWith('mcp.json')
      ? unreadFile(file, ['mcpServers'], `${NAME} does not read this file`, 'move these servers to .mcp.json')
      : unreadFile(
          file,
          ['hooks', ...EVENTS],
          `${NAME} does not read this file`,
          'move these hooks to "hooks" in .claude/settings.json',
        );
  }
  const fields = parseJson(file.decoded.text).value;
  // The model reports a file that is dropped whole.
  if (!fields || invalidSetting(fields)) return [];
  const loose = EVENTS.filter((event) => Array.isArray(fields[event]));
  const hasServers = isFields(fields.mcpServers) && Object.keys(fields.mcpServers).length > 0;
  return [
    ...skippedHooks(file, fields, NAME, EVENTS),
    ...loose.map((event) => settingFault(file, [event], `${NAME} ignores "${event}" here`, 'move it under "hooks"')),
    ...(hasServers
      ? [settingFault(file, ['mcpServers'], `${NAME} starts no server from its settings`, 'move them to .mcp.json')]
      : []),
  ];
}
