import { childOf, nameOf, parentOf } from '../../workspace/paths.js';
import type { Load } from '../model.js';
import type { ClaudeContext } from './file-loader.js';

/** What a session has been given so far, so that a read brings nothing again. */
export class Deliveries {
  /** The files that the agent has read for itself. They do not come as instructions too. */
  readonly reads = new Set<string>();
  readonly #context: ClaudeContext;
  readonly #identities = new Set<string>();
  readonly #paths = new Set<string>();

  constructor(context: ClaudeContext, start: readonly Load[]) {
    this.#context = context;
    for (const load of start) this.#note(load);
  }

  has(load: Load): boolean {
    return this.#identities.has(this.#identityOf(load));
  }

  /** Those of the CLAUDE files, rules and imports that are new. */
  admit(loads: readonly Load[]): Load[] {
    return loads.filter((load) => !this.has(load) && this.#take(load));
  }

  /** A native AGENTS.md is known only by its path as spelt. */
  admitNative(loads: readonly Load[]): Load[] {
    return loads.filter((load) => !this.#paths.has(load.path) && this.#take(load));
  }

  #take(load: Load): boolean {
    this.#note(load);
    if (!this.reads.has(load.path)) return true;
    this.#context.remarks.skipped.push({
      path: load.path,
      reason: 'duplicate',
      message: 'it has read this file itself',
    });
    return false;
  }

  #note(load: Load): void {
    this.#identities.add(this.#identityOf(load));
    this.#paths.add(load.path);
  }

  // A rule is known by its real file, and any other by its name: a link to a file that is there comes again.
  #identityOf({ path, file, via, reason }: Load): string {
    if (via === undefined && (reason === 'rule' || reason === 'scoped-rule')) return file.real;
    return childOf(this.#context.launch.workspace.resolve(parentOf(path)).real, nameOf(path));
  }
}
