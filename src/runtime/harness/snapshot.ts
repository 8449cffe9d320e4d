import { statSync } from 'node:fs';
import { remembered } from '../../text/collections.js';
import { AgentbriefError, errorCode } from '../../text/errors.js';
import { withLineEnd } from '../../text/lines.js';
import { DiskSource } from '../../workspace/disk-source.js';
import { FileIndex } from '../../workspace/file-index.js';
import { gitRootOf } from '../../workspace/git-root.js';
import { childOf, foldersBetween, isInside, nameOf, parentOf, relativePath } from '../../workspace/paths.js';
import { type Resolution, Workspace } from '../../workspace/workspace.js';
import type { Rule } from './rules.js';
import type { Settings } from './settings.js';

/** A folder's instruction file. */
export interface FoundFile {
  /** As the prompt names it. */
  path: string;
  real: string;
  /** With LF line ends, because git may check out the same file with either. */
  text: string;
  /** Of a rule's front matter, which is not part of `text`. */
  linesBefore: number;
  leavesRepository: boolean;
}

const UNREADABLE: Partial<Record<Resolution['kind'], string>> = {
  folder: 'it is a folder',
  dangling: 'it is a link to nothing',
  loop: 'its links form a loop',
};

// Instructions in these folders are other people's.
const FOREIGN_FOLDERS = new Set(['node_modules', '.git']);

/** The instruction files on the disk, each as it was when first asked for. Folders are absolute and real. */
export class Snapshot {
  /** The folders whose files make up the prompt, outermost first. */
  readonly startFolders: readonly string[];
  readonly #fileNames: readonly string[];
  readonly #workspace: Workspace;
  readonly #repository: string;
  readonly #top: string;
  readonly #hasRules: boolean;
  readonly #rules = new Map<string, Rule[]>();
  readonly #found = new Map<string, FoundFile | undefined>();

  constructor({ cwd, walkUp, fileNames, scopedRules }: Settings) {
    const user = { home: cwd, env: {} };
    const listFiles = (): FileIndex => new FileIndex([]);
    const source = new DiskSource();
    this.#repository = gitRootOf(new Workspace({ root: cwd, source, listFiles, user }), cwd) ?? cwd;
    this.#workspace = new Workspace({ root: this.#repository, source, listFiles, user });
    this.#hasRules = scopedRules;
    this.#fileNames = fileNames;
    this.#top = walkUp ? this.#repository : cwd;
    this.startFolders = foldersBetween(this.#top, cwd);
  }

  /** What a read of an absolute path brings: the nested files, then the scoped rules. */
  filesFor(path: string): FoundFile[] {
    return [...this.#nestedFoldersOf(path).flatMap((folder) => this.fileIn(folder) ?? []), ...this.#rulesFor(path)];
  }

  /** The other folders whose instructions apply to an absolute path, outermost first. */
  #nestedFoldersOf(path: string): string[] {
    const folder = this.#workspace.resolve(this.#workspace.isFolder(path) ? path : parentOf(path)).real;
    const nested = foldersBetween(this.#top, folder).filter((at) => !this.startFolders.includes(at));
    const foreign = nested.findIndex((at) => FOREIGN_FOLDERS.has(nameOf(at)));
    return foreign < 0 ? nested : nested.slice(0, foreign);
  }

  /** The scoped rules that match an absolute path, outermost first. */
  #rulesFor(path: string): FoundFile[] {
    const { real } = this.#workspace.resolve(path);
    const folders = this.#hasRules ? foldersBetween(this.#top, parentOf(real)) : [];
    if (folders.slice(1).some((folder) => FOREIGN_FOLDERS.has(nameOf(folder)))) return [];
    const load = (folder: string): Rule[] => rulesModule().rulesOf(this.#workspace, folder);
    return folders
      .flatMap((folder) => remembered(this.#rules, folder, load))
      .filter(({ matches }) => matches(real))
      .map((rule) => ({ ...rule, path: this.#shown(rule.path), leavesRepository: false }));
  }

  fileIn(folder: string): FoundFile | undefined {
    return remembered(this.#found, folder, () => {
      const path = this.#candidatesIn(folder).find((candidate) => this.#exists(candidate));
      return path === undefined ? undefined : this.#read(path);
    });
  }

  /** A file that would load but for its letter case. */
  misspeltIn(folder: string): { path: string; wanted: string } | undefined {
    if (this.fileIn(folder)) return undefined;
    for (const candidate of this.#candidatesIn(folder)) {
      const name = this.#otherSpellingOf(candidate);
      if (name) return { path: this.#shown(childOf(parentOf(candidate), name)), wanted: nameOf(candidate) };
    }
    return undefined;
  }

  #candidatesIn(folder: string): string[] {
    return this.#fileNames.map((name) => childOf(folder, name));
  }

  // The letter case must match even where the disk ignores it, or clones would differ.
  #exists(path: string): boolean {
    if (this.#workspace.resolve(path).kind !== 'missing') return !this.#otherSpellingOf(path);
    if (isForbidden(path)) throw new AgentbriefError(`cannot look for ${this.#shown(path)}: permission denied`);
    return false;
  }

  #otherSpellingOf(path: string): string | undefined {
    const [names, wanted] = [this.#workspace.list(parentOf(path)), nameOf(path)];
    return names.includes(wanted) ? undefined : names.find((name) => name.toLowerCase() === wanted.toLowerCase());
  }

  #read(absolute: string): FoundFile {
    const path = this.#shown(absolute);
    const { kind, real } = this.#workspace.resolve(absolute);
    const text = this.#workspace.read(absolute)?.decoded.text;
    if (text === undefined || text.includes('\0')) {
      const cause = UNREADABLE[kind] ?? this.#workspace.unreadable.get(real) ?? 'it is not text';
      throw new AgentbriefError(`cannot read ${path}: ${cause}`);
    }
    return {
      path,
      real,
      text: withLineEnd(text, '\n'),
      linesBefore: 0,
      leavesRepository: !isInside(real, this.#repository),
    };
  }

  #shown(path: string): string {
    return relativePath(this.#top, path);
  }
}

/** A workspace takes what it may not look at for missing. */
function isForbidden(path: string): boolean {
  try {
    statSync(path, { throwIfNoEntry: false });
    return false;
  } catch (error) {
    return errorCode(error) === 'EACCES' || errorCode(error) === 'EPERM';
  }
}

// A bundle of its own beside this one, since its YAML parser would add a quarter to the time of every import.
function rulesModule(): typeof import('./rules.js') {
  return process.getBuiltinModule('node:module').createRequire(import.meta.url)('./harness-rules.cjs');
}
