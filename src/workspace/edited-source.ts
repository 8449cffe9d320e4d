import { remembered, unique } from '../text/collections.js';
import { childOf, foldersBetween, nameOf, parentOf } from './paths.js';
import { type EntryKind, type Source, SourceFile } from './source.js';

/** A new file takes the permissions of the one at `copyOf`, a path from the root. */
export type FileState =
  { kind: 'file'; bytes: Buffer; copyOf?: string } | { kind: 'link'; target: string } | { kind: 'absent' };

/** One path's change, as data. `before` lets the writer refuse a file that changed since. */
export interface Edit {
  /** From the repository root, with no link among its folders. */
  path: string;
  before: FileState;
  after: FileState;
}

/** Another source with pending edits on top. */
export class EditedSource implements Source {
  readonly #base: Source;
  readonly #states = new Map<string, FileState>();
  readonly #files = new Map<string, SourceFile>();
  readonly #newNames = new Map<string, string[]>();

  constructor(base: Source, root: string, edits: readonly Edit[]) {
    this.#base = base;
    for (const { path: relative, after } of edits) {
      const path = childOf(root, relative);
      this.#states.set(path, after);
      if (after.kind === 'file') this.#files.set(path, new SourceFile(path, after.bytes));
      if (after.kind === 'absent') continue;
      for (const step of foldersBetween(root, path).slice(1)) {
        remembered(this.#newNames, parentOf(step), (): string[] => []).push(nameOf(step));
      }
    }
  }

  kindOf(path: string): EntryKind | undefined {
    if (this.#newNames.has(path)) return 'folder';
    const state = this.#states.get(path);
    if (!state) return this.#base.kindOf(path);
    return state.kind === 'absent' ? undefined : state.kind;
  }

  linkTarget(path: string): string {
    const state = this.#states.get(path);
    return state?.kind === 'link' ? state.target : this.#base.linkTarget(path);
  }

  read(path: string): SourceFile {
    return this.#files.get(path) ?? this.#base.read(path);
  }

  list(folder: string): string[] {
    const names = unique([...this.#base.list(folder), ...(this.#newNames.get(folder) ?? [])]);
    return names.filter((name) => this.#states.get(childOf(folder, name))?.kind !== 'absent');
  }
}
