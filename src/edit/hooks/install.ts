// Puts our entry for an event into an agent's settings, and takes it out again. All else there stays as it is.
import {
  entriesFor,
  HOOK_EVENTS,
  type HookEvent,
  type HookFormat,
  type SharedHookFile,
} from '../../agents/hook-format.js';
import {
  entriesIn,
  type HookPlace,
  handlersOf,
  holdsHook,
  hookPathOf,
  isHandlerOf,
} from '../../agents/installed-hooks.js';
import { type Fields, fieldAt } from '../../document/data.js';
import { lineEndOf, withLineEnd } from '../../text/lines.js';
import type { Draft } from '../draft.js';
import { appendSetting, readSettings, removeSetting, removeSettingItems, setSetting } from '../settings/edit.js';

/**
 * Also brings an earlier form of the hook up to date. Returns notes such as "empty hooks" on what it filled in;
 * given them as `before`, `removeHook` leaves that as it was.
 */
export function installHook(draft: Draft, format: HookFormat, event: HookEvent, place: HookPlace = {}): string[] {
  const { file } = format;
  const path = hookPathOf(format, event, place);
  if (file.kind === 'own') {
    const text = file.texts[event]?.(place.folder ? '../'.repeat(place.folder.split('/').length) : '');
    if (text !== undefined) writeWholeFile(draft, path, text);
    return [];
  }
  const settings = readSettings(draft, path, file.dialect);
  const before = draft.readText(path) === undefined ? [] : gapsIn(settings, file, event);
  if (format.isApprovedByText && holdsHook(format, event, draft.readText(path) ?? '')) return before;
  for (const [key, value] of Object.entries(file.required ?? {})) {
    if (!(key in settings)) setSetting(draft, path, [key], value);
  }
  for (const [name, entry] of Object.entries(entriesFor(file, event))) {
    // In place, because an agent may know an approved hook by its position.
    const index = entriesIn(settings, name).findIndex((old) => isWholly(event, old));
    if (index >= 0) setSetting(draft, path, ['hooks', name, index], entry);
    else {
      removeFromList(draft, path, name, event);
      appendSetting(draft, path, ['hooks', name], entry);
    }
  }
  return before;
}

export function removeHook(
  draft: Draft,
  format: HookFormat,
  event: HookEvent,
  place: HookPlace & { before?: readonly string[] } = {},
): void {
  const { file } = format;
  const { before = [] } = place;
  const path = hookPathOf(format, event, place);
  const text = draft.readText(path);
  if (text === undefined) return;
  if (file.kind === 'own') {
    draft.set(path, { kind: 'absent' });
    return;
  }
  if (!text.includes(HOOK_EVENTS[event].marker)) return;
  for (const name of Object.keys(entriesFor(file, event))) {
    // What was there and empty stays.
    const kept = before.includes(`empty ${name}`) ? 2 : before.includes('empty hooks') ? 1 : 0;
    removeFromList(draft, path, name, event, kept);
  }
  const wasEmpty = before.includes('empty file');
  for (const key of Object.keys(file.required ?? {})) {
    const isOurs = before.includes(`no ${key}`) || (!wasEmpty && holdsNothing(readSettings(draft, path), file));
    if (isOurs) removeSetting(draft, path, [key]);
  }
  if (wasEmpty && draft.readText(path) === undefined) draft.writeText(path, `{}${text.slice(text.trimEnd().length)}`);
}

/** For a file that is all ours. It keeps the line ends that git gave it. */
export function writeWholeFile(draft: Draft, path: string, text: string): void {
  draft.writeText(path, withLineEnd(text, lineEndOf(draft.readText(path) ?? '')));
}

function removeFromList(draft: Draft, path: string, name: string, event: HookEvent, kept = 0): void {
  removeSettingItems(draft, path, ['hooks', name], (entry) => isWholly(event, entry), kept);
  // The user may have put handlers of their own into our group.
  for (const index of entriesIn(readSettings(draft, path), name).keys()) {
    removeSettingItems(draft, path, ['hooks', name, index, 'hooks'], (handler) => isHandlerOf(event, handler));
  }
}

function isWholly(event: HookEvent, entry: unknown): boolean {
  const handlers = handlersOf(entry);
  return handlers.length > 0 && handlers.every((handler) => isHandlerOf(event, handler));
}

function gapsIn(settings: Fields, file: SharedHookFile, event: HookEvent): string[] {
  const empty = [
    ...(holdsNothing(settings, file) ? ['file'] : []),
    ...(sizeOf(settings.hooks) === 0 ? ['hooks'] : []),
    ...Object.keys(entriesFor(file, event)).filter((name) => sizeOf(fieldAt(settings, 'hooks', name)) === 0),
  ];
  const missing = Object.keys(file.required ?? {}).filter((key) => !(key in settings));
  return [...empty.map((name) => `empty ${name}`), ...missing.map((key) => `no ${key}`)];
}

function holdsNothing(settings: Fields, { required = {} }: SharedHookFile): boolean {
  return Object.keys(settings).every((key) => key in required);
}

function sizeOf(container: unknown): number | undefined {
  return typeof container === 'object' && container ? Object.keys(container).length : undefined;
}
