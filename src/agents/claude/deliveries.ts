import { childOf, nameOf, parentOf } from '../../workspace/paths.js';
import type { Load } from '../model.js';
import type { ClaudeContext } from './file-loader.js';

/** What a session has been given so far, so that a read brings nothing again. */
export class Deliveries {
  /** The files that the agent has read for itself. They do not come as instructions too. */
  readonly reads = new Set<string>();
  readonly #context: ClaudeContext;
  readonly #start: readonly Load[];
  #knownIdentities?: Set<string>;
  #knownPaths?: Set<string>;

  constructor(context: ClaudeContext, start: readonly Load[]) {
    this.#context = context;
    this.#start = start;
  }

  has(load: Load): boolean {
    return this.#identities.has(this.#identityOf(load));
  }

  /** Those of the CLAUDE files, rules and imports that are new. */
  admit(loads: readonly Load[]): Load[] {
    return loads.filter(
      (load) => !this.has(load) && this.#identities.add(this.#identityOf(load)) && this.#isUnread(load),
    );
  }

  /** A native AGENTS.md is counted apart, by its path as spelt: an import from another folder doubles it. */
  admitNative(loads: readonly Load[]): Load[] {
    return loads.filter(
      (load) => !this.#nativePaths.has(load.path) && this.#nativePaths.add(load.path) && this.#isUnread(load),
    );
  }

  // Most sessions of a survey never read, so these are made on demand.
  get #identities(): Set<string> {
    this.#knownIdentities ??= new Set(this.#start.map((load) => this.#identityOf(load)));
    return this.#knownIdentities;
  }

  get #nativePaths(): Set<string> {
    this.#knownPaths ??= new Set(this.#start.map(({ path }) => path));
    return this.#knownPaths;
  }

  #isUnread(load: Load): boolean {
    if (!this.reads.has(load.path)) return true;
    this.#context.remarks.skipped.push({
      path: load.path,
      reason: 'duplicate',
      message: 'it has read this file itself',
    });
    return false;
  }

  // A rule is known by its real file, and any other by its name: a link to a file that is there comes again.
  #identityOf({ path, file, via, reason }: Load): string {
    if (via === undefined && (reason === 'rule' || reason === 'scoped-rule')) return file.real;
    return childOf(this.#context.launch.workspace.resolve(parentOf(path)).real, nameOf(path));
  }
}
