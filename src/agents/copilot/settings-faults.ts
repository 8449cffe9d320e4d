import { isFields } from '../../document/data.js';
import { unreadFile } from '../common/hook-faults.js';
import { parseJsonSettings, settingFault } from '../common/settings.js';
import type { SettingsFile } from '../descriptor.js';
import type { Fault } from '../model.js';

const VOID = 'Copilot CLI runs no hook of this file';

export function copilotSettingsFaults({ file, name }: SettingsFile): Fault[] {
  if (name === '.github/hooks.json') {
    return unreadFile(file, ['hooks'], 'Copilot CLI does not read this file', 'move it into .github/hooks/');
  }
  if (!name.startsWith('.github/hooks/') || !file.utf8.includes('"hooks"')) return [];
  const { fields, faults } = parseJsonSettings(file, {}, VOID);
  const { version = 1, hooks = {} } = fields;
  if (version !== 1) return [settingFault(file, ['version'], `${VOID}: its version is not 1`, 'set "version": 1')];
  const help = 'make "hooks" a mapping of events to lists';
  if (!isFields(hooks)) return [settingFault(file, ['hooks'], `${VOID}: "hooks" is no mapping`, help)];
  const single = Object.keys(hooks).filter((event) => isFields(hooks[event]));
  return [
    ...faults,
    ...single.map((event) => settingFault(file, ['hooks', event], `Copilot CLI skips "${event}": it is no list`, help)),
  ];
}
