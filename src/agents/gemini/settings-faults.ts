import { fieldAt, isFields } from '../../document/data.js';
import { parseJson } from '../../document/json.js';
import { skippedHooks, unreadFile } from '../common/hook-faults.js';
import { settingFault } from '../common/settings.js';
import type { SettingsFile } from '../descriptor.js';
import type { Fault } from '../model.js';

const NAME = 'Gemini CLI';
const EVENTS = `SessionStart SessionEnd BeforeAgent AfterAgent BeforeModel AfterModel BeforeToolSelection BeforeTool
  AfterTool PreCompress Notification`.split(/\s+/);
/** Other agents' names for its events. */
const COUNTERPARTS = {
  PreToolUse: 'BeforeTool',
  PostToolUse: 'AfterTool',
  UserPromptSubmit: 'BeforeAgent',
  Stop: 'AfterAgent',
  PreCompact: 'PreCompress',
};

export function geminiSettingsFaults({ file, name }: SettingsFile): Fault[] {
  if (name !== '.gemini/settings.json') {
    return unreadFile(
      file,
      ['hooks', 'mcpServers'],
      `${NAME} does not read this file`,
      'move this into .gemini/settings.json',
    );
  }
  const fields = parseJson(file.decoded.text, { comments: true }).value ?? {};
  const foreign = Object.entries(COUNTERPARTS).filter(([event]) => fieldAt(fields, 'hooks', event));
  const dotted = Object.keys(fields).filter((key) => /^context\.\w+$/.test(key) && !isFields(fields[key]));
  return [
    ...skippedHooks(file, fields, NAME, EVENTS),
    ...foreign.map(([event, own]) =>
      settingFault(file, ['hooks', event], `${NAME} has no event "${event}", so these hooks never run`, `write ${own}`),
    ),
    ...dotted.map((key) =>
      settingFault(file, [key], `${NAME} ignores a key with a dot`, `write "context": { "${key.split('.')[1]}": … }`),
    ),
  ];
}
