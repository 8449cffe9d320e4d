// The format of the file that holds a repository's guards. Every later release must read it.

import { HOOK_FORMATS } from '../../agents/hook-formats.js';
import type { AgentId } from '../../agents/ids.js';
import { type Fields, isFields } from '../../document/data.js';
import { AgentbriefError, causeOf } from '../../text/errors.js';
import { isTractable } from '../../workspace/glob.js';
import type { Workspace } from '../../workspace/workspace.js';
import { wordsOfCommand } from './command-pattern.js';

export const STORE_FILE = '.agentbrief/guards.json';
export const STORE_VERSION = 1;

export interface PathGuard {
  /** A glob from the root. One that matches a folder covers all below it. */
  path: string;
  reason?: string | undefined;
  /** New files may be added. */
  existingOnly?: boolean | undefined;
  /** `guard check` holds commits to it. */
  ci?: boolean | undefined;
}

export interface CommandGuard {
  /** A program and some of its arguments, quoted as for a shell. */
  command: string;
  reason?: string | undefined;
}

export type Guard = PathGuard | CommandGuard;

/** A place where the hook was installed. */
export interface Installation {
  agent: AgentId;
  /** The start folder that it serves; the root when absent. */
  folder?: string | undefined;
  /** What `installHook` noted of the agent's settings, so that they end as they were. */
  before?: string[] | undefined;
}

export interface Store {
  guards: Guard[];
  hooks: Installation[];
}

export function isPathGuard(guard: Guard): guard is PathGuard {
  return 'path' in guard;
}

/** The glob or the command. */
export function subjectOf(guard: Guard): string {
  return isPathGuard(guard) ? guard.path : guard.command;
}

/** Empty when there is no file. A damaged one is an error. */
export function readStore(workspace: Workspace): Store {
  const path = workspace.absolute(STORE_FILE);
  if (workspace.resolve(path).kind === 'missing') return { guards: [], hooks: [] };
  const file = workspace.read(path);
  if (!file) throw unreadable(workspace.unreadable.get(path) ?? 'it is not a file');
  return parseStore(file.decoded.text);
}

export function parseStore(text: string): Store {
  try {
    return toStore(JSON.parse(text));
  } catch (error) {
    throw unreadable(causeOf(error));
  }
}

function unreadable(cause: string): AgentbriefError {
  return new AgentbriefError(`cannot read ${STORE_FILE}: ${cause}; fix it, or restore it from git`);
}

function toStore(document: unknown): Store {
  const { version, guards, hooks = [] } = isFields(document) ? document : ({} as Fields);
  if (typeof version === 'number' && version > STORE_VERSION) {
    throw new AgentbriefError(`it has version ${version}, which takes a newer agentbrief`);
  }
  if (version !== STORE_VERSION) throw new AgentbriefError(`it lacks "version": ${STORE_VERSION}`);
  return { guards: listOf('guards', guards, isGuard), hooks: listOf('hooks', hooks, isInstallation) };
}

function listOf<T>(key: string, list: unknown, isValid: (item: Fields) => boolean): T[] {
  if (!Array.isArray(list)) throw new AgentbriefError(`"${key}" is not a list`);
  const wrong = list.findIndex((item) => !isFields(item) || !isValid(item));
  if (wrong >= 0) throw new AgentbriefError(`item ${wrong + 1} of "${key}" is not valid`);
  return list;
}

function isGuard({ path, command, reason = '', existingOnly = false, ci = false }: Fields): boolean {
  const subject = path ?? command;
  if (typeof subject !== 'string' || subject.trim() === '') return false;
  if (path === undefined) wordsOfCommand(subject);
  else if (command !== undefined || !isTractable(subject)) return false;
  return typeof reason === 'string' && typeof existingOnly === 'boolean' && typeof ci === 'boolean';
}

function isInstallation({ agent, folder = '', before = [] }: Fields): boolean {
  const hasHooks = Object.hasOwn(HOOK_FORMATS, String(agent)) && HOOK_FORMATS[agent as AgentId] !== undefined;
  return hasHooks && typeof folder === 'string' && Array.isArray(before);
}
