import type { NamesSetting } from '../../agents/descriptor.js';
import { fieldAt, stringsIn } from '../../document/data.js';
import type { Draft } from '../../edit/draft.js';
import {
  appendSetting,
  readSettings,
  removeSetting,
  removeSettingItems,
  setSetting,
} from '../../edit/settings/edit.js';
import { childOf } from '../../workspace/paths.js';
import type { Site } from './places.js';
import { SOURCE_NAME } from './sources.js';

export function addFileName(draft: Draft, { folder }: Site, { path, keys, byDefault }: NamesSetting): void {
  if (folder !== '') return;
  const value = fieldAt(readSettings(draft, path), ...keys);
  if (Array.isArray(value)) appendSetting(draft, path, keys, SOURCE_NAME);
  else if (value !== SOURCE_NAME) setSetting(draft, path, keys, [SOURCE_NAME, ...stringsIn(value ?? byDefault)]);
}

export function dropFileName(draft: Draft, { folder }: Site, { path: name, keys }: NamesSetting): void {
  const path = childOf(folder, name);
  if (!draft.base.read(draft.base.absolute(path))?.utf8.includes(SOURCE_NAME)) return;
  if (fieldAt(readSettings(draft, path), ...keys) === SOURCE_NAME) removeSetting(draft, path, keys);
  else removeSettingItems(draft, path, keys, (item) => item === SOURCE_NAME);
}
