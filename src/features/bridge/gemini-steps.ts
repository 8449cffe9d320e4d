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

const SETTINGS = '.gemini/settings.json';
const FILE_NAME = ['context', 'fileName'];

export function addFileName(draft: Draft, { folder }: Site): void {
  if (folder !== '') return;
  const value = fieldAt(readSettings(draft, SETTINGS), ...FILE_NAME);
  if (Array.isArray(value)) appendSetting(draft, SETTINGS, FILE_NAME, SOURCE_NAME);
  else if (value !== SOURCE_NAME)
    setSetting(draft, SETTINGS, FILE_NAME, [SOURCE_NAME, ...stringsIn(value ?? 'GEMINI.md')]);
}

/** Gemini CLI sends a file twice when it is both named in the settings and imported. */
export function dropFileName(draft: Draft, { folder }: Site): void {
  const path = childOf(folder, SETTINGS);
  if (!draft.base.read(draft.base.absolute(path))?.utf8.includes(SOURCE_NAME)) return;
  if (fieldAt(readSettings(draft, path), ...FILE_NAME) === SOURCE_NAME) removeSetting(draft, path, FILE_NAME);
  else removeSettingItems(draft, path, FILE_NAME, (name) => name === SOURCE_NAME);
}
