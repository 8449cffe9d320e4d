// What a tool call would do, as far as its text shows.

/** Stands for text that is known only once the command runs. No file name holds it. */
export const UNKNOWN = '\uffff';

/** Begins a name that stands for files that are there, though it is not known which. */
export const SOME_FILE = '\uffff\ufffe';

export interface Change {
  /** Absolute, with links and ".." as spelt. */
  path: string;
  /** A write goes through a link at the path's end; a removal takes the link itself. */
  action: 'write' | 'remove';
  /** A folder that has the names of the files changed below `path`: `path` itself, or the source of a copy. */
  tree?: string | undefined;
  /** Narrows the change to some of the files in `tree`. */
  only?: ((file: string) => boolean) | undefined;
  /** Where `path` itself lies under the guard, all in it counts, whatever `only` says. */
  coversGuardedFolder?: boolean | undefined;
  /** It settles a merge conflict in a file that has one. */
  sparesConflicts?: boolean | undefined;
  /** The file's text afterwards, where the call shows it. */
  rewrite?: ((before: string) => string | undefined) | undefined;
}

/** A program that would start, with its arguments as it would get them. */
export interface Run {
  words: string[];
  cwd: string;
}

export interface Effects {
  changes: Change[];
  runs: Run[];
  /** The files that a shell line redirects into a program, absolute. */
  inputs?: string[];
  /** What could not be followed, and why. The user is warned of what is notable. */
  unread: { text: string; cause: string; isNotable?: boolean }[];
}

/** What git prints in a folder; undefined when it fails, as it does before the first commit. */
export type Git = (folder: string, args: readonly string[]) => string | undefined;
