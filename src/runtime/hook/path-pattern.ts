import { globMatcher, type Matcher } from '../../workspace/glob.js';
import { upwardFrom } from '../../workspace/paths.js';

const WILDCARD = /(?<!\\)[*?[{]|(?<!\\)[+@!]\(/;
// Their file systems take GEN/a for gen/a, unless set up otherwise.
const IGNORES_CASE = process.platform === 'win32' || process.platform === 'darwin';

/** A guard's glob, as a plain path and a pattern for what lies below it. */
export interface PathPattern {
  /** From the root. */
  base: string;
  /** It covers all below `base`. */
  isPlain: boolean;
  /** Takes a path from `base`, which itself is "". */
  matchesBelow(path: string): boolean;
}

export function toPathPattern(glob: string): PathPattern {
  const steps = glob.replace(/(?:^|\/)\*\*(?:\/\*)?$/, '').split('/');
  const wild = steps.findIndex((step) => WILDCARD.test(step));
  const base = (wild < 0 ? steps : steps.slice(0, wild)).join('/').replace(/\\(.)/g, '$1');
  if (wild < 0) return { base, isPlain: true, matchesBelow: () => true };
  const rest = steps.slice(wild).join('/');
  // Compiling a glob is a good part of a hook's time, and most paths lack even its plain text.
  const plainParts = /[[{(\\]/.test(rest) ? [] : rest.toLowerCase().split(/[*?/]/);
  let matches: Matcher | undefined;
  const matchesBelow = (path: string): boolean => {
    if (!plainParts.every((part) => path.toLowerCase().includes(part))) return false;
    matches ??= globMatcher(rest, { nocase: IGNORES_CASE });
    return upwardFrom(path).slice(0, -1).some(matches);
  };
  return { base, isPlain: false, matchesBelow };
}

/** The rest of a path after `folder`; undefined when it is not inside. */
export function pathBelow(folder: string, path: string): string | undefined {
  if (folder === '') return path;
  const start = folder.endsWith('/') ? folder : `${folder}/`;
  const head = `${path}/`.slice(0, start.length);
  const isBelow = IGNORES_CASE ? head.toLowerCase() === start.toLowerCase() : head === start;
  return isBelow ? path.slice(start.length) : undefined;
}

/** Whether a guard's glob covers a path from the root, by spelling alone. */
export function guardMatcher(glob: string): (path: string) => boolean {
  const { base, matchesBelow } = toPathPattern(glob);
  return (path) => {
    const rest = pathBelow(base, path);
    return rest !== undefined && matchesBelow(rest);
  };
}

/** The glob that matches just this path. */
export function escapeGlob(path: string): string {
  return path.replace(/[*?[\]{}\\]|(?<=[+@!])\(/g, '\\$&');
}
