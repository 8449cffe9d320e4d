// A subfolder without settings of its own gets a link to one file with our entries, which keeps a monorepo's diff small.
// A link to the root's settings would bring the team's other hooks too, whose paths are wrong from there.
import type { HookEvent, HookFormat } from '../../agents/hook-format.js';
import { hookPathOf } from '../../agents/installed-hooks.js';
import { parentOf } from '../../workspace/paths.js';
import type { Draft } from '../draft.js';

export function linkedFileOf({ agent }: HookFormat): string {
  return `.agentbrief/hooks/${agent}.json`;
}

/** Makes the link where that can work. `installHook` then writes through it. */
export function linkHookFile(draft: Draft, format: HookFormat, event: HookEvent, folder: string): void {
  const path = hookPathOf(format, event, { folder });
  const parent = draft.base.absolute(parentOf(path));
  const isPossible = format.followsLinks && format.file.kind === 'shared' && draft.base.resolve(parent).real === parent;
  if (!isPossible || draft.stateOf(path).kind !== 'absent') return;
  draft.set(path, { kind: 'link', target: '../'.repeat(path.split('/').length - 1) + linkedFileOf(format) });
}

export function isLinked(draft: Draft, format: HookFormat, event: HookEvent, folder: string): boolean {
  const state = draft.stateOf(hookPathOf(format, event, { folder }));
  return state.kind === 'link' && state.target.endsWith(linkedFileOf(format));
}

/** Takes our link out, unless someone has put settings of their own behind it. Call it after `removeHook`. */
export function unlinkHookFile(draft: Draft, format: HookFormat, event: HookEvent, folder: string): void {
  if (!isLinked(draft, format, event, folder)) return;
  if (/^\s*(?:\{\s*\})?\s*$/.test(draft.readText(linkedFileOf(format)) ?? '')) {
    for (const path of [hookPathOf(format, event, { folder }), linkedFileOf(format)])
      draft.set(path, { kind: 'absent' });
  }
}
