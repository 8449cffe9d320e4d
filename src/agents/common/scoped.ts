import type { Matcher } from '../../workspace/glob.js';
import { isInside, relativePath } from '../../workspace/paths.js';
import type { SourceFile } from '../../workspace/source.js';
import type { ScopedRule } from '../model.js';

export interface Pattern {
  text: string;
  /** Takes a relative path. */
  matches: Matcher;
}

/** Turns a test of relative paths into one of absolute paths below `base`. */
export function below(base: string, matches: Matcher): Matcher {
  return (path) => path !== base && isInside(path, base) && matches(relativePath(base, path));
}

/** A rule that any one of its patterns sets off. */
export function scopedRule(path: string, file: SourceFile, base: string, written: readonly Pattern[]): ScopedRule {
  const all = written.map(({ text, matches }) => ({ text, matches: below(base, matches) }));
  const patterns = all.filter(({ text }) => !text.startsWith('!'));
  return { path, file, patterns, matches: (read) => all.some(({ matches }) => matches(read)) };
}
