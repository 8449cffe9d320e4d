import type { Workspace } from '../../../workspace/workspace.js';
import { pathFrom, realPathOf } from '../disk.js';
import { type Change, type Effects, type Git, UNKNOWN } from '../effects.js';

/** What all the programs of one command line share. */
export interface World extends Effects {
  disk: Workspace;
  git: Git;
  /** The branch that the line has switched to. */
  branch?: string;
  /** The text of the files that the line has written so far, by real path. */
  written: Map<string, string>;
  /** The results of each search for files, under a word that stands for them. */
  searches: Map<string, Search>;
}

export type Search = Pick<Change, 'path' | 'tree' | 'only' | 'coversGuardedFolder'> & {
  /** `only`, and the files in the folders that are found. */
  withFolders?: Change['only'];
};

/** One program of a command line, which is read and never run. */
export interface Process {
  world: World;
  cwd: string;
  args: string[];
  input: string;
  /** Each returns what the other program prints. */
  start(words: string[], cwd?: string): string;
  startShell(script: string, args?: string[], cwd?: string): string;
}

/** Records what a program does, and returns what it prints if that is known. */
export type Program = (process: Process) => string | undefined;

/** Gives several programs, named with spaces between, the same behaviour. */
export function programsNamed(table: Record<string, Program>): [string, Program][] {
  return Object.entries(table).flatMap(([names, program]) =>
    names.split(' ').map((name): [string, Program] => [name, program]),
  );
}

export type Place = Pick<Process, 'world' | 'cwd'>;

/** With `isDeep`, all below a folder changes too. */
export function change(place: Place, action: Change['action'], names: readonly string[], isDeep = false): undefined {
  const { world, cwd } = place;
  for (const name of names.filter(Boolean)) {
    const path = pathFrom(cwd, name);
    const search = world.searches.get(name) ?? world.searches.get(name.replace(/^\.\//, ''));
    const only = (isDeep && search?.withFolders) || search?.only;
    world.changes.push({ action, path, tree: isDeep ? path : undefined, ...search, only });
  }
}

export function isFolder({ world: { disk }, cwd }: Place, name: string): boolean {
  return disk.isFolder(realPathOf(disk, pathFrom(cwd, name)));
}

export function textOfFile({ world: { disk, written }, cwd }: Place, name: string): string {
  const real = realPathOf(disk, pathFrom(cwd, name));
  return written.get(real) ?? disk.read(real)?.utf8 ?? UNKNOWN;
}

/** What a program reads from these files, or from its input when there are none. */
export function textRead(process: Process, names: readonly string[]): string {
  if (names.length === 0) return process.input;
  return names.map((name) => (name === '-' ? process.input : textOfFile(process, name))).join('');
}
