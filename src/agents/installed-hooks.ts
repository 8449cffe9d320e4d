// Tells our hooks from the user's own in an agent's settings.
import { type Fields, fieldAt, isFields } from '../document/data.js';
import { parseJson } from '../document/json.js';
import { childOf } from '../workspace/paths.js';
import type { Workspace } from '../workspace/workspace.js';
import { markerOf, type OwnHook } from './hook-format.js';
import { HOOK_FORMATS, hookFileOf } from './hook-formats.js';
import type { AgentId } from './ids.js';

/** Which of an agent's files holds a hook. By default, the one at the root. */
export interface HookPlace {
  /** A start folder, for an agent that reads only the settings there. */
  folder?: string | undefined;
  /** The agent's `personalFile`. */
  isPersonal?: boolean | undefined;
}

export function hookPathOf(agent: AgentId, hook: OwnHook, { folder = '', isPersonal }: HookPlace = {}): string {
  return childOf(folder, (isPersonal && HOOK_FORMATS[agent].personalFile) || hookFileOf(agent, hook.name));
}

/** The list of entries for one of the agent's events. */
export function entriesIn(settings: Fields, event: string): unknown[] {
  const entries = fieldAt(settings, 'hooks', event);
  return Array.isArray(entries) ? entries : [];
}

/** An entry is a group of handlers, or in some agents the handler itself. */
export function handlersOf(entry: unknown): unknown[] {
  return isFields(entry) && Array.isArray(entry.hooks) ? entry.hooks : [entry];
}

export function isHandlerOf(hook: OwnHook, handler: unknown): boolean {
  const command = fieldAt(handler, 'command');
  return typeof command === 'string' && command.includes(markerOf(hook));
}

/** False too when the agent cannot parse the file. */
export function hasHook(workspace: Workspace, agent: AgentId, hook: OwnHook, place?: HookPlace): boolean {
  const { file } = HOOK_FORMATS[agent];
  const text = workspace.read(workspace.absolute(hookPathOf(agent, hook, place)))?.decoded.text ?? '';
  if (file.kind === 'own') return text.includes(markerOf(hook));
  const { value: settings = {} } = parseJson(text, file.dialect);
  return Object.keys(file.entries(hook)).every((event) =>
    entriesIn(settings, event)
      .flatMap(handlersOf)
      .some((handler) => isHandlerOf(hook, handler)),
  );
}
