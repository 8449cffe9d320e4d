import { remembered } from '../text/collections.js';
import { causeOf } from '../text/errors.js';
import { type Edit, EditedSource } from './edited-source.js';
import { FileIndex } from './file-index.js';
import { gitignoreIn, IgnoreRules } from './ignore-rules.js';
import { childOf, isAbsolute, isInside, nameOf, parentOf, relativePath, topOf } from './paths.js';
import type { Source, SourceFile } from './source.js';

/** What a path leads to. `outside` is anything beyond the root of a workspace that shows only the repository. */
export interface Resolution {
  kind: 'file' | 'folder' | 'special' | 'missing' | 'dangling' | 'loop' | 'outside';
  /** The path with every link resolved, as far as that goes. */
  real: string;
  /** Set when the path's last part is a link. */
  linkTarget?: string;
}

/** The person at this machine. A workspace without one shows only the repository, and counts as trusted. */
export interface User {
  home: string;
  env: Readonly<Record<string, string | undefined>>;
}

export interface WorkspaceParts {
  root: string;
  source: Source;
  listFiles: () => FileIndex;
  user?: User | undefined;
  /** The id of the commit that it shows, if it is not the work tree. */
  revision?: string | undefined;
}

/** One read-only, cached view of files. Its methods take absolute paths, unless they say otherwise. */
export class Workspace {
  readonly root: string;
  readonly user: User | undefined;
  readonly revision: string | undefined;
  readonly #parts: WorkspaceParts;
  readonly #resolutions = new Map<string, Resolution>();
  readonly #files = new Map<string, SourceFile | undefined>();
  readonly #listings = new Map<string, readonly string[]>();
  readonly #unreadable = new Map<string, string>();
  readonly #ignoreRules = new IgnoreRules((folder) => this.read(gitignoreIn(this.root, folder))?.decoded.text);
  #index?: FileIndex;

  constructor(parts: WorkspaceParts) {
    this.#parts = parts;
    this.root = parts.root;
    this.user = parts.user;
    this.revision = parts.revision;
  }

  get index(): FileIndex {
    this.#index ??= this.#parts.listFiles();
    return this.#index;
  }

  /** The files that someone asked for and that could not be read, each with the cause. */
  get unreadable(): ReadonlyMap<string, string> {
    return this.#unreadable;
  }

  absolute(relative: string): string {
    return childOf(this.root, relative);
  }

  /** As output spells a path: from the root when inside it, else absolute. */
  relative(path: string): string {
    return isInside(path, this.root) ? relativePath(this.root, path) : path;
  }

  resolve(path: string): Resolution {
    let resolution = this.#resolutions.get(path);
    if (!resolution) {
      resolution = this.#resolveAnew(path);
      this.#resolutions.set(path, resolution);
    }
    return resolution;
  }

  isFile(path: string): boolean {
    return this.resolve(path).kind === 'file';
  }

  isFolder(path: string): boolean {
    return this.resolve(path).kind === 'folder';
  }

  exists(path: string): boolean {
    const { kind } = this.resolve(path);
    return kind === 'file' || kind === 'folder' || kind === 'special';
  }

  /** Whether a file that the index lists, given from the root, has not been deleted. */
  stillHas(relative: string): boolean {
    const path = this.absolute(relative);
    return this.#parts.source.surelyHas?.(path) || this.resolve(path).kind !== 'missing';
  }

  /** Follows links. Gives nothing for what is no regular file or cannot be read. */
  read(path: string): SourceFile | undefined {
    const { kind, real } = this.resolve(path);
    if (kind === 'special') this.#unreadable.set(real, 'it is not a regular file');
    return kind === 'file' ? remembered(this.#files, real, this.#readAnew) : undefined;
  }

  /** `read` for a search through files that no agent loads, where one that cannot be read is nobody's fault. */
  peek(path: string): SourceFile | undefined {
    const { kind, real } = this.resolve(path);
    try {
      return kind === 'file' ? this.#parts.source.read(real) : undefined;
    } catch {
      return undefined;
    }
  }

  /** The names in a folder: in the disk's order on a machine, sorted in a repository. */
  list(folder: string): readonly string[] {
    let names = this.#listings.get(folder);
    if (!names) {
      const { kind, real } = this.resolve(folder);
      names = kind === 'folder' ? this.#parts.source.list(real) : [];
      this.#listings.set(folder, names);
    }
    return names;
  }

  /** Whether the repository's .gitignore files match a path from the root. End it with "/" for a folder. */
  isIgnored(relative: string): boolean {
    return this.#ignoreRules.ignores(relative);
  }

  withEdits(edits: readonly Edit[]): Workspace {
    const listFiles = (): FileIndex => {
      const edited = new Set(edits.map(({ path }) => path));
      const written = edits.filter(({ after }) => after.kind !== 'absent').map(({ path }) => path);
      const kept = this.index.paths.filter((path) => !edited.has(path));
      return new FileIndex([...kept, ...written].sort(), this.index.sealedFolders);
    };
    return new Workspace({ ...this.#parts, source: new EditedSource(this.#parts.source, this.root, edits), listFiles });
  }

  /** The same files, as another source on top of this one shows them. */
  through(wrap: (source: Source) => Source): Workspace {
    return new Workspace({ ...this.#parts, source: wrap(this.#parts.source), listFiles: (): FileIndex => this.index });
  }

  readonly #readAnew = (real: string): SourceFile | undefined => {
    try {
      return this.#parts.source.read(real);
    } catch (error) {
      this.#unreadable.set(real, causeOf(error));
      return undefined;
    }
  };

  #resolveAnew(path: string): Resolution {
    const parentPath = parentOf(path);
    if (parentPath === path) return { kind: 'folder', real: path };
    const parent = this.resolve(parentPath);
    const real = parent.real === parentPath ? path : childOf(parent.real, nameOf(path));
    if (parent.kind === 'loop' || parent.kind === 'outside') return { kind: parent.kind, real };
    if (parent.kind !== 'folder') return { kind: 'missing', real };
    const kind = this.#parts.source.kindOf(real);
    if (kind === 'link') {
      // Meeting this path again while following it means that links form a loop.
      this.#resolutions.set(path, { kind: 'loop', real: path });
      return this.#follow(real);
    }
    return { kind: kind ?? (this.user || isInside(real, this.root) ? 'missing' : 'outside'), real };
  }

  // Step by step, because ".." after a linked folder leads to the parent of its target.
  #follow(link: string): Resolution {
    let linkTarget: string;
    try {
      linkTarget = this.#parts.source.linkTarget(link);
    } catch (error) {
      this.#unreadable.set(link, causeOf(error));
      return { kind: 'missing', real: link };
    }
    const top = isAbsolute(linkTarget) ? topOf(linkTarget) : '';
    let at = this.resolve(top || parentOf(link));
    for (const step of linkTarget.slice(top.length).split('/')) {
      if (step === '' || step === '.' || at.kind === 'loop') continue;
      const next = step === '..' ? parentOf(at.real) : childOf(at.real, step);
      at =
        at.kind === 'folder' ? this.resolve(next) : { kind: at.kind === 'outside' ? 'outside' : 'missing', real: next };
    }
    return { kind: at.kind === 'missing' ? 'dangling' : at.kind, real: at.real, linkTarget };
  }
}
