import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FileIndex } from '../../src/workspace/file-index.js';
import { foldersBetween, isInside, upwardFrom } from '../../src/workspace/paths.js';

const NAMES = ['a', 'ab', 'ac', 'b', 'a.md', '说明'];
const path = fc.array(fc.constantFrom(...NAMES), { minLength: 1, maxLength: 3 }).map((names) => names.join('/'));

test('the index answers as a search of its paths would, in whatever order they come', () => {
  fc.assert(
    fc.property(fc.uniqueArray(path), path, fc.constantFrom(...NAMES), (paths, asked, name) => {
      const index = new FileIndex(paths);
      const isFolder = (folder) => paths.some((each) => each.startsWith(`${folder}/`));
      const below = paths.filter((each) => each.startsWith(`${asked}/`));
      expect(index.has(asked)).toBe(paths.includes(asked) || isFolder(asked));
      expect(index.hasFolder(asked)).toBe(isFolder(asked));
      expect(index.childrenOf(asked)).toEqual(new Set(below.map((each) => each.slice(asked.length + 1).split('/')[0])));
      expect(index.named(name)).toEqual(
        paths.filter((each) => each.split('/').at(-1) === name && !isFolder(each)).sort(),
      );
    }),
  );
});

test.each([3, 300])('a folder of %i files has each of them and no other', (count) => {
  const paths = Array.from({ length: count }, (_, i) => `src/${i}.ts`);
  const index = new FileIndex(paths);
  expect([...paths, `src/${count}.ts`, 'src/', '0.ts'].filter((each) => index.has(each))).toEqual(paths);
});

test('the folders between two are those above the lower that lie inside the upper', () => {
  const folder = fc.oneof(fc.constant(''), path);
  fc.assert(
    fc.property(fc.constantFrom('', '/'), folder, folder, (start, upper, lower) => {
      const [top, bottom] = [start + upper, start + lower];
      expect(isInside(bottom, top)).toBe(upwardFrom(bottom).includes(top));
      const expected = isInside(bottom, top) ? upwardFrom(bottom).filter((each) => isInside(each, top)) : [];
      expect(foldersBetween(top, bottom)).toEqual(expected.reverse());
    }),
    { numRuns: 1000 },
  );
});
