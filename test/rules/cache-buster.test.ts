import { expect, test } from 'vitest';
import { levelsOf } from './support.js';

test.each([
  ['# A\n\n<!-- Generated at 2026-04-06T09:41:07Z -->', ['warning 3']],
  ['Generated: 2026-04-06', ['hint 1']],
  ['Last updated: 2026-04-06', []],
  ['Headers read `Generated at 2026-04-06T09:41:07Z`.\n\n```\nUpdated: 2026-04-06 09:41\n```', []],
])('cache-buster in %j', (text, levels) => {
  expect(levelsOf('cache-buster', text)).toEqual(levels);
});
