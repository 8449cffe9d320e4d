import type { Workspace } from '../../workspace/workspace.js';
import { isLiteralName } from './names.js';

/** What the manifests of one folder define for one tool. Paths are from the repository root. */
export interface Tasks {
  manifest: string;
  names: ReadonlySet<string>;
  /** Families of names, with "*" for any text. A lone "*" means that the manifest cannot be read in full. */
  patterns: readonly string[];
  /** Those of the names that cannot be run bare. */
  needingArguments?: ReadonlySet<string>;
}

/** A name that is not defined. */
export interface Lack {
  /** The manifest that should define it; none when the folder has no such manifest. */
  manifest?: string | undefined;
  /** The names that do exist there. */
  known: Iterable<string>;
  /** The tool could still find a program of that name. */
  mayBeProgram?: boolean;
}

export type Lookup = 'found' | 'unknown' | Lack;

/** A name in a command that a manifest must define. */
export interface Reference {
  /** What the tool calls it: "script", "target", "package". */
  noun: string;
  name: string;
  /** The folder that a flag such as `make -C` moves to. */
  directory?: string | undefined;
  /** The command picks its own packages or manifest, as with `--filter`, so no other folder can be meant. */
  isPinned?: boolean;
  /** What the tool would find when started in this folder. */
  lookUp(workspace: Workspace, folder: string): Lookup;
}

/** One ecosystem's way of naming and running tasks. */
export interface Runner {
  programs: readonly string[];
  /** The file names that mark a folder as having tasks. The first is the usual one. */
  manifests: readonly string[];
  /** The tasks of this very folder, if it has a manifest. */
  tasksIn(workspace: Workspace, folder: string): Tasks | undefined;
  referencesOf(program: string, args: readonly string[]): Reference[];
}

export const ANY_NAME = '*';

export function lookUpIn(tasks: Tasks | undefined, name: string): Lookup {
  if (!tasks) return { known: [] };
  if (tasks.names.has(name)) return 'found';
  if (tasks.patterns.some((pattern) => fitsPattern(name, pattern))) return 'unknown';
  return { manifest: tasks.manifest, known: tasks.names };
}

/** The best of several answers: found anywhere, else unknown anywhere, else the first lack that names a manifest. */
export function bestOf(lookups: readonly Lookup[]): Lookup {
  if (lookups.includes('found')) return 'found';
  if (lookups.includes('unknown')) return 'unknown';
  return lookups.find((lookup) => typeof lookup === 'object' && lookup.manifest) ?? lookups[0] ?? 'unknown';
}

/** Drops placeholders, and shorthand such as "lint/format". */
export function taskNamesIn(words: readonly (string | undefined)[]): string[] {
  return words.filter((word): word is string => word !== undefined && isLiteralName(word) && !word.includes('/'));
}

/** For tools that run several tasks in one call. In "make test FILE" or "make sure it works", the names end early. */
export function leadingTaskNamesIn(operands: readonly string[]): string[] {
  const words = operands.filter((word) => !word.includes('=') && !/^\d+$/.test(word));
  const end = words.findIndex((word) => !isLiteralName(word));
  return taskNamesIn(end < 0 ? words : words.slice(0, end));
}

export function fitsPattern(name: string, pattern: string): boolean {
  const [first = '', ...parts] = pattern.split(ANY_NAME);
  const last = parts.pop();
  if (last === undefined) return name === first;
  if (!name.startsWith(first)) return false;
  let at = first.length;
  for (const part of parts) {
    const found = name.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return name.length - last.length >= at && name.endsWith(last);
}
