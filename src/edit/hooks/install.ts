// Puts one of our hooks into an agent's settings, and takes it out again. All else there stays as it is.
import { markerOf, type OwnHook, type SharedHookFile } from '../../agents/hook-format.js';
import { HOOK_FORMATS } from '../../agents/hook-formats.js';
import type { AgentId } from '../../agents/ids.js';
import { entriesIn, type HookPlace, handlersOf, hookPathOf, isHandlerOf } from '../../agents/installed-hooks.js';
import { type Fields, fieldAt } from '../../document/data.js';
import { lineEndOf, withLineEnd } from '../../text/lines.js';
import type { Draft } from '../draft.js';
import { appendSetting, readSettings, removeSetting, removeSettingItems, setSetting } from '../settings/edit.js';

/**
 * Also brings an earlier form of the hook up to date. Returns notes such as "empty hooks" on what it filled in;
 * given them as `before`, `removeHook` leaves that as it was.
 */
export function installHook(draft: Draft, agent: AgentId, hook: OwnHook, place: HookPlace = {}): string[] {
  const { file } = HOOK_FORMATS[agent];
  const path = hookPathOf(agent, hook, place);
  if (file.kind === 'own') {
    writeWholeFile(draft, path, file.text(hook, place.folder ? '../'.repeat(place.folder.split('/').length) : ''));
    return [];
  }
  const settings = readSettings(draft, path, file.dialect);
  const before = draft.readText(path) === undefined ? [] : gapsIn(settings, file, hook);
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
  return before;
}

export function removeHook(
  draft: Draft,
  agent: AgentId,
  hook: OwnHook,
  place: HookPlace & { before?: readonly string[] } = {},
): void {
  const { file } = HOOK_FORMATS[agent];
  const { before = [] } = place;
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
    if (isEmptied && before.includes(`empty ${event}`)) setSetting(draft, path, ['hooks', event], []);
    else if (isEmptied && before.includes('empty hooks') && sizeOf(settings.hooks) === 1)
      setSetting(draft, path, ['hooks'], {});
    else removeFromList(draft, path, event, hook);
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

function gapsIn(settings: Fields, file: SharedHookFile, hook: OwnHook): string[] {
  const empty = [
    ...(holdsNothing(settings, file) ? ['file'] : []),
    ...(sizeOf(settings.hooks) === 0 ? ['hooks'] : []),
    ...Object.keys(file.entries(hook)).filter((event) => sizeOf(fieldAt(settings, 'hooks', event)) === 0),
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
