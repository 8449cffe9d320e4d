// An agent that is refused tends to reach for the guard itself. Its other settings stay open to it.
import { HOOK_FORMATS, hookFileOf } from '../../agents/hook-formats.js';
import { childOf } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { Change } from './effects.js';
import { guardedFileFinder } from './guarded-file.js';
import { escapeGlob } from './path-pattern.js';
import { GUARD_HOOK, type Installation, STORE_FILE } from './store.js';

const JSON_STRING = /"(?:[^"\\]|\\.)*"/g;
const OFF_SWITCH =
  /"disableAllHooks"\s*:\s*true|"hooksConfig"\s*:\s*\{[^{}]*(?:"enabled"\s*:\s*false|"agentbrief-guard")/;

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
  const files = [sealed(STORE_FILE), sealed(GUARD_HOOK.script), ...hooks.flatMap(filesOf)];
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
  const { file, offSwitches = [] } = HOOK_FORMATS[agent];
  const path = childOf(folder, hookFileOf(agent, GUARD_HOOK.name));
  return [
    file.kind === 'own' ? sealed(path) : { path, isStillArmed: keepsOurCommands },
    ...offSwitches.map((offSwitch) => ({ path: childOf(folder, offSwitch.path), isStillArmed: leavesHooksOn })),
  ];
}

function keepsOurCommands(before: string, after = ''): boolean {
  const commands = before.match(JSON_STRING)?.filter((text) => text.includes(GUARD_HOOK.script)) ?? [];
  return commands.every((command) => after.includes(command));
}

function leavesHooksOn(before: string, after = ''): boolean {
  return OFF_SWITCH.test(before) || !OFF_SWITCH.test(after);
}
