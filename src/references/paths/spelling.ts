import { fileTypeOf } from './file-types.js';

/** Anything longer is no path that someone typed. */
export const MAX_PATH_LENGTH = 512;

// "app.py:12", "app.py#L12", "app.py::test_one", "app.py:main()"
const PLACE_IN_FILE = /(?<=\.\w+|\/[\w-]+)(?:#|:(?!\/)).*$/;
// Addresses, home and drive paths, variables, flags, imports, and the punctuation of code.
const NOT_A_PATH = /^(?:[-~@$%!#^]|\/\/|www\.)|[\p{Cc}\u2500-\u257f:;="'`|?&^]|\/\/|\w\(|^[-_=+./*]*$|^[^{]*,/u;
// "App\Models\User", as PHP writes it.
const NAMESPACE = /^\\?(?:[A-Z]\w*\\)+(?:[A-Z]\w*|\*)?$/;
const SOURCE_ROOT = /^(?:src|sources?|pkg|internal|cmd|packages|crates|apps|libs?|scripts|tests?|\.\w+)$/;
const GLOB = /\*|\{[^{}]*,/;

interface Spelling {
  path: string;
  /** How much of the written text is the path. */
  length: number;
}

/** The path that a word spells, if it can be one. It need not look like one: see `looksLikePath`. */
export function spellingOf(written: string): Spelling | undefined {
  if (written.length > MAX_PATH_LENGTH || NAMESPACE.test(written)) return undefined;
  const kept = written.includes(':') || written.includes('#') ? written.replace(PLACE_IN_FILE, '') : written;
  const path = kept.includes('\\') ? kept.replace(/\\(?=[_*[\]() ])/g, '').replace(/\\+/g, '/') : kept;
  return NOT_A_PATH.test(path) ? undefined : { path, length: kept.length };
}

export function looksLikePath(path: string): boolean {
  return path.includes('/') || fileTypeOf(path) !== undefined;
}

/** It ends as only a file or a folder does, which "and/or" and "origin/main" do not. */
export function isSpeltOut(path: string): boolean {
  return path.endsWith('/') || fileTypeOf(path) !== undefined;
}

/** Such a name begins paths, and hardly ever a route, a branch or an either/or. */
export function isSourceRoot(name: string): boolean {
  return SOURCE_ROOT.test(name);
}

export function isGlob(path: string): boolean {
  return GLOB.test(path);
}

/** The folder and file names of a path, without its leading "/", "./" or "../". */
export function namesOf(path: string): string[] {
  return path.split('/').filter((name) => name !== '' && name !== '.' && name !== '..');
}
