import { expect, test } from 'vitest';
import { levelsOf } from './support.js';

test.each([
  ['Copy /Users/kim/a to /Users/kim/b.', ['warning 1']],
  ['```sh\ncd /home/alice/shop\n```', ['warning 2']],
  ['Ask kim.lee@gmail.com first.', ['hint 1']],
  ['Never write absolute paths such as `/Users/kim/shop`.', []],
  ['```json\n{ "home": "/Users/john/.app", "mail": "kim.lee@gmail.com" }\n```', []],
])('private-path in %j', (text, levels) => {
  expect(levelsOf('private-path', text)).toEqual(levels);
});
