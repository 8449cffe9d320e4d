import { FALLBACK_SCRIPT, HOOK_SCRIPT, RULES_SCRIPT } from '../../agents/hook-format.js';
import type { AgentId } from '../../agents/ids.js';
import { holdsOnlyOurHooks, hookFormatOf, hookFormatsOf, hookPathOf } from '../../agents/installed-hooks.js';
import type { Draft } from '../../edit/draft.js';
import { installHook, removeHook, writeWholeFile } from '../../edit/hooks/install.js';
import { isLinked, linkedFileOf, linkHookFile, unlinkHookFile } from '../../edit/hooks/link.js';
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
import { groupBy } from '../../text/collections.js';
import { AgentbriefError } from '../../text/errors.js';
import { parentOf } from '../../workspace/paths.js';
import { fallbackScript } from './fallback.js';
import { ruleOf } from './rule-text.js';
import { addRule, removeRule } from './rules.js';

/** Where the hook is wanted. */
export interface Setup {
  agents: readonly AgentId[];
  /** The text of the hook's script. */
  script: string;
  /** Start folders besides the root, and the agents that are wanted there. */
  folders: readonly string[];
  folderAgents: readonly AgentId[];
  usesLinks: boolean;
  /** Puts files in place of the links that are there. */
  copiesLinks: boolean;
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
export function addGuards(draft: Draft, added: readonly Guard[]): void {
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
  writeStore(draft, store);
}

/** Writes the script, the store and the hooks, and renews those that are there. */
export function installHooks(draft: Draft, setup: Setup): void {
  const { guards, hooks: known } = storeIn(draft);
  const formats = hookFormatsOf(setup.agents);
  const hooks = known.filter(({ folder = '' }) => draft.base.isFolder(draft.base.absolute(folder)));
  const inFolders = hookFormatsOf(setup.folderAgents).filter(({ reachesSubfolders }) => !reachesSubfolders);
  const wanted: Installation[] = [
    ...hooks.filter(({ agent }) => formats.includes(hookFormatOf(agent))),
    ...formats.map(({ agent }) => ({ agent })),
    ...inFolders.flatMap(({ agent }) => setup.folders.filter(Boolean).map((folder) => ({ agent, folder }))),
  ];
  const usesLinks = setup.usesLinks && !hooks.some((place) => isCopy(draft, place));
  for (const [place] of groupBy(wanted, ({ agent, folder }) => `${agent} ${folder}`).values()) {
    const before = installAt(draft, place, { ...setup, usesLinks });
    if (before && !hooks.includes(place)) hooks.push({ ...place, before: before.length > 0 ? before : undefined });
  }
  for (const format of formats) {
    if (setup.isPersonal) installHook(draft, format, 'before-tool', { isPersonal: true });
    if (setup.copiesLinks) draft.set(linkedFileOf(format), { kind: 'absent' });
  }
  writeWholeFile(draft, HOOK_SCRIPT, setup.script);
  writeStore(draft, { guards, hooks });
}

/** Undefined for a subfolder whose settings cannot be changed, which is then listed as a hole. */
function installAt(
  draft: Draft,
  { agent, folder }: Installation,
  { usesLinks, copiesLinks }: Setup,
): string[] | undefined {
  const format = hookFormatOf(agent);
  if (!folder) return installHook(draft, format, 'before-tool');
  try {
    const path = hookPathOf(format, 'before-tool', { folder });
    if (usesLinks) linkHookFile(draft, format, 'before-tool', folder);
    if (copiesLinks && isLinked(draft, format, 'before-tool', folder)) {
      draft.set(path, draft.stateOf(linkedFileOf(format)));
    }
    return installHook(draft, format, 'before-tool', { folder });
  } catch (error) {
    if (error instanceof AgentbriefError) return undefined;
    throw error;
  }
}

/** A team that has copies where links would do has chosen them, as for a teammate on Windows. */
function isCopy({ base }: Draft, { agent, folder }: Installation): boolean {
  const format = hookFormatOf(agent);
  const path = base.absolute(hookPathOf(format, 'before-tool', { folder }));
  const isFile = Boolean(folder) && format.followsLinks && base.resolve(path).linkTarget === undefined;
  return isFile && holdsOnlyOurHooks(base.read(path)?.utf8 ?? '');
}

/** With the last guard go the store, every hook and, unless it also delivers instructions, the script. */
export function removeGuards(draft: Draft, removed: readonly Guard[]): void {
  const { guards, hooks } = storeIn(draft);
  for (const guard of removed) removeRule(draft, guard);
  const left = guards.filter((guard) => !removed.some((other) => isSameSubject(other, guard)));
  if (left.length > 0) {
    writeStore(draft, { guards: left, hooks });
    return;
  }
  for (const place of hooks) removeHook(draft, hookFormatOf(place.agent), 'before-tool', place);
  for (const { agent, folder = '' } of hooks) unlinkHookFile(draft, hookFormatOf(agent), 'before-tool', folder);
  for (const format of hookFormatsOf().filter(({ personalFile }) => personalFile)) {
    const path = hookPathOf(format, 'before-tool', { isPersonal: true });
    const isShared = [path, parentOf(path)].some((at) => draft.base.resolve(draft.base.absolute(at)).linkTarget);
    if (!isShared) removeHook(draft, format, 'before-tool', { isPersonal: true });
  }
  for (const path of [STORE_FILE, FALLBACK_SCRIPT]) draft.set(path, { kind: 'absent' });
  if (draft.isAbsent(RULES_SCRIPT)) draft.set(HOOK_SCRIPT, { kind: 'absent' });
}

// An item to a line, so that two branches' guards merge well.
function writeStore(draft: Draft, store: Store): void {
  const fallback = fallbackScript(store.guards);
  if (fallback) writeWholeFile(draft, FALLBACK_SCRIPT, fallback);
  else draft.set(FALLBACK_SCRIPT, { kind: 'absent' });
  const old = draft.readText(STORE_FILE);
  if (old !== undefined && JSON.stringify(parseStore(old)) === JSON.stringify(store)) return;
  const list = (items: readonly object[]): string => items.map((item) => `    ${JSON.stringify(item)}`).join(',\n');
  const lists = Object.entries(store).map(([key, items]) => `  "${key}": [\n${list(items)}\n  ]`);
  writeWholeFile(draft, STORE_FILE, `{\n  "version": ${STORE_VERSION},\n${lists.join(',\n')}\n}\n`);
}
