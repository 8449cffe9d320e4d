import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { listInTwoParts, listWorkTree } from '../../src/workspace/listing.js';
import { readPlainIndex } from '../../src/workspace/plain-index.js';
import { commitAll, git, repository, temporaryFolder } from '../support/tree.js';

const TREE = { 'AGENTS.md': 'Rules.\n', 'src/a.ts': 'a\n', 'docs/说明.md': 'b\n' };

const contentOf = (index) => index && [index.paths, index.sealedFolders];

function stage(root, entries) {
  const id = git(root, 'hash-object', '-w', 'AGENTS.md');
  const input = entries.map(([mode, path, side = 0]) => `${mode} ${id} ${side}\t${path}\0`).join('');
  execFileSync('git', ['update-index', '-z', '--index-info'], { cwd: root, input });
}

test('reads what git lists, whatever the names and kinds', () => {
  const root = repository({ ...TREE, '.gitignore': '*' });
  const name = fc.string({ unit: fc.constantFrom('a', 'B', '-', 'é', '说', '😀'), minLength: 1, maxLength: 9 });
  const path = fc.array(name, { minLength: 1, maxLength: 3 }).map((names) => names.join('/'));
  const entry = fc.tuple(fc.constantFrom('100644', '100755', '120000', '160000'), path);
  const property = fc.property(fc.array(entry, { minLength: 1 }), (entries) => {
    rmSync(`${root}/.git/index`, { force: true });
    stage(root, entries);
    expect(contentOf(readPlainIndex(root))).toEqual(contentOf(listWorkTree(root).index));
  });
  fc.assert(property, { numRuns: 40 });
});

test('reads an index with cached trees, and none that is cut short', () => {
  const root = repository(TREE);
  commitAll(root);
  expect(readPlainIndex(root).paths).toEqual(['AGENTS.md', 'docs/说明.md', 'src/a.ts']);
  const whole = readFileSync(`${root}/.git/index`);
  const lengthsRead = [...whole.keys()].filter((length) => {
    writeFileSync(`${root}/.git/index`, whole.subarray(0, length));
    return readPlainIndex(root) !== undefined;
  });
  // Cut right there, it looks like a whole index without the cached trees.
  expect(lengthsRead).toEqual([whole.indexOf('TREE') + 20]);
});

const OTHER_FORMS = {
  'version 4': (root) => git(root, 'update-index', '--index-version', '4'),
  split: (root) => git(root, 'update-index', '--split-index'),
  sparse: (root) => git(root, 'sparse-checkout', 'set', '--sparse-index', 'src'),
  'with a conflict': (root) =>
    stage(
      root,
      [1, 2, 3].map((side) => ['100644', 'both.md', side]),
    ),
  'with a very long path': (root) => stage(root, [['100644', `${'long/'.repeat(900)}a.md`]]),
  'SHA-256': (root) => {
    rmSync(`${root}/.git`, { recursive: true });
    git(root, 'init', '--quiet', '--object-format=sha256');
    commitAll(root);
  },
};

test.each(Object.entries(OTHER_FORMS))('leaves another form of index to git: %s', async (_name, change) => {
  const root = repository(TREE);
  commitAll(root);
  change(root);
  expect(readPlainIndex(root)).toBeUndefined();
  const { index } = await listInTwoParts(root).whole;
  expect(contentOf(index)).toEqual(contentOf(listWorkTree(root).index));
});

test('leaves a linked work tree to git', async () => {
  const root = repository(TREE);
  commitAll(root);
  const linked = `${temporaryFolder()}/linked`;
  git(root, 'worktree', 'add', '--quiet', linked);
  expect(readPlainIndex(linked)).toBeUndefined();
  expect((await listInTwoParts(linked).whole).index.paths).toEqual(readPlainIndex(root).paths);
});
