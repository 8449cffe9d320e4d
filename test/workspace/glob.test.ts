import fc from 'fast-check';
import { minimatch } from 'minimatch';
import { expect, test } from 'vitest';
import { globMatcher, roughMatcher } from '../../src/workspace/glob.js';

const joined = (parts: string[]) =>
  fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 4 }).map((names) => names.join('/'));

test('the fast ways to match agree with minimatch', () => {
  const patterns = joined(['a', 'b.ts', '*', '**', '*.ts', 'a*', '.*', '{a,c}', '[ab]', '.', '*a*']);
  fc.assert(
    fc.property(
      patterns,
      joined(['a', 'c', 'b.ts', '.ts', 'ab', 'bxts']),
      fc.constantFrom('', '/'),
      (pattern, relative, top) => {
        const path = top + relative;
        const expected = minimatch(path, pattern, { dot: true, platform: 'linux' });
        expect(globMatcher(pattern)(path)).toBe(expected);
        expect(roughMatcher(pattern)(path) || !expected).toBe(true);
      },
    ),
    { numRuns: 5000 },
  );
});
