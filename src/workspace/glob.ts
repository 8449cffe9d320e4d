import { braceExpand, Minimatch, type MinimatchOptions } from 'minimatch';

/** Braces multiply: 25 groups would make 33 million patterns. */
export const MAX_BRACE_EXPANSIONS = 1000;
const MAX_PATTERN_LENGTH = 4096;

export type Matcher = (path: string) => boolean;

/** Whether a pattern is within our limits. One that is not matches nothing. */
export function isTractable(pattern: string): boolean {
  if (pattern.length > MAX_PATTERN_LENGTH) return false;
  if (!pattern.includes('{')) return true;
  return braceExpand(pattern, { braceExpandMax: MAX_BRACE_EXPANSIONS + 1 }).length <= MAX_BRACE_EXPANSIONS;
}

export function expandBraces(pattern: string): string[] {
  return isTractable(pattern) ? braceExpand(pattern) : [];
}

/** minimatch on "/" paths. By default wildcards match dot files, and "!" and "#" are ordinary characters. */
export function globMatcher(pattern: string, options: MinimatchOptions = {}): Matcher {
  if (!isTractable(pattern)) return () => false;
  const glob = new Minimatch(pattern, { dot: true, nonegate: true, nocomment: true, platform: 'linux', ...options });
  // Most paths fail on the pattern's literal ending, which is far cheaper to test.
  const ending = options.nocase || glob.negate ? '' : (/[\w.-]*$/.exec(pattern)?.[0] ?? '');
  return (path) => path.endsWith(ending) && glob.match(path);
}

/** A cheap test that every path which a pattern matches passes, in any dialect and letter case. */
export function roughMatcher(pattern: string): Matcher {
  const words = pattern.replace(/[{[(].*[}\])]/, '*').match(/\w+/g) ?? [];
  const tests = words.slice(0, 8).map((word) => new RegExp(word, 'i'));
  return (path) => tests.every((test) => test.test(path));
}

/** Splits at the commas that stand outside braces, trims, and drops empty parts. */
export function splitPatterns(text: string): string[] {
  const parts = [''];
  let depth = 0;
  for (const character of text) {
    if (character === '{') depth++;
    if (character === '}') depth = Math.max(0, depth - 1);
    if (character === ',' && depth === 0) parts.push('');
    else parts[parts.length - 1] += character;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}
