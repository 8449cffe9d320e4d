// Where the guards hold for each agent, judged from the files as they are.
import { catalogOf } from '../../agents/catalog.js';
import { HOOK_EVENTS, HOOK_SCRIPT } from '../../agents/hook-format.js';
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

export interface Hole {
  kind: 'no-script' | 'not-installed' | 'bad-settings' | 'switched-off' | 'subfolder' | 'ignored';
  /** The start folders known to have it; the root is ".". */
  folders: string[];
  message: string;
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

type Fault = Omit<Hole, 'folders'>;

/** The start folders looked at are the root, `current`, those with instructions and those with the hook. */
export function coverageOf(workspace: Workspace, store: Store, agent: AgentId, current: string): Coverage {
  const { reachesSubfolders, personalFile, consent, bypass } = hookFormatOf(agent);
  const instructed = catalogOf(workspace).flatMap(({ folder, kind }) => (kind === 'instructions' ? [folder] : []));
  const folders = unique(['', current, ...store.hooks.map(({ folder = '' }) => folder), ...instructed]);
  const isPersonal =
    Boolean(personalFile) && hasHook(workspace, hookFormatOf(agent), 'before-tool', { isPersonal: true });
  const rootFault = faultAt(workspace, agent, { isPersonal });
  const faultIn = (folder: string): Fault | undefined => {
    if (folder === '' || reachesSubfolders || isPersonal) return rootFault;
    const fault = faultAt(workspace, agent, { folder });
    return fault?.kind === 'not-installed' ? (rootFault ?? subfolderFault(agent)) : fault;
  };
  const verdicts = folders.map((folder) => ({ folder: folder || '.', fault: faultIn(folder) }));
  const faulty = verdicts.flatMap(({ folder, fault }) => (fault ? [{ folder, fault }] : []));
  const holes = [...groupBy(faulty, ({ fault }) => fault.message).values()].map((group) => ({
    ...group[0].fault,
    folders: group.map(({ folder }) => folder),
  }));
  const everywhere = !rootFault && (reachesSubfolders || isPersonal);
  if (!everywhere && !rootFault && !holes.some(({ kind }) => kind === 'subfolder')) {
    holes.push({ ...subfolderFault(agent), folders: [] });
  }
  const file = hookPathOf(hookFormatOf(agent), 'before-tool');
  if (!rootFault && !workspace.index.has(file) && workspace.isIgnored(file)) {
    const message = `git ignores ${file}, so a clone has no guards`;
    holes.push({ kind: 'ignored', message, mend: `git add -f ${file}`, folders: [] });
  }
  const guardedFrom = verdicts.flatMap(({ folder, fault }) => (fault ? [] : [folder]));
  return { agent, basis: AGENTS[agent].basis, file, everywhere, guardedFrom, holes, consent, bypass };
}

function subfolderFault(agent: AgentId): Fault {
  const personal = hookFormatOf(agent).personalFile ? ', or --personal for all on this machine' : '';
  const message = "started in a subfolder, it does not read the root's hooks";
  return { kind: 'subfolder', message, mend: `agentbrief guard install FOLDER${personal}` };
}

function faultAt(workspace: Workspace, agent: AgentId, place: HookPlace): Fault | undefined {
  const { file, offSwitches = [] } = hookFormatOf(agent);
  const path = hookPathOf(hookFormatOf(agent), 'before-tool', place);
  const textOf = (at: string): string | undefined => workspace.read(workspace.absolute(at))?.decoded.text;
  if (!workspace.isFile(workspace.absolute(HOOK_SCRIPT))) {
    return { kind: 'no-script', message: `${HOOK_SCRIPT} is missing`, mend: 'agentbrief guard install' };
  }
  const { error } = path.endsWith('.json')
    ? parseJson(textOf(path) ?? '{}', file.kind === 'shared' ? file.dialect : {})
    : {};
  if (error) return { kind: 'bad-settings', message: `it drops ${path}: ${error}`, mend: 'fix that file' };
  if (!hasHook(workspace, hookFormatOf(agent), 'before-tool', place)) {
    return {
      kind: 'not-installed',
      message: `the hook is not in ${path}`,
      mend: `agentbrief guard install --agent ${agent}`,
    };
  }
  // One value of the wrong type makes some agents drop the whole file.
  const { real } = workspace.resolve(workspace.absolute(path));
  const startFolder = workspace.absolute(place.folder ?? '');
  const faults = file.kind === 'shared' ? trace(agent, { workspace, startFolder }).faults : [];
  const dropped = faults.find((it) => it.rule === 'bad-settings' && it.severity === 'error' && it.file.real === real);
  if (dropped) return { kind: 'bad-settings', message: `${path}: ${dropped.message}`, mend: dropped.help };
  for (const { path: name, keys, isOff } of offSwitches) {
    const at = childOf(place.folder ?? '', name);
    if (isOff(fieldAt(parseJson(textOf(at) ?? '{}', JSONC).value, ...keys), HOOK_EVENTS['before-tool'].label)) {
      return {
        kind: 'switched-off',
        message: `${keys.join('.')} in ${at} turns the hook off`,
        mend: 'take that setting out',
      };
    }
  }
  return undefined;
}
