// Turns the hook on or off that brings agents the nested files, imports and scoped rules which they cannot load.
import { HOOK_SCRIPT, type HookFormat, RULES_SCRIPT } from '../../../agents/hook-format.js';
import type { AgentId } from '../../../agents/ids.js';
import { hookFormatsOf } from '../../../agents/installed-hooks.js';
import type { Draft } from '../../../edit/draft.js';
import { installHook, removeHook, writeWholeFile } from '../../../edit/hooks/install.js';
import { STORE_FILE } from '../../../runtime/hook/store.js';

/** The texts of the hook's two files. */
export interface Scripts {
  hook: string;
  rules: string;
}

export function deliveryFormatsOf(team?: readonly AgentId[]): HookFormat[] {
  return hookFormatsOf(team).filter(({ delivery }) => delivery);
}

/** Also renews what is there. It does nothing for a team that has no use for it. */
export function addDelivery(draft: Draft, team: readonly AgentId[], scripts: Scripts): void {
  const formats = deliveryFormatsOf(team);
  if (formats.length === 0) return;
  for (const format of formats) installHook(draft, format, 'after-tool');
  writeWholeFile(draft, HOOK_SCRIPT, scripts.hook);
  writeWholeFile(draft, RULES_SCRIPT, scripts.rules);
}

/** For all agents. The script stays while guards need it. */
export function removeDelivery(draft: Draft): void {
  for (const format of deliveryFormatsOf()) removeHook(draft, format, 'after-tool');
  if (draft.isAbsent(RULES_SCRIPT)) return;
  draft.set(RULES_SCRIPT, { kind: 'absent' });
  if (draft.isAbsent(STORE_FILE)) draft.set(HOOK_SCRIPT, { kind: 'absent' });
}
