import { fieldAt, isFields } from '../../document/data.js';
import { jsonOffsetOf } from '../../document/json.js';
import { skippedHooks } from '../common/hook-faults.js';
import { parseJsonSettings, refused } from '../common/settings.js';
import type { SettingsFile } from '../descriptor.js';
import type { Fault } from '../model.js';

const VOID = 'Codex runs no hook of this file';
const EVENTS = `SessionStart SessionEnd UserPromptSubmit PreToolUse PostToolUse PermissionRequest PreCompact PostCompact
  Stop SubagentStart SubagentStop`.split(/\s+/);

export function codexSettingsFaults({ file, name }: SettingsFile): Fault[] {
  if (name !== '.codex/hooks.json') return [];
  const { fields, faults } = parseJsonSettings(file, {}, VOID);
  const refuse = (keys: string[], cause: string, help: string): Fault[] =>
    refused(file, jsonOffsetOf(file.decoded.text, keys), `${VOID}: ${cause}`, help).faults;
  const unknown = Object.keys(fields).find((key) => key !== 'hooks' && key !== 'description');
  if (unknown !== undefined) {
    return refuse([unknown], `it has the unknown key "${unknown}"`, 'keep only "hooks" and "description" at the top');
  }
  const untyped = EVENTS.find((event) =>
    [fieldAt(fields, 'hooks', event)]
      .flat()
      .flatMap((group) => fieldAt(group, 'hooks') ?? [])
      .some((handler) => isFields(handler) && handler.type === undefined),
  );
  if (untyped) return refuse(['hooks', untyped], 'one has no "type"', 'add "type": "command"');
  return [...faults, ...skippedHooks(file, fields, 'Codex', EVENTS)];
}
