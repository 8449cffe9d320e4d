import { groupBy, remembered } from '../text/collections.js';
import { nameOf, parentOf, upwardFrom } from './paths.js';

const NO_NAMES: ReadonlySet<string> = new Set();
/** Looking through this many costs less than gathering their names. */
const FEW_ENTRIES = 40;

/** Most folders are never asked about, so their names are gathered on demand. */
interface Folder {
  /** The paths of its files and subfolders. */
  entries: string[];
  names: Set<string> | undefined;
}

/** The repository's files that git does not ignore, by path from the root. A link counts as a file. */
export class FileIndex {
  readonly paths: readonly string[];
  /** Submodules and nested repositories: folders whose content is unknown. */
  readonly sealedFolders: ReadonlySet<string>;
  readonly #folders = new Map<string, Folder>([['', { entries: [], names: undefined }]]);
  readonly #byName = new Map<number, Map<string, string[]>>();
  #alike?: Map<number, string[]>;

  constructor(paths: readonly string[], sealedFolders: ReadonlySet<string> = new Set()) {
    this.paths = paths;
    this.sealedFolders = sealedFolders;
    // Paths come grouped by folder, so most need no look-up.
    let prefix = '';
    let folder = this.#folderAt('');
    paths.forEach((path) => {
      if (path.includes('/', prefix.length) || path.lastIndexOf(prefix, 0) !== 0) {
        prefix = path.slice(0, path.lastIndexOf('/') + 1);
        folder = this.#folderAt(prefix.slice(0, -1));
      }
      folder.entries.push(path);
    });
    for (const sealed of sealedFolders) this.#folderAt(sealed);
  }

  /** A file or a folder. */
  has(path: string): boolean {
    const parent = parentOf(path);
    const entries = this.entriesOf(parent);
    return (
      path === '' || (entries.length > FEW_ENTRIES ? this.childrenOf(parent).has(nameOf(path)) : entries.includes(path))
    );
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
    folder.names ??= new Set(folder.entries.map(nameOf));
    return folder.names;
  }

  /** `childrenOf` as whole paths. */
  entriesOf(folder: string): readonly string[] {
    return this.#folders.get(folder)?.entries ?? [];
  }

  folders(): Iterable<string> {
    return this.#folders.keys();
  }

  /** The files with this exact name, in any folder. */
  named(name: string): readonly string[] {
    const key = roughKeyOf(name, 0);
    const group = (): Map<string, string[]> => {
      this.#alike ??= this.#sortRoughly();
      const files = this.#alike.get(key)?.filter((path) => !this.hasFolder(path)) ?? [];
      return groupBy(files.sort(), nameOf);
    };
    return remembered(this.#byName, key, group).get(name) ?? [];
  }

  isSealed(path: string): boolean {
    return this.sealedFolders.size > 0 && upwardFrom(path).some((folder) => this.sealedFolders.has(folder));
  }

  #sortRoughly(): Map<number, string[]> {
    const alike = new Map<number, string[]>();
    for (const [folder, { entries }] of this.#folders) {
      const nameStart = folder === '' ? 0 : folder.length + 1;
      for (const path of entries) {
        const key = roughKeyOf(path, nameStart);
        if (!alike.get(key)?.push(path)) alike.set(key, [path]);
      }
    }
    return alike;
  }

  #folderAt(path: string): Folder {
    let folder = this.#folders.get(path);
    if (!folder) {
      folder = { entries: [], names: undefined };
      this.#folders.set(path, folder);
      this.#folderAt(parentOf(path)).entries.push(path);
    }
    return folder;
  }
}

/** From a name's length and first character, which can be had without cutting it from its path. */
function roughKeyOf(path: string, nameStart: number): number {
  return (path.length - nameStart) * 2 ** 16 + path.charCodeAt(nameStart);
}
