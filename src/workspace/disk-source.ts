import {
  closeSync,
  type Dirent,
  existsSync,
  lstatSync,
  opendirSync,
  openSync,
  readFileSync,
  readlinkSync,
  readSync,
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
  readonly #kinds = new Map<string, EntryKind>();
  readonly #sizes = new Map<string, number>();

  kindOf(path: string): EntryKind | undefined {
    const known = this.#kinds.get(path);
    const stats = known ? undefined : statsOf(path);
    if (!stats) return known;
    const kind = kindOfEntry(stats);
    this.#kinds.set(path, kind);
    if (kind === 'file') this.#sizes.set(path, stats.size);
    return kind;
  }

  surelyHas(path: string): boolean {
    return existsSync(path);
  }

  linkTarget(path: string): string {
    return portable(readlinkSync(path));
  }

  read(path: string): SourceFile {
    return remembered(this.#files, path, () => {
      const size = this.#sizes.get(path) ?? statSync(path).size;
      if (size > MAX_FILE_BYTES) throw tooLarge();
      return new SourceFile(path, readOfSize(path, size) ?? readFileSync(path));
    });
  }

  // readdirSync sorts its result; some agents load in the disk's own order.
  list(folder: string): string[] {
    const names: string[] = [];
    try {
      const listing = opendirSync(folder);
      for (let entry = listing.readSync(); entry; entry = listing.readSync()) {
        names.push(entry.name);
        this.#kinds.set(childOf(folder, entry.name), kindOfEntry(entry));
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

/** Spares the system call in which readFileSync asks for the size. Gives nothing if the size has changed. */
function readOfSize(path: string, size: number): Buffer | undefined {
  const descriptor = openSync(path, 'r');
  try {
    const bytes = Buffer.allocUnsafe(size + 1);
    return readSync(descriptor, bytes, 0, size + 1, null) === size ? bytes.subarray(0, size) : undefined;
  } finally {
    closeSync(descriptor);
  }
}

function statsOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
