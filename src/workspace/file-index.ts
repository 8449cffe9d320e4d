import { groupBy, remembered } from '../text/collections.js';
import { childOf, nameOf, parentOf, upwardFrom } from './paths.js';

const MAX_NAMES_SEARCHED = 150;

/** The repository's files that git does not ignore, by path from the root. A link counts as a file. */
export class FileIndex {
  readonly paths: readonly string[];
  /** Submodules and nested repositories: folders whose content is unknown. */
  readonly sealedFolders: ReadonlySet<string>;
  readonly #children = new Map<string, Set<string>>([['', new Set()]]);
  readonly #named = new Map<string, string[]>();
  #byName?: Map<string, string[]>;

  constructor(paths: readonly string[], sealedFolders: ReadonlySet<string> = new Set()) {
    this.paths = paths;
    this.sealedFolders = sealedFolders;
    // Paths come grouped by folder, so most need no look-up.
    let folder = '';
    let names = this.#namesIn(folder);
    for (const path of paths) {
      const slash = path.lastIndexOf('/');
      if (Math.max(slash, 0) !== folder.length || !path.startsWith(folder)) {
        folder = parentOf(path);
        names = this.#namesIn(folder);
      }
      names.add(path.slice(slash + 1));
    }
    for (const sealed of sealedFolders) this.#namesIn(sealed);
  }

  /** A file or a folder. */
  has(path: string): boolean {
    return path === '' || (this.#children.get(parentOf(path))?.has(nameOf(path)) ?? false);
  }

  hasFolder(path: string): boolean {
    return this.#children.has(path);
  }

  hasFile(path: string): boolean {
    return this.has(path) && !this.hasFolder(path);
  }

  childrenOf(folder: string): ReadonlySet<string> {
    return this.#children.get(folder) ?? new Set();
  }

  folders(): Iterable<string> {
    return this.#children.keys();
  }

  /** The files with this exact name, in any folder. */
  named(name: string): readonly string[] {
    // Asking each folder is cheaper than sorting every file by name, until many names have been asked for.
    if (this.#named.size < MAX_NAMES_SEARCHED || this.#named.has(name)) {
      return remembered(this.#named, name, () => this.#search(name));
    }
    this.#byName ??= groupBy(this.paths, nameOf);
    return this.#byName.get(name) ?? [];
  }

  isSealed(path: string): boolean {
    return this.sealedFolders.size > 0 && upwardFrom(path).some((folder) => this.sealedFolders.has(folder));
  }

  #search(name: string): string[] {
    const found: string[] = [];
    this.#children.forEach((names, folder) => {
      if (names.has(name) && !this.hasFolder(childOf(folder, name))) found.push(childOf(folder, name));
    });
    return found.sort();
  }

  #namesIn(folder: string): Set<string> {
    let names = this.#children.get(folder);
    if (!names) {
      names = new Set();
      this.#children.set(folder, names);
      this.#namesIn(parentOf(folder)).add(nameOf(folder));
    }
    return names;
  }
}
