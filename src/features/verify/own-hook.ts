// A copy holds nothing of the repository's that could run. Where `bridge --hooks` is on, it gets our own hook afresh.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { entriesFor, HOOK_SCRIPT, hookFileOf, RULES_SCRIPT } from '../../agents/hook-format.js';
import type { AgentId } from '../../agents/ids.js';
import { hookFormatOf } from '../../agents/installed-hooks.js';
import { childOf, parentOf } from '../../workspace/paths.js';
import type { Scripts } from '../bridge/delivery/plan.js';
import { addSettings } from './session.js';

/** Both folders are in the copy. */
export function addOwnHook(agent: AgentId, root: string, startFolder: string, scripts: Scripts): void {
  const format = hookFormatOf(agent);
  const { file } = format;
  const entryPath = childOf(format.reachesSubfolders ? root : startFolder, hookFileOf(format, 'after-tool'));
  put(childOf(root, HOOK_SCRIPT), scripts.hook);
  put(childOf(root, RULES_SCRIPT), scripts.rules);
  if (file.kind === 'own') put(entryPath, file.texts['after-tool']?.('') ?? '');
  else {
    const entries = Object.entries(entriesFor(file, 'after-tool')).map(([name, entry]) => [name, [entry]]);
    addSettings(entryPath, { hooks: Object.fromEntries(entries) });
  }
}

function put(path: string, text: string): void {
  mkdirSync(parentOf(path), { recursive: true });
  rmSync(path, { force: true });
  writeFileSync(path, text);
}
