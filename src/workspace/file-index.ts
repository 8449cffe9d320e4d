import { groupBy, remembered } from '../text/collections.js';
import { nameOf, parentOf, upwardFrom } from './paths.js';

const MAX_NAMES_SEARCHED = 6;
const NO_NAMES: ReadonlySet<string> = new Set();

/** Most folders are never asked about, so their names are gathered on demand. */
interface Folder {
  /** In the order of the paths: a subfolder's name, or where a run of the folder's own files begins. */
  entries: (string | number)[];
  names: Set<string> | undefined;
}

/** The repository's files that git does not ignore, by path from the root. A link counts as a file. */
export class FileIndex {
  readonly paths: readonly string[];
  /** Submodules and nested repositories: folders whose content is unknown. */
  readonly sealedFolders: ReadonlySet<string>;
  readonly #folders = new Map<string, Folder>([['', { entries: [], names: undefined }]]);
  readonly #named = new Map<string, string[]>();
  #byName?: Map<string, string[]>;

  constructor(paths: readonly string[], sealedFolders: ReadonlySet<string> = new Set()) {
    this.paths = paths;
    this.sealedFolders = sealedFolders;
    for (let start = 0; start < paths.length; start = this.#endOfRun(start)) {
      this.#folderAt(parentOf(paths[start] as string)).entries.push(start);
    }
    for (const sealed of sealedFolders) this.#folderAt(sealed);
  }

  /** A file or a folder. */
  has(path: string): boolean {
    return path === '' || this.childrenOf(parentOf(path)).has(nameOf(path));
  }

  hasFolder(path: string): boolean {
    return this.#folders.has(path);
  }

  hasFile(path: string): boolean {
    return this.has(path) && !this.hasFolder(path);
  }

  childrenOf(path: string): ReadonlySet<string> {
    const folder = this.#folders.get(path);
    if (!folder) return NO_NAMES;
    folder.names ??= this.#namesOf(folder);
    return folder.names;
  }

  folders(): Iterable<string> {
    return this.#folders.keys();
  }

  /** The files with this exact name, in any folder. */
  named(name: string): readonly string[] {
    return remembered(this.#named, name, () => this.#search(name).sort());
  }

  isSealed(path: string): boolean {
    return this.sealedFolders.size > 0 && upwardFrom(path).some((folder) => this.sealedFolders.has(folder));
  }

  #search(name: string): string[] {
    // Going through the paths is cheaper than sorting them by name, until several names have been asked for.
    if (this.#named.size >= MAX_NAMES_SEARCHED) this.#byName ??= groupBy(this.paths, nameOf);
    const ending = `/${name}`;
    const candidates = this.#byName ? (this.#byName.get(name) ?? []) : this.paths;
    return candidates.filter((path) => (path === name || path.endsWith(ending)) && !this.hasFolder(path));
  }

  /** Paths come grouped by folder. */
  #endOfRun(start: number): number {
    const first = this.paths[start] as string;
    const prefix = first.slice(0, first.lastIndexOf('/') + 1);
    for (let end = start + 1; ; end++) {
      const path = this.paths[end];
      if (path?.slice(0, prefix.length) !== prefix || path.includes('/', prefix.length)) return end;
    }
  }

  #namesOf({ entries }: Folder): Set<string> {
    const names = new Set<string>();
    for (const entry of entries) {
      if (typeof entry === 'string') names.add(entry);
      else for (const path of this.paths.slice(entry, this.#endOfRun(entry))) names.add(nameOf(path));
    }
    return names;
  }

  #folderAt(path: string): Folder {
    let folder = this.#folders.get(path);
    if (!folder) {
      folder = { entries: [], names: undefined };
      this.#folders.set(path, folder);
      this.#folderAt(parentOf(path)).entries.push(nameOf(path));
    }
    return folder;
  }
}
