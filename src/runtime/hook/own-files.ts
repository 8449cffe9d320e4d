// An agent that is refused tends to reach for the guard itself. Its other settings stay open to it.
import {
  FALLBACK_SCRIPT,
  HOOK_EVENTS,
  HOOK_SCRIPT,
  type HookFormat,
  type OffSwitch,
} from '../../agents/hook-format.js';
import { holdsHook, hookFormatOf, hookPathOf } from '../../agents/installed-hooks.js';
import { fieldAt } from '../../document/data.js';
import { JSONC, parseJson } from '../../document/json.js';
import { childOf, isInside, parentOf, resolvePath } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { realPathOf } from './disk.js';
import type { Change } from './effects.js';
import { guardedFileFinder } from './guarded-file.js';
import { escapeGlob } from './path-pattern.js';
import { type Installation, STORE_FILE } from './store.js';

const JSON_STRING = /"(?:[^"\\]|\\.)*"/g;

interface OwnFile {
  path: string;
  /** `after` is undefined when the call does not show it. */
  isStillArmed(before: string, after: string | undefined): boolean;
}

/** The first of the guard's own files that these changes would remove or disarm. */
export function disarmedFile(
  disk: Workspace,
  hooks: readonly Installation[],
  changes: readonly Change[],
): string | undefined {
  const spellings = changes.flatMap(({ path }) => [resolvePath('', path), realPathOf(disk, path)]);
  // Most changes are nowhere near: these files lie in dot folders, or are settings that a link there leads to.
  const mayReach = (path: string): boolean =>
    isInside(disk.root, path) || /\/\.|\.json$/.test(path.replace(disk.root, ''));
  if (!spellings.some(mayReach)) return undefined;
  // A subfolder's files count for a change in their own dot folder, and not when the package around them goes.
  const isNear = ({ folder }: Installation): boolean =>
    !folder || spellings.some((path) => [`/${folder}/.`, `/${parentOf(STORE_FILE)}/`].some((at) => path.includes(at)));
  const files = [...[STORE_FILE, HOOK_SCRIPT, FALLBACK_SCRIPT].map(sealed), ...hooks.filter(isNear).flatMap(filesOf)];
  return files.find(({ path, isStillArmed }) => {
    const guardedFileOf = guardedFileFinder(disk, escapeGlob(path));
    return changes.filter(guardedFileOf).some(({ rewrite }) => {
      const before = disk.read(disk.absolute(path))?.decoded.text ?? '';
      return !isStillArmed(before, rewrite?.(before));
    });
  })?.path;
}

function sealed(path: string): OwnFile {
  return { path, isStillArmed: () => false };
}

function filesOf({ agent, folder = '' }: Installation): OwnFile[] {
  const format = hookFormatOf(agent);
  const path = hookPathOf(format, 'before-tool', { folder });
  return [
    format.file.kind === 'own' ? sealed(path) : keepingOurEntry(format, path),
    ...(format.offSwitches ?? []).map((offSwitch) => leavingHooksOn(offSwitch, folder)),
  ];
}

function keepingOurEntry(format: HookFormat, path: string): OwnFile {
  const holds = (text: string): boolean => holdsHook(format, 'before-tool', text);
  const commandsIn = (text: string): string[] =>
    text.match(JSON_STRING)?.filter((it) => it.includes(HOOK_SCRIPT)) ?? [];
  return {
    path,
    isStillArmed: (before, after = '') =>
      !holds(before) || (holds(after) && commandsIn(before).every((command) => after.includes(command))),
  };
}

function leavingHooksOn({ path, keys, isOff }: OffSwitch, folder: string): OwnFile {
  const isOffIn = (text: string): boolean =>
    isOff(fieldAt(parseJson(text, JSONC).value, ...keys), HOOK_EVENTS['before-tool'].label);
  return { path: childOf(folder, path), isStillArmed: (before, after = '') => isOffIn(before) || !isOffIn(after) };
}
