// Tells our hooks from the user's own in an agent's settings.
import { type Fields, fieldAt, isFields } from '../document/data.js';
import { JSONC, parseJson } from '../document/json.js';
import { unique } from '../text/collections.js';
import { AgentbriefError } from '../text/errors.js';
import { childOf } from '../workspace/paths.js';
import type { Workspace } from '../workspace/workspace.js';
import { entriesFor, HOOK_EVENTS, HOOK_SCRIPT, type HookEvent, type HookFormat, hookFileOf } from './hook-format.js';
import { HOOK_FORMATS } from './hook-formats.js';
import { AGENT_IDS, type AgentId } from './ids.js';

/** Which of an agent's files holds a hook. By default, the one at the root. */
export interface HookPlace {
  /** A start folder, for an agent that reads only the settings there. */
  folder?: string | undefined;
  /** The agent's `personalFile`. */
  isPersonal?: boolean | undefined;
}

/** One for each set of hook files that these agents read. An agent without hooks has none. */
export function hookFormatsOf(agents: readonly AgentId[] = AGENT_IDS): HookFormat[] {
  return unique(agents.flatMap((agent) => HOOK_FORMATS[agent] ?? []));
}

/** Whom guards are for where nobody has named the team: all agents, but an opt-in one only if its files are there. */
export function guardedByDefault(team: readonly AgentId[]): AgentId[] {
  return AGENT_IDS.filter((agent) => !HOOK_FORMATS[agent]?.isOptIn || team.includes(agent));
}

export function hookFormatOf(agent: AgentId): HookFormat {
  const format = HOOK_FORMATS[agent];
  if (!format) throw new AgentbriefError(`agentbrief has no hooks for ${agent}`);
  return format;
}

/** The agent that runs a hook: the one whose entry it is, or one that runs that agent's entries besides its own. */
export function readerOf(agent: AgentId, env: Readonly<Record<string, string | undefined>>): AgentId {
  const guest = hookFormatsOf().find(({ asGuest }) => asGuest && env[asGuest.variable]);
  return guest && hookFormatOf(agent).hasGuests ? guest.agent : agent;
}

export function hookPathOf(format: HookFormat, event: HookEvent, { folder = '', isPersonal }: HookPlace = {}): string {
  return childOf(folder, (isPersonal && format.personalFile) || hookFileOf(format, event));
}

/** The list of entries for one of the agent's events. */
export function entriesIn(settings: Fields, name: string): unknown[] {
  const entries = fieldAt(settings, 'hooks', name);
  return Array.isArray(entries) ? entries : [];
}

/** An entry is a group of handlers, or in some agents the handler itself. */
export function handlersOf(entry: unknown): unknown[] {
  return isFields(entry) && Array.isArray(entry.hooks) ? entry.hooks : [entry];
}

export function isHandlerOf(event: HookEvent, handler: unknown): boolean {
  const command = fieldAt(handler, 'command');
  return typeof command === 'string' && command.includes(HOOK_EVENTS[event].marker);
}

export function hasHook(workspace: Workspace, format: HookFormat, event: HookEvent, place?: HookPlace): boolean {
  const file = workspace.read(workspace.absolute(hookPathOf(format, event, place)));
  return holdsHook(format, event, file?.decoded.text ?? '');
}

/** Whether a file's text has our entry in a form that runs, from this release or another. */
export function holdsHook(format: HookFormat, event: HookEvent, text: string): boolean {
  const { file } = format;
  if (!text.includes(HOOK_EVENTS[event].marker)) return false;
  if (!hookFileOf(format, event).endsWith('.json')) return true;
  const { value: settings = {} } = parseJson(text, file.kind === 'shared' ? file.dialect : {});
  const ours = file.kind === 'shared' ? entriesFor(file, event) : JSON.parse(file.texts[event]?.('') ?? '{}').hooks;
  const runs = (entry: unknown): boolean => isWorking(format, event, entry);
  if (!Array.isArray(ours)) return Object.keys(ours).every((name) => entriesIn(settings, name).some(runs));
  // One list for all events, in which each entry names its own.
  return [settings.hooks].flat().some((entry) => fieldAt(entry, 'trigger') === ours[0].trigger && runs(entry));
}

function isWorking({ essentialTools }: HookFormat, event: HookEvent, entry: unknown): boolean {
  const text = JSON.stringify(entry);
  if (!text.includes(HOOK_EVENTS[event].marker) || fieldAt(entry, 'enabled') === false) return false;
  if (event !== 'before-tool') return true;
  const startsScript = text.split(HOOK_SCRIPT).some((before) => /node(?:\.exe)? [^;&|]*$/.test(before));
  return startsScript && essentialTools.every((tool) => isMatchedBy(fieldAt(entry, 'matcher'), tool));
}

function isMatchedBy(matcher: unknown, tool: string): boolean {
  try {
    return !matcher || matcher === '*' || new RegExp(String(matcher)).test(tool);
  } catch {
    return false;
  }
}

/** Whether a settings file may hold nothing but what our hooks put there. */
export function holdsOnlyOurHooks(text: string): boolean {
  const settings = text.includes('agentbrief') ? parseJson(text, JSONC).value : undefined;
  return settings !== undefined && Object.keys(settings).every((key) => ['hooks', 'version', '$schema'].includes(key));
}
