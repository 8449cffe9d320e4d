import { lstatSync, opendirSync, readFileSync, readlinkSync, type Stats } from 'node:fs';
import { remembered } from '../text/collections.js';
import { AgentbriefError } from '../text/errors.js';
import { portable } from './paths.js';
import { type EntryKind, MAX_FILE_BYTES, type Source, SourceFile } from './source.js';

/** The whole disk, as it was when each path was first looked at. */
export class DiskSource implements Source {
  readonly #files = new Map<string, SourceFile>();
  readonly #oversized = new Set<string>();

  kindOf(path: string): EntryKind | undefined {
    const stats = statsOf(path);
    if (!stats) return undefined;
    if (stats.size > MAX_FILE_BYTES) this.#oversized.add(path);
    if (stats.isFile()) return 'file';
    if (stats.isDirectory()) return 'folder';
    return stats.isSymbolicLink() ? 'link' : 'special';
  }

  linkTarget(path: string): string {
    return portable(readlinkSync(path));
  }

  read(path: string): SourceFile {
    if (this.#oversized.has(path)) throw tooLarge();
    return remembered(this.#files, path, () => new SourceFile(path, readFileSync(path)));
  }

  // readdirSync sorts its result; some agents load in the disk's own order.
  list(folder: string): string[] {
    const names: string[] = [];
    try {
      const listing = opendirSync(folder);
      for (let entry = listing.readSync(); entry; entry = listing.readSync()) names.push(entry.name);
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

function statsOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
