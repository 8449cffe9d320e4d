// From an agent's description of a tool call to its effects.
import type { HookFormat } from '../../agents/hook-format.js';
import type { Action, Tool } from '../../agents/hook-tools.js';
import { hookFormatsOf } from '../../agents/installed-hooks.js';
import { type Fields, isFields } from '../../document/data.js';
import { portable } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { pathFrom } from './disk.js';
import type { Change, Effects, Git } from './effects.js';
import { envelopeChanges } from './patch.js';
import { asPosixScript } from './shell/powershell.js';
import { effectsOfScript } from './shell/shell.js';

export interface Call {
  actions: Action[];
  cwd: string;
  /** Set for a tool that changes files or runs commands, when its arguments are not the ones known. */
  unreadInput?: Fields | undefined;
}

/** `startFolder` stands in when the agent names no folder. */
export function toCall(format: HookFormat, payload: Fields, startFolder: string): Call {
  const call = format.readCall(payload);
  const input = toInput(call.input);
  // Some agents run another's entries, so where its own tool does not fit, every agent's of that name is tried.
  const own = Object.hasOwn(format.tools, String(call.tool)) ? format.tools[String(call.tool)]?.(input) : undefined;
  const readings = own?.length
    ? [own]
    : [format, ...hookFormatsOf()].flatMap((it) => toolsNamed(it, call.tool)).map((tool) => tool(input));
  const actions = readings.find(({ length }) => length > 0) ?? [];
  const cwd = pathFrom(portable(startFolder), typeof call.cwd === 'string' ? call.cwd : '');
  const isUnread = actions.length === 0 && (readings.length > 0 || typeof call.tool !== 'string');
  return { actions, cwd, unreadInput: isUnread ? (readings.length > 0 ? input : payload) : undefined };
}

export function effectsOf({ actions, cwd, unreadInput }: Call, disk: Workspace, git: Git): Effects {
  const [first] = actions;
  if (first?.kind !== 'shell') {
    const unread = unreadInput
      ? [{ text: JSON.stringify(unreadInput), cause: 'its arguments have an unknown form' }]
      : [];
    return { changes: actions.flatMap((it) => changesOf(it, cwd, disk)), runs: [], unread };
  }
  const { script, dialect, folder = '' } = first;
  const isPowerShell = dialect === 'powershell' || (dialect === 'native' && process.platform === 'win32');
  return effectsOfScript(isPowerShell ? asPosixScript(script) : script, pathFrom(cwd, folder), disk, git, isPowerShell);
}

function changesOf(action: Action, cwd: string, disk: Workspace): Change[] {
  if (action.kind === 'shell') return [];
  if (action.kind === 'patch') return envelopeChanges(action.text, cwd);
  const path = pathFrom(
    cwd,
    action.path.replace(/^~(?=\/)/, () => disk.user?.home ?? '~'),
  );
  return [
    action.kind === 'remove'
      ? { action: 'remove', path, tree: path }
      : { action: 'write', path, rewrite: action.rewrite },
  ];
}

/** str_replace is also spelt strReplace. */
function toolsNamed({ tools }: HookFormat, name: unknown): Tool[] {
  const plain = (text: string): string => text.toLowerCase().replaceAll('_', '');
  return Object.entries(tools).flatMap(([known, tool]) => (plain(known) === plain(String(name)) ? [tool] : []));
}

// The arguments may come as JSON in a string, or be a patch as it is.
function toInput(value: unknown): Fields {
  if (typeof value !== 'string') return isFields(value) ? value : {};
  try {
    return toInput(JSON.parse(value));
  } catch {
    return { command: value };
  }
}
