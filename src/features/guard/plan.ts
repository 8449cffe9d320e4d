import { HOOK_SCRIPT } from '../../agents/hook-format.js';
import type { AgentId } from '../../agents/ids.js';
import { hookFormatOf, hookFormatsOf, hookPathOf } from '../../agents/installed-hooks.js';
import type { Draft } from '../../edit/draft.js';
import { installHook, removeHook, writeWholeFile } from '../../edit/hooks/install.js';
import {
  type Guard,
  type Installation,
  isPathGuard,
  parseStore,
  STORE_FILE,
  STORE_VERSION,
  type Store,
  subjectOf,
} from '../../runtime/hook/store.js';
import { parentOf } from '../../workspace/paths.js';
import { ruleOf } from './rule-text.js';
import { addRule, removeRule } from './rules.js';

/** Where the hook is wanted. */
export interface Setup {
  agents: readonly AgentId[];
  /** The text of the hook's script. */
  script: string;
  /** Start folders besides the root. */
  folders?: readonly string[] | undefined;
  /** Also in this person's own settings, for the agents that have such. */
  isPersonal?: boolean | undefined;
}

/** It sees the file even when git ignores it. */
export function storeIn(draft: Draft): Store {
  const text = draft.readText(STORE_FILE);
  return text === undefined ? { guards: [], hooks: [] } : parseStore(text);
}

export function isSameSubject(a: Guard, b: Guard): boolean {
  return isPathGuard(a) === isPathGuard(b) && subjectOf(a) === subjectOf(b);
}

/** A guard that is there already takes on the options given, and keeps its others. */
export function addGuards(draft: Draft, added: readonly Guard[], setup: Setup): void {
  const store = storeIn(draft);
  for (const guard of added) {
    const index = store.guards.findIndex((other) => isSameSubject(other, guard));
    const old = store.guards[index];
    const given = Object.entries(guard).filter(([, value]) => value !== undefined);
    const merged = { ...old, ...Object.fromEntries(given) } as Guard;
    if (old && ruleOf(old) !== ruleOf(merged)) removeRule(draft, old);
    store.guards[old ? index : store.guards.length] = merged;
    addRule(draft, merged);
  }
  installHooks(draft, store, setup);
}

/** Writes the script, the store and the hooks, and renews those that are there. */
export function installHooks(draft: Draft, store: Store, { agents, script, folders = [], isPersonal }: Setup): void {
  const added = hookFormatsOf(agents).flatMap(({ agent, reachesSubfolders }) =>
    ['', ...(reachesSubfolders ? [] : folders)].map((folder) => ({
      agent,
      folder: folder || undefined,
    })),
  );
  const hooks: Installation[] = [...store.hooks];
  const isRenewed = ({ agent, folder = '' }: Installation): boolean =>
    agents.includes(agent) && draft.base.isFolder(draft.base.absolute(folder));
  for (const place of [...store.hooks.filter(isRenewed), ...added]) {
    const before = installHook(draft, hookFormatOf(place.agent), 'before-tool', place);
    const isKnown = hooks.some(({ agent, folder }) => agent === place.agent && folder === place.folder);
    if (!isKnown) hooks.push({ ...place, before: before.length > 0 ? before : undefined });
  }
  for (const format of isPersonal ? hookFormatsOf(agents) : [])
    installHook(draft, format, 'before-tool', { isPersonal });
  writeWholeFile(draft, HOOK_SCRIPT, script);
  writeStore(draft, { guards: store.guards, hooks });
}

/** With the last guard go the script, the store and every hook. */
export function removeGuards(draft: Draft, removed: readonly Guard[]): void {
  const { guards, hooks } = storeIn(draft);
  for (const guard of removed) removeRule(draft, guard);
  const left = guards.filter((guard) => !removed.some((other) => isSameSubject(other, guard)));
  if (left.length > 0) {
    writeStore(draft, { guards: left, hooks });
    return;
  }
  for (const place of hooks) removeHook(draft, hookFormatOf(place.agent), 'before-tool', place);
  for (const format of hookFormatsOf().filter(({ personalFile }) => personalFile)) {
    const path = hookPathOf(format, 'before-tool', { isPersonal: true });
    const isLinked = [path, parentOf(path)].some((at) => draft.base.resolve(draft.base.absolute(at)).linkTarget);
    if (!isLinked) removeHook(draft, format, 'before-tool', { isPersonal: true });
  }
  for (const path of [STORE_FILE, HOOK_SCRIPT]) draft.set(path, { kind: 'absent' });
}

// An item to a line, so that two branches' guards merge well.
function writeStore(draft: Draft, store: Store): void {
  const old = draft.readText(STORE_FILE);
  if (old !== undefined && JSON.stringify(parseStore(old)) === JSON.stringify(store)) return;
  const list = (items: readonly object[]): string => items.map((item) => `    ${JSON.stringify(item)}`).join(',\n');
  const lists = Object.entries(store).map(([key, items]) => `  "${key}": [\n${list(items)}\n  ]`);
  writeWholeFile(draft, STORE_FILE, `{\n  "version": ${STORE_VERSION},\n${lists.join(',\n')}\n}\n`);
}
