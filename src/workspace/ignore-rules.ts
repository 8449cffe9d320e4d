import ignore, { type Ignore } from 'ignore';
import { remembered } from '../text/collections.js';
import { childOf, foldersBetween, parentOf, relativePath } from './paths.js';

/** The rules of the ignore files in a tree, each applying to its own folder as in git. */
export class IgnoreRules {
  readonly #textIn: (folder: string) => string | undefined;
  readonly #rules = new Map<string, Ignore | undefined>();
  readonly #ignoredFolders = new Map<string, boolean>([['', false]]);

  /** `textIn` gives the text of a folder's ignore file. All paths are relative to the top of the tree. */
  constructor(textIn: (folder: string) => string | undefined) {
    this.#textIn = textIn;
  }

  /** The path need not exist. End it with "/" to ask about a folder. */
  ignores(path: string): boolean {
    if (path.endsWith('/')) return this.#ignoresFolder(path.slice(0, -1));
    return path !== '' && (this.#ignoresFolder(parentOf(path)) || this.#matches(path, ''));
  }

  #ignoresFolder(folder: string): boolean {
    const judge = (): boolean => this.#ignoresFolder(parentOf(folder)) || this.#matches(folder, '/');
    return remembered(this.#ignoredFolders, folder, judge);
  }

  #matches(path: string, suffix: string): boolean {
    for (const folder of foldersBetween('', parentOf(path)).reverse()) {
      const verdict = this.#rulesIn(folder)?.test(relativePath(folder, path) + suffix);
      if (verdict?.ignored || verdict?.unignored) return verdict.ignored;
    }
    return false;
  }

  #rulesIn(folder: string): Ignore | undefined {
    return remembered(this.#rules, folder, () => {
      const text = this.#textIn(folder);
      return text ? ignore({ ignoreCase: false, allowRelativePaths: true }).add(text) : undefined;
    });
  }
}

export function gitignoreIn(root: string, folder: string): string {
  return childOf(childOf(root, folder), '.gitignore');
}
