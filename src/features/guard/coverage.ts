// Where the guards hold for each agent, judged from the files as they are.
import { HOOK_EVENTS, HOOK_SCRIPT, type HookFormat } from '../../agents/hook-format.js';
import type { AgentId } from '../../agents/ids.js';
import { type HookPlace, hasHook, hookFormatOf, hookPathOf } from '../../agents/installed-hooks.js';
import { AGENTS } from '../../agents/registry.js';
import { trace } from '../../agents/trace.js';
import { fieldAt } from '../../document/data.js';
import { JSONC, parseJson } from '../../document/json.js';
import type { Store } from '../../runtime/hook/store.js';
import { groupBy, unique } from '../../text/collections.js';
import { childOf } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { scriptFaultOf } from './script.js';
import { likelyStartFolders } from './start-folders.js';

const INSTALL = 'agentbrief guard install';

export interface Hole {
  kind: 'no-script' | 'outdated' | 'not-installed' | 'bad-settings' | 'switched-off' | 'subfolder' | 'ignored';
  /** The start folders known to have it; the root is ".". */
  folders: string[];
  message: string;
  /** How to fix it. */
  mend: string;
}

export interface Coverage {
  agent: AgentId;
  basis: 'observed' | 'documented';
  /** The root's file for the hook. */
  file: string;
  /** Whether it is guarded from every start folder, not only from those in `guardedFrom`. */
  everywhere: boolean;
  guardedFrom: string[];
  holes: Hole[];
  /** What each person must still do. */
  consent: string | undefined;
  /** How a session comes to run without hooks. */
  bypass: string | undefined;
}

export type Fault = Omit<Hole, 'folders'>;

/**
 * Of those agents that have hooks. The start folders looked at are the root, `current`, the likely ones and those with
 * the hook. `script` is this release's.
 */
export function coveragesOf(
  workspace: Workspace,
  store: Store,
  agents: readonly AgentId[],
  current: string,
  script: string,
): Coverage[] {
  const installed = store.hooks
    .map(({ folder = '' }) => folder)
    .filter((it) => workspace.isFolder(workspace.absolute(it)));
  const folders = unique(['', current, ...installed, ...likelyStartFolders(workspace, store.guards)]);
  const isOutdated = workspace.read(workspace.absolute(HOOK_SCRIPT))?.utf8.replaceAll('\r\n', '\n') !== script;
  return agents
    .filter((agent) => AGENTS[agent].hooks)
    .map((agent) => coverageOf(workspace, agent, folders, isOutdated));
}

function coverageOf(workspace: Workspace, agent: AgentId, folders: readonly string[], isOutdated: boolean): Coverage {
  const format = hookFormatOf(agent);
  const { reachesSubfolders, personalFile, consent, bypass } = format;
  const isPersonal = Boolean(personalFile) && hasHook(workspace, format, 'before-tool', { isPersonal: true });
  const noScript = scriptFault(workspace);
  const rootFault = noScript ?? entryFault(workspace, format, { isPersonal });
  const faultIn = (folder: string): Fault | undefined => {
    if (folder === '' || reachesSubfolders || isPersonal || noScript) return rootFault;
    const fault = entryFault(workspace, format, { folder });
    return fault?.kind === 'not-installed' ? (rootFault ?? subfolderFault(format)) : fault;
  };
  const verdicts = folders.map((folder) => ({ folder: folder || '.', fault: faultIn(folder) }));
  const faulty = verdicts.flatMap(({ folder, fault }) => (fault ? [{ folder, fault }] : []));
  const holes = [...groupBy(faulty, ({ fault }) => fault.message).values()].map((group) => ({
    ...group[0].fault,
    folders: group.map(({ folder }) => folder),
  }));
  const everywhere = !rootFault && (reachesSubfolders || isPersonal);
  if (!everywhere && !rootFault && !holes.some(({ kind }) => kind === 'subfolder')) {
    holes.push({ ...subfolderFault(format), folders: [] });
  }
  const file = hookPathOf(format, 'before-tool');
  if (!rootFault && isLeftOutOfClones(workspace, file)) {
    const message = `git ignores ${file}, so a clone has no guards`;
    holes.push({ kind: 'ignored', message, mend: `git add -f ${file}`, folders: [] });
  }
  if (!rootFault && isOutdated) {
    const message = `${HOOK_SCRIPT} is from another release, and may miss tools and spellings`;
    holes.push({ kind: 'outdated', message, mend: INSTALL, folders: [] });
  }
  const guardedFrom = verdicts.flatMap(({ folder, fault }) => (fault ? [] : [folder]));
  return { agent, basis: AGENTS[agent].basis, file, everywhere, guardedFrom, holes, consent, bypass };
}

export function isLeftOutOfClones(workspace: Workspace, path: string): boolean {
  return !workspace.index.has(path) && workspace.isIgnored(path);
}

export function scriptFault(workspace: Workspace): Fault | undefined {
  const message = scriptFaultOf(workspace);
  return message === undefined ? undefined : { kind: 'no-script', message, mend: INSTALL };
}

function subfolderFault({ personalFile }: HookFormat): Fault {
  const personal = personalFile ? ', or --personal for all on this machine' : '';
  const message = 'started in a subfolder without its own entry, it runs no hook';
  return { kind: 'subfolder', message, mend: `${INSTALL} FOLDER${personal}` };
}

/** Why the agent would not run the guard's entry at this place. */
export function entryFault(workspace: Workspace, format: HookFormat, place: HookPlace): Fault | undefined {
  const { agent, file, followsLinks, offSwitches = [] } = format;
  const path = hookPathOf(format, 'before-tool', place);
  const textOf = (at: string): string | undefined => workspace.read(workspace.absolute(at))?.decoded.text;
  const { real, linkTarget } = workspace.resolve(workspace.absolute(path));
  if (linkTarget !== undefined && !followsLinks) {
    return { kind: 'bad-settings', message: `${path} is dropped, as it is a link`, mend: 'put a copy in its place' };
  }
  const { error } = path.endsWith('.json')
    ? parseJson(textOf(path) ?? '{}', file.kind === 'shared' ? file.dialect : {})
    : {};
  if (error) return { kind: 'bad-settings', message: `${path} is dropped: ${error}`, mend: 'fix that file' };
  if (!hasHook(workspace, format, 'before-tool', place)) {
    return { kind: 'not-installed', message: `the hook is not in ${path}`, mend: `${INSTALL} --agent ${agent}` };
  }
  // One value of the wrong type makes some agents drop the whole file.
  const startFolder = workspace.absolute(place.folder ?? '');
  const faults = file.kind === 'shared' ? trace(agent, { workspace, startFolder }).faults : [];
  const dropped = faults.find((it) => it.rule === 'bad-settings' && it.severity === 'error' && it.file.real === real);
  if (dropped) return { kind: 'bad-settings', message: `${path}: ${dropped.message}`, mend: dropped.help };
  for (const { path: name, keys, isOff } of offSwitches) {
    const at = childOf(place.folder ?? '', name);
    if (isOff(fieldAt(parseJson(textOf(at) ?? '{}', JSONC).value, ...keys), HOOK_EVENTS['before-tool'].label)) {
      const message = `${keys.join('.')} in ${at} turns the hook off`;
      return { kind: 'switched-off', message, mend: 'take that setting out' };
    }
  }
  return undefined;
}
