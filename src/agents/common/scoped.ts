import type { Matcher } from '../../workspace/glob.js';
import { isInside } from '../../workspace/paths.js';
import type { SourceFile } from '../../workspace/source.js';
import type { ScopedRule } from '../model.js';

export interface Pattern {
  text: string;
  /** Takes a relative path. */
  matches: Matcher;
}

/** Turns a test of relative paths into one of absolute paths below `base`. */
export function below(base: string, matches: Matcher): Matcher {
  // Not relativePath, which would ask isInside again: a map tries each rule on each file.
  const start = base === '' || base.endsWith('/') ? base.length : base.length + 1;
  return (path) => path.length > base.length && isInside(path, base) && matches(path.slice(start));
}

/** A rule that any one of its patterns sets off. */
export function scopedRule(path: string, file: SourceFile, base: string, written: readonly Pattern[]): ScopedRule {
  const all = written.map(({ text, matches }) => ({ text, matches: below(base, matches) }));
  const patterns = all.filter(({ text }) => !text.startsWith('!'));
  return { path, file, patterns, matches: (read) => all.some(({ matches }) => matches(read)) };
}
