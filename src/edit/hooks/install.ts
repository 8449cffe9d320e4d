// Puts one of our hooks into an agent's settings, and takes it out again. All else there stays as it is.
import { markerOf, type OwnHook, type SharedHookFile } from '../../agents/hook-format.js';
import { HOOK_FORMATS } from '../../agents/hook-formats.js';
import type { AgentId } from '../../agents/ids.js';
import { entriesIn, type HookPlace, handlersOf, hookPathOf, isHandlerOf } from '../../agents/installed-hooks.js';
import { type Fields, fieldAt } from '../../document/data.js';
import { lineEndOf, withLineEnd } from '../../text/lines.js';
import type { Draft } from '../draft.js';
import { appendSetting, readSettings, removeSetting, removeSettingItems, setSetting } from '../settings/edit.js';

const WHOLE_FILE = 'file';

/**
 * Also brings an earlier form of the hook up to date. Returns the names of what stood empty in the settings;
 * given them, `removeHook` leaves that as it found it.
 */
export function installHook(draft: Draft, agent: AgentId, hook: OwnHook, place: HookPlace = {}): string[] {
  const { file } = HOOK_FORMATS[agent];
  const path = hookPathOf(agent, hook, place);
  if (file.kind === 'own') {
    writeWholeFile(draft, path, file.text(hook, place.folder ? '../'.repeat(place.folder.split('/').length) : ''));
    return [];
  }
  const settings = readSettings(draft, path, file.dialect);
  const empty = draft.readText(path) === undefined ? [] : emptyPartsOf(settings, file, hook);
  for (const [key, value] of Object.entries(file.required ?? {})) {
    if (!(key in settings)) setSetting(draft, path, [key], value);
  }
  for (const [event, entry] of Object.entries(file.entries(hook))) {
    // In place, because Codex knows an approved hook by its position.
    const index = entriesIn(settings, event).findIndex((old) => isWholly(hook, old));
    if (index >= 0) setSetting(draft, path, ['hooks', event, index], entry);
    else {
      removeFromList(draft, path, event, hook);
      appendSetting(draft, path, ['hooks', event], entry);
    }
  }
  return empty;
}

export function removeHook(
  draft: Draft,
  agent: AgentId,
  hook: OwnHook,
  place: HookPlace & { keep?: readonly string[] } = {},
): void {
  const { file } = HOOK_FORMATS[agent];
  const { keep = [] } = place;
  const path = hookPathOf(agent, hook, place);
  const text = draft.readText(path);
  if (text === undefined) return;
  if (file.kind === 'own') {
    draft.set(path, { kind: 'absent' });
    return;
  }
  if (!text.includes(markerOf(hook))) return;
  for (const event of Object.keys(file.entries(hook))) {
    const settings = readSettings(draft, path);
    const entries = entriesIn(settings, event);
    const isEmptied = entries.length > 0 && entries.every((entry) => isWholly(hook, entry));
    if (isEmptied && keep.includes(event)) setSetting(draft, path, ['hooks', event], []);
    else if (isEmptied && keep.includes('hooks') && sizeOf(settings.hooks) === 1)
      setSetting(draft, path, ['hooks'], {});
    else removeFromList(draft, path, event, hook);
  }
  if (keep.includes(WHOLE_FILE)) {
    if (draft.readText(path) === undefined) draft.writeText(path, `{}${/\s*$/.exec(text)?.[0]}`);
  } else if (holdsNothing(readSettings(draft, path), file)) {
    for (const key of Object.keys(file.required ?? {})) removeSetting(draft, path, [key]);
  }
}

/** For a file that is all ours. It keeps the line ends that git gave it. */
export function writeWholeFile(draft: Draft, path: string, text: string): void {
  draft.writeText(path, withLineEnd(text, lineEndOf(draft.readText(path) ?? '')));
}

function removeFromList(draft: Draft, path: string, event: string, hook: OwnHook): void {
  removeSettingItems(draft, path, ['hooks', event], (entry) => isWholly(hook, entry));
  // The user may have put handlers of their own into our group.
  for (const index of entriesIn(readSettings(draft, path), event).keys()) {
    removeSettingItems(draft, path, ['hooks', event, index, 'hooks'], (handler) => isHandlerOf(hook, handler));
  }
}

function isWholly(hook: OwnHook, entry: unknown): boolean {
  const handlers = handlersOf(entry);
  return handlers.length > 0 && handlers.every((handler) => isHandlerOf(hook, handler));
}

function emptyPartsOf(settings: Fields, file: SharedHookFile, hook: OwnHook): string[] {
  if (holdsNothing(settings, file)) return [WHOLE_FILE];
  if (sizeOf(settings.hooks) === 0) return ['hooks'];
  return Object.keys(file.entries(hook)).filter((event) => sizeOf(fieldAt(settings, 'hooks', event)) === 0);
}

function holdsNothing(settings: Fields, { required = {} }: SharedHookFile): boolean {
  return Object.keys(settings).every((key) => key in required);
}

function sizeOf(container: unknown): number | undefined {
  return typeof container === 'object' && container ? Object.keys(container).length : undefined;
}
