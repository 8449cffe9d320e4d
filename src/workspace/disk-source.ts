import {
  type Dirent,
  existsSync,
  lstatSync,
  opendirSync,
  readFileSync,
  readlinkSync,
  type Stats,
  statSync,
} from 'node:fs';
import { remembered } from '../text/collections.js';
import { AgentbriefError } from '../text/errors.js';
import { childOf, portable } from './paths.js';
import { type EntryKind, MAX_FILE_BYTES, type Source, SourceFile } from './source.js';

/** The whole disk, as it was when each path was first looked at. */
export class DiskSource implements Source {
  readonly #files = new Map<string, SourceFile>();
  // A listing tells each entry's kind for free, which spares a walk one system call for each.
  readonly #listedKinds = new Map<string, EntryKind>();

  kindOf(path: string): EntryKind | undefined {
    return this.#listedKinds.get(path) ?? lookUpKind(path);
  }

  surelyHas(path: string): boolean {
    return existsSync(path);
  }

  linkTarget(path: string): string {
    return portable(readlinkSync(path));
  }

  read(path: string): SourceFile {
    return remembered(this.#files, path, () => {
      if (statSync(path).size > MAX_FILE_BYTES) throw tooLarge();
      return new SourceFile(path, readFileSync(path));
    });
  }

  // readdirSync sorts its result; some agents load in the disk's own order.
  list(folder: string): string[] {
    const names: string[] = [];
    try {
      const listing = opendirSync(folder);
      for (let entry = listing.readSync(); entry; entry = listing.readSync()) {
        names.push(entry.name);
        this.#listedKinds.set(childOf(folder, entry.name), kindOfEntry(entry));
      }
      listing.closeSync();
    } catch {
      // A folder that we may not list is closed to an agent too.
    }
    return names;
  }
}

export function tooLarge(): AgentbriefError {
  return new AgentbriefError(`it is over the limit of ${MAX_FILE_BYTES / 2 ** 20} MiB`);
}

function kindOfEntry(entry: Stats | Dirent): EntryKind {
  if (entry.isFile()) return 'file';
  if (entry.isDirectory()) return 'folder';
  return entry.isSymbolicLink() ? 'link' : 'special';
}

function lookUpKind(path: string): EntryKind | undefined {
  try {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    return stats && kindOfEntry(stats);
  } catch {
    return undefined;
  }
}
