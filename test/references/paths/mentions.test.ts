import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Document } from '../../../src/document/document.js';
import { referencesOf } from '../../../src/references/extract.js';
import { Resolver } from '../../../src/references/paths/resolver.js';
import { openRepository } from '../../../src/workspace/open.js';
import { repository } from '../../support/tree.js';

const spansIn = (text: string) =>
  referencesOf(new Document(text)).paths.map(({ form, start, end }) => `${form} ${text.slice(start, end)}`);

describe('mentionsOf', () => {
  test.each([
    ['See `src/a.ts:12`, `` src/b.py::test_one `` and `c.md#top`.', ['code src/a.ts', 'code src/b.py', 'code c.md']],
    ['Read docs/a.md, then (src/b.ts).', ['prose docs/a.md', 'prose src/b.ts']],
    ['配置在src/config.ts中。', ['prose src/config.ts']],
    [
      '[a](docs/a%20b.md#x "T") ![b](<img/b c.png>) [c](mdc:src/c.ts)',
      ['link docs/a%20b.md', 'link img/b c.png', 'link src/c.ts'],
    ],
    ['[a][1]\n\n[1]: ./docs/a.md', ['link ./docs/a.md']],
    ['| a | b |\n|---|---|\n| `src/a/` | lib/b.rb |', ['code src/a/', 'prose lib/b.rb']],
    ['Run `node "scripts/a.js" --fast`.', ['shell scripts/a.js']],
    ['`docs/user guide/intro.md`', ['code docs/user guide/intro.md']],
    ['- Steps:\n  ```sh\n  $ cd web\n  $ ./a.sh <name> # b/c.ts\n  ```', ['shell web', 'shell ./a.sh']],
    ['```sh\r\ngo test ./pkg/a/...\r\n```', ['shell ./pkg/a/']],
    ['```\nsrc/\n├── 📁 a/  # b/c.ts\n└── d.ts (entry)\n```', ['tree src/', 'tree a/', 'tree d.ts']],
    ['<rules>\nKeep `src/a.ts` small.\n</rules>', ['code src/a.ts']],
  ])('finds the exact spans in %j', (text, expected) => {
    expect(spansIn(text)).toEqual(expected);
  });

  test.each([
    '@docs/a.md, `@/utils/log` and #[[file:docs/a.md]]',
    'https://example.com/a/b.md, [`src/a.ts`](https://example.com) and [top](#top)',
    '`~/.config/a.toml`, `$HOME/a.ts`, `C:\\work\\a.ts`',
    '<!-- `src/a.ts` --> ~~`src/b.ts`~~',
    '---\nglobs: src/*.ts\n---',
    "```ts\nimport './a.ts';\n```",
    'pkg/__init__.py',
  ])('finds none in %j', (text) => {
    expect(spansIn(text)).toEqual([]);
  });

  test('gives spans that are in order, apart and within any text', () => {
    const piece = fc.constantFrom(
      ...[
        '`',
        '```',
        '```sh',
        '\n',
        '\r\n',
        '\r',
        ' ',
        '  ',
        '- ',
        '> ',
        '|',
        '[',
        '](',
        ')',
        '*',
        '"',
        '\\',
        '<',
        '>',
      ],
      ...['├── ', '│', 'cd ', ' && ', 'src/', 'a.ts', './', '../', '🚀', '文', '#', ':', '%', '&amp;'],
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 60, size: 'max' }), (pieces) => {
        const text = pieces.join('');
        let done = 0;
        for (const { start, end } of referencesOf(new Document(text)).paths) {
          expect(start).toBeGreaterThanOrEqual(done);
          expect(end).toBeGreaterThan(start);
          done = end;
        }
        expect(done).toBeLessThanOrEqual(text.length);
      }),
      { numRuns: 1000 },
    );
  });
});

test('a Resolver gives the target and the folder that each path is written from', () => {
  const workspace = openRepository(repository({ 'docs/a.md': '', 'web/src/b.ts': '', 'api/lib/c.rb': '' }));
  const text =
    '`src/b.ts` `docs/a.md` `src/*.ts` `c.rb`\n\n## `api/`\n\n`lib/c.rb`\n\n# Tree\n\n```\napi/\n  lib/\n```';
  const document = new Document(text);
  const resolver = new Resolver(workspace, { path: 'web/AGENTS.md', folders: ['web'], document });
  expect(referencesOf(document).paths.map((mention) => resolver.resolve(mention))).toEqual([
    { path: 'web/src/b.ts', base: 'web' },
    { path: 'docs/a.md', base: '' },
    { path: 'web/src', base: 'web' },
    undefined,
    { path: 'api', base: '' },
    { path: 'api/lib/c.rb', base: 'api' },
    { path: 'api', base: '' },
    { path: 'api/lib', base: 'api' },
  ]);
});
