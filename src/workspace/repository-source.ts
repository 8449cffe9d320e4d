import type { FileIndex } from './file-index.js';
import { isInside, relativePath } from './paths.js';
import type { EntryKind, Source, SourceFile } from './source.js';

/** Shows only what an index lists, in exact letter case, so that every machine sees the same. */
export class RepositorySource implements Source {
  readonly #root: string;
  readonly #index: FileIndex;
  readonly #sourceOf: (path: string) => Source;

  constructor(root: string, index: FileIndex, sourceOf: (path: string) => Source) {
    this.#root = root;
    this.#index = index;
    this.#sourceOf = sourceOf;
  }

  kindOf(path: string): EntryKind | undefined {
    if (isInside(this.#root, path)) return 'folder';
    if (!isInside(path, this.#root)) return undefined;
    const relative = relativePath(this.#root, path);
    // Every clone has a .git, whether or not this copy does.
    if (relative === '.git' || this.#index.sealedFolders.has(relative)) return 'folder';
    // The index still lists what was tracked and has been deleted, so the source has the last word.
    return this.#index.has(relative) ? this.#sourceOf(path).kindOf(path) : undefined;
  }

  surelyHas(path: string): boolean {
    return this.#sourceOf(path).surelyHas?.(path) ?? false;
  }

  linkTarget(path: string): string {
    return this.#sourceOf(path).linkTarget(path);
  }

  read(path: string): SourceFile {
    return this.#sourceOf(path).read(path);
  }

  list(folder: string): string[] {
    return isInside(folder, this.#root) ? [...this.#index.childrenOf(relativePath(this.#root, folder))].sort() : [];
  }
}
