import { oncePer, remembered } from '../../text/collections.js';
import type { Workspace } from '../../workspace/workspace.js';
import { foldersHolding } from './manifest-files.js';
import type { Reference, Runner } from './runner.js';
import { RUNNER_BY_PROGRAM } from './runners.js';
import type { ShellCommand } from './shell.js';

type Call = Pick<ShellCommand, 'program' | 'args'>;

interface Memory {
  references: Map<string, Reference[]>;
  folders: Map<Runner, string[]>;
  definers: Map<Reference, Definers>;
}

export interface Definers {
  /** The folders from which a name is found. */
  sure: string[];
  /** Those whose manifests might define it in a way that cannot be read. */
  possible: string[];
}

const memoryOf = oncePer<Workspace, Memory>(() => ({ references: new Map(), folders: new Map(), definers: new Map() }));

/** The names that a command needs from the manifests. Equal commands share them. */
export function tasksNamedBy(workspace: Workspace, { program, args }: Call): Reference[] {
  const read = (): Reference[] => RUNNER_BY_PROGRAM.get(program)?.referencesOf(program, args) ?? [];
  return remembered(memoryOf(workspace).references, `${program}\0${args.join('\0')}`, read);
}

/** The folders that hold a manifest for this program, shallowest first. */
export function projectFoldersOf(workspace: Workspace, program: string): string[] {
  const runner = RUNNER_BY_PROGRAM.get(program);
  if (!runner) return [];
  return remembered(memoryOf(workspace).folders, runner, () => foldersHolding(workspace, runner.manifests));
}

/** Where in the whole repository a name is defined. */
export function definersOf(workspace: Workspace, program: string, reference: Reference): Definers {
  return remembered(memoryOf(workspace).definers, reference, () => {
    const definers: Definers = { sure: [], possible: [] };
    for (const folder of projectFoldersOf(workspace, program)) {
      const lookup = reference.lookUp(workspace, folder);
      if (typeof lookup === 'string') definers[lookup === 'found' ? 'sure' : 'possible'].push(folder);
    }
    return definers;
  });
}
