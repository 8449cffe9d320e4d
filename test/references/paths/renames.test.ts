import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { replaceSpans } from '../../../src/text/lines.js';
import { commitAll, git, repository, type Tree, writeTree } from '../../support/tree.js';
import { block, reportsIn } from './support.js';

const FILES: Tree = {
  'src/index.ts': 'export const index = 1;\n',
  'src/old.ts': 'export const old = 2;\n',
  'src/jobs/mail.ts': 'export const mail = 3;\n',
  'src/jobs/sync.ts': 'export const sync = 4;\n',
};

function committed(text: string, file = 'AGENTS.md', more: Tree = {}) {
  const folder = repository({ ...FILES, ...more, [file]: text });
  commitAll(folder);
  return folder;
}

function move(folder: string, from: string, to: string) {
  mkdirSync(dirname(join(folder, to)), { recursive: true });
  git(folder, 'mv', from, to);
}

const fixed = (folder: string, text: string) =>
  replaceSpans(
    text,
    reportsIn(folder).flatMap(({ fixes }) => fixes?.find(({ isCertain }) => isCertain)?.edits ?? []),
  );

test.each([
  ['See `src/old.ts:12`.', 'See `lib/fresh.ts:12`.'],
  ['See ./src/old.ts.', 'See ./lib/fresh.ts.'],
  ['See `src\\old.ts`.', 'See `lib\\fresh.ts`.'],
  [
    '[`src/old.ts`](src/old.ts#L2), [old.ts](src/old.ts), [it](src/old.ts)',
    '[`lib/fresh.ts`](lib/fresh.ts#L2), [fresh.ts](lib/fresh.ts), [it](lib/fresh.ts)',
  ],
  [block('sh', 'cd src', 'tsx old.ts'), block('sh', 'cd src', 'tsx ../lib/fresh.ts')],
])('fixes %j', (text, expected) => {
  const folder = committed(text);
  move(folder, 'src/old.ts', 'lib/fresh.ts');
  const commit = commitAll(folder).slice(0, 7);
  const date = git(folder, 'log', '-1', '--format=%cs').trim();
  expect(reportsIn(folder)[0]?.help).toBe(`it moved to lib/fresh.ts in commit ${commit} (${date}); name that instead`);
  expect(fixed(folder, text)).toBe(expected);
});

test('writes the new path from the folder that the old one was written from', () => {
  const text = '`jobs/mail.ts` `src/jobs/mail.ts` `src/old.ts` [a](old.ts)';
  const folder = committed(text, 'src/AGENTS.md');
  move(folder, 'src/jobs/mail.ts', 'src/jobs/post.ts');
  move(folder, 'src/old.ts', 'lib/old.ts');
  commitAll(folder);
  expect(fixed(folder, text)).toBe('`jobs/post.ts` `src/jobs/post.ts` `lib/old.ts` [a](../lib/old.ts)');
});

test('follows a file through two moves, the last only staged', () => {
  const folder = committed('`src/old.ts`');
  move(folder, 'src/old.ts', 'src/middle.ts');
  commitAll(folder);
  move(folder, 'src/middle.ts', 'src/last.ts');
  expect(fixed(folder, '`src/old.ts`')).toBe('`src/last.ts`');
});

test('follows a file that came and moved on a branch that is merged', () => {
  const folder = committed('`src/cart.ts`');
  git(folder, 'switch', '-c', 'side');
  writeTree(folder, { 'src/cart.ts': 'export const cart = 5;\n' });
  commitAll(folder);
  move(folder, 'src/cart.ts', 'src/basket.ts');
  commitAll(folder);
  git(folder, 'switch', '-');
  git(folder, 'merge', '--no-ff', '-m', 'Merge', 'side');
  expect(fixed(folder, '`src/cart.ts`')).toBe('`src/basket.ts`');
});

test('follows a folder whose files all went one way, and fixes a tree entry only in place', () => {
  const text = `\`src/jobs/\`\n\n${block('', 'src/', '├── index.ts', '├── old.ts', '└── jobs/')}`;
  const folder = committed(text);
  move(folder, 'src/jobs', 'src/tasks');
  move(folder, 'src/old.ts', 'lib/old.ts');
  commitAll(folder);
  expect(fixed(folder, text)).toBe(text.replaceAll('jobs', 'tasks'));
});

test('names the commit that deleted a file, and only suggests a namesake', () => {
  const folder = committed('`src/old.ts`');
  git(folder, 'rm', 'src/old.ts');
  writeTree(folder, { 'lib/old.ts': 'Something else entirely.\n' });
  const commit = commitAll(folder).slice(0, 7);
  const [report] = reportsIn(folder);
  expect(report?.help).toContain(`deleted in commit ${commit}`);
  expect(report?.fixes).toMatchObject([{ isCertain: false, title: 'change it to lib/old.ts' }]);
});

test.each([
  [
    'files of equal content',
    '`src/one.ts`',
    [
      ['src/one.ts', 'src/x1.ts'],
      ['src/two.ts', 'src/x2.ts'],
    ],
  ],
  [
    'a folder that was split',
    '`src/jobs/`',
    [
      ['src/jobs/mail.ts', 'a/mail.ts'],
      ['src/jobs/sync.ts', 'b/sync.ts'],
    ],
  ],
  ['a file that became a folder', '`src/old.ts`', [['src/old.ts', 'src/old/read.ts']]],
  ['a name that would need quoting', '[a](src/old.ts)', [['src/old.ts', 'src/a (b).ts']]],
])('has no certain fix for %s', (_, text, moves) => {
  const folder = committed(text, 'AGENTS.md', { 'src/one.ts': 'export {};\n', 'src/two.ts': 'export {};\n' });
  for (const [from, to] of moves) move(folder, from, to);
  commitAll(folder);
  expect(reportsIn(folder).map(({ fixes = [] }) => fixes.some(({ isCertain }) => isCertain))).toEqual([false]);
});
