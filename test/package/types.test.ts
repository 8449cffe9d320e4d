import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { publicTypes } from '../../scripts/declarations.mjs';

// Not a vitest snapshot, which would write a missing file instead of failing.
test('the public types are the recorded ones', () => {
  const help = 'Users rely on every recorded line. If you only added, run: node scripts/write-public-types.mjs';
  expect(publicTypes(), help).toBe(readFileSync('test/package/public-types.txt', 'utf8'));
});
