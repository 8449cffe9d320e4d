import { extname } from 'node:path';
import { groupBy, unique } from '../text/collections.js';
import { AgentbriefError } from '../text/errors.js';
import { tooLarge } from './disk-source.js';
import { git, gitBytes } from './git.js';
import { nameOf, parentOf, upwardFrom } from './paths.js';
import { type EntryKind, MAX_FILE_BYTES, type Source, SourceFile } from './source.js';

export const LINK_MODE = '120000';
export const SUBMODULE_MODE = '160000';

const SEARCH_AFTER = 4;
const READ_AHEAD = 1000;

export interface Blob {
  mode: string;
  id: string;
}

/** Files that exist only as git objects: those of a revision, or those that a sparse checkout leaves out. */
export class BlobSource implements Source {
  readonly #root: string;
  readonly #blobs: ReadonlyMap<string, Blob>;
  readonly #files = new Map<string, SourceFile | AgentbriefError>();
  readonly #calls = new Map<string, number>();
  #folders?: Set<string>;
  #namesakes?: Map<string, string[]>;

  /** `blobs` is keyed by absolute path. */
  constructor(root: string, blobs: ReadonlyMap<string, Blob>) {
    this.#root = root;
    this.#blobs = blobs;
  }

  kindOf(path: string): EntryKind | undefined {
    const blob = this.#blobs.get(path);
    if (blob) return blob.mode === LINK_MODE ? 'link' : 'file';
    this.#folders ??= new Set(unique([...this.#blobs.keys()].map(parentOf)).flatMap(upwardFrom));
    return this.#folders.has(path) ? 'folder' : undefined;
  }

  linkTarget(path: string): string {
    return this.read(path).utf8;
  }

  read(path: string): SourceFile {
    // Whoever reads one AGENTS.md or package.json soon reads them all, and one git call serves the lot.
    this.#namesakes ??= groupBy(this.#blobs.keys(), nameOf);
    if (!this.#files.has(path)) this.#fetch([...(this.#namesakes.get(nameOf(path)) ?? []), ...this.#readAhead(path)]);
    const file = this.#files.get(path) ?? new AgentbriefError('git does not have its content here');
    if (file instanceof AgentbriefError) throw file;
    return file;
  }

  list(): string[] {
    return [];
  }

  // Whoever reads many names of one kind is searching the code, and would otherwise start git twice for each file.
  #readAhead(path: string): string[] {
    const extension = extname(path);
    const calls = (this.#calls.get(extension) ?? 0) + 1;
    this.#calls.set(extension, calls);
    if (calls < SEARCH_AFTER) return [];
    const unread = [...this.#blobs.keys()].filter((other) => other.endsWith(extension) && !this.#files.has(other));
    const at = unread.indexOf(path);
    return unread.slice(Math.max(0, at - READ_AHEAD), at + READ_AHEAD).filter((other) => extname(other) === extension);
  }

  #fetch(paths: readonly string[]): void {
    const request = (wanted: readonly string[]): string =>
      wanted.map((path) => `${this.#blobs.get(path)?.id}\n`).join('');
    const sizes = git(this.#root, ['cat-file', '--batch-check=%(objectsize)'], request(paths)).split('\n').map(Number);
    const fitting = paths.filter((path, i) => {
      const size = sizes[i] ?? Number.NaN;
      if (size > MAX_FILE_BYTES) this.#files.set(path, tooLarge());
      return size <= MAX_FILE_BYTES;
    });
    if (fitting.length === 0) return;
    const output = gitBytes(this.#root, ['cat-file', '--batch=%(objectsize)'], request(fitting));
    let offset = 0;
    for (const path of fitting) {
      const start = output.indexOf('\n', offset) + 1;
      const end = start + Number(output.toString('latin1', offset, start));
      this.#files.set(path, new SourceFile(path, output.subarray(start, end)));
      offset = end + 1;
    }
  }
}
