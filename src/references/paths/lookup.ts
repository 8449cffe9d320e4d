import { groupBy, oncePer, remembered } from '../../text/collections.js';
import { expandBraces, globMatcher, type Matcher } from '../../workspace/glob.js';
import { isPresent } from '../../workspace/history/uncommitted.js';
import { childOf, nameOf, parentOf, resolvePath } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { extensionOf } from './file-types.js';
import { isGlob, namesOf } from './spelling.js';

/** A pattern that has been tried on this many names, or that expands to this many patterns, is taken to match. */
const MAX_GLOB_STEPS = 20_000;
const MAX_EXPANSIONS = 32;
const NON_ASCII = /[^ -~]/;

/** Answers whether, and where, a repository has a path. Paths are from its root. */
export class Lookup {
  readonly #workspace: Workspace;
  readonly #globs = new Map<string, boolean>();
  readonly #endings = new Map<string, string[]>();
  readonly #stems = new Map<string, Set<string>>();
  #foldersByName?: Map<string, string[]>;
  #filesByStem?: Map<string, string[]>;
  #extensions?: Set<string>;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** What `written` leads to from a folder. A pattern with a match leads to its folder: "src" for "src/*.ts". */
  find(base: string, written: string): string | undefined {
    const path = joined(base, written);
    if (path === undefined) return undefined;
    if (this.#has(path)) return path;
    if (NON_ASCII.test(path)) {
      const equal = [path.normalize('NFC'), path.normalize('NFD')].find((spelling) => this.#has(spelling));
      if (equal !== undefined) return equal;
    }
    return isGlob(path) && this.#hasMatch(path) ? literalFolderOf(path) : undefined;
  }

  isFolder(path: string): boolean {
    return this.#workspace.isFolder(this.#workspace.absolute(path));
  }

  /** The path that differs from this one in letter case alone. */
  inOtherCase(path: string): string | undefined {
    let found = '';
    for (const name of path.split('/')) {
      const names = this.#workspace.index.childrenOf(found);
      const match = names.has(name) ? name : [...names].find((each) => each.toLowerCase() === name.toLowerCase());
      if (match === undefined) return undefined;
      found = childOf(found, match);
    }
    return found === path ? undefined : found;
  }

  namesIn(folder: string): ReadonlySet<string> {
    return this.#workspace.index.childrenOf(folder);
  }

  stemsIn(folder: string): ReadonlySet<string> {
    return remembered(this.#stems, folder, () => new Set([...this.namesIn(folder)].map(stemOf)));
  }

  /** The files and folders anywhere whose path ends in these names. */
  endingIn(written: string): readonly string[] {
    const ending = namesOf(written).join('/');
    return remembered(this.#endings, ending, () => {
      const name = nameOf(ending);
      const parent = `/${parentOf(ending)}`;
      const fits = (path: string): boolean => parent === '/' || `/${parentOf(path)}`.endsWith(parent);
      return this.named(name).filter(fits);
    });
  }

  /** The files and folders of this name. */
  named(name: string): string[] {
    const { index } = this.#workspace;
    const spellings = new Set([name, name.normalize('NFC'), name.normalize('NFD')]);
    return [...spellings].flatMap((each) => [...index.named(each), ...this.#foldersNamed(each)]);
  }

  hasFolderNamed(name: string): boolean {
    return this.#foldersNamed(name).length > 0;
  }

  /** The files whose name up to its first dot is this, in any letter case. */
  withStem(stem: string): readonly string[] {
    this.#filesByStem ??= groupBy(this.#workspace.index.paths, (path) => stemOf(path).toLowerCase());
    return this.#filesByStem.get(stem.toLowerCase()) ?? [];
  }

  usesExtension(extension: string): boolean {
    this.#extensions ??= new Set(this.#workspace.index.paths.map(extensionOf));
    return this.#extensions.has(extension);
  }

  /** Whether a path that the index lists is still there: a tracked file stays listed after it is deleted. */
  isPresent(path: string): boolean {
    return path === '' || isPresent(this.#workspace, path);
  }

  /** Whether a path begins with a folder, and no folder anywhere has that name. */
  startsNowhere(written: string): boolean {
    const first = /^[\w-]+(?=\/)/.exec(written)?.[0];
    return first !== undefined && !this.hasFolderNamed(first);
  }

  #foldersNamed(name: string): readonly string[] {
    this.#foldersByName ??= groupBy(this.#workspace.index.folders(), nameOf);
    return this.#foldersByName.get(name) ?? [];
  }

  #has(path: string): boolean {
    const { index } = this.#workspace;
    if (index.has(path)) return this.isPresent(path);
    // The nearest listed ancestor decides: nobody can say what a submodule holds, and a link may lead anywhere.
    let ancestor = parentOf(path);
    while (!index.has(ancestor)) ancestor = parentOf(ancestor);
    if (index.hasFolder(ancestor)) return index.sealedFolders.has(ancestor);
    const kind = this.#kindOf(ancestor);
    return kind === 'folder' ? this.#kindOf(path) !== 'missing' : kind === 'dangling' || kind === 'outside';
  }

  #kindOf(path: string): string {
    return this.#workspace.resolve(this.#workspace.absolute(path)).kind;
  }

  #hasMatch(pattern: string): boolean {
    return remembered(this.#globs, pattern, () => {
      if (!this.#has(literalFolderOf(pattern))) return false;
      const patterns = expandBraces(pattern);
      if (patterns.length === 0 || patterns.length > MAX_EXPANSIONS) return true;
      return patterns.some((each) =>
        isGlob(each) ? this.#walk(each, MAX_GLOB_STEPS / patterns.length) : this.#has(each),
      );
    });
  }

  #walk(pattern: string, mostSteps: number): boolean {
    const { index } = this.#workspace;
    const top = literalFolderOf(pattern);
    // People write "docs/**.md" and "docs/*.md" for any depth, and brackets are more often a route's name than a class.
    const lenient = pattern.replace(/\*\*(?=[^/])|(?<=[^*]\/)\*(?=\.\w+$)/g, '**/*').replace(/[[\]]/g, '?');
    const matches: Matcher = globMatcher(lenient);
    const depth = lenient.includes('**') ? Number.POSITIVE_INFINITY : lenient.split('/').length;
    const folders = [this.#workspace.index.hasFolder(top) ? top : undefined];
    let steps = 0;
    for (const folder of folders) {
      if (folder === undefined || index.sealedFolders.has(folder)) return true;
      for (const path of index.entriesOf(folder)) {
        if (++steps > mostSteps || (matches(path) && this.isPresent(path))) return true;
        if (index.hasFolder(path) && path.split('/').length < depth) folders.push(path);
      }
    }
    return false;
  }
}

export const lookupOf: (workspace: Workspace) => Lookup = oncePer((workspace) => new Lookup(workspace));

/** A written path from a folder, where a leading "/" means that folder too. Nothing when it leaves the repository. */
export function joined(base: string, written: string): string | undefined {
  const path = resolvePath(base, written.slice(written[0] === '/' ? 1 : 0, written.endsWith('/') ? -1 : undefined));
  return path === '..' || path[0] === '/' || path.slice(0, 3) === '../' ? undefined : path;
}

/** "src/a" for "src/a/*.ts". */
export function literalFolderOf(pattern: string): string {
  return parentOf(pattern.slice(0, pattern.search(/[*{]/) + 1));
}

/** "log" for "src/log.test.ts". */
export function stemOf(path: string): string {
  const name = nameOf(path);
  const dot = name.indexOf('.', 1);
  return dot < 0 ? name : name.slice(0, dot);
}
