import { realpathSync, rmSync, statSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openMachine, openRepository, openRevision } from '../../src/workspace/open.js';
import { commitAll, git, repository, temporaryFolder, writeTree } from '../support/tree.js';

const textAt = (workspace, path) => workspace.read(workspace.absolute(path))?.utf8;

test.runIf(process.platform !== 'win32')('links resolve as the system resolves them', () => {
  const path = fc
    .array(fc.constantFrom('a', 'b', 'x', 'y', 'f', '..'), { minLength: 1, maxLength: 3 })
    .map((steps) => steps.join('/'));
  fc.assert(
    fc.property(path, path, fc.constantFrom('x', 'x/f', 'a/y', 'a/y/f', 'x/y'), (x, y, asked) => {
      const root = writeTree(temporaryFolder(), {
        'a/b/f': '',
        'a/f': '',
        f: '',
        x: { symlink: x },
        'a/y': { symlink: y },
      });
      const workspace = openMachine(root, { home: root, env: {} });
      let real: string | undefined;
      try {
        real = statSync(`${root}/${asked}`) && realpathSync.native(`${root}/${asked}`);
      } catch {
        real = undefined;
      }
      expect(workspace.exists(`${root}/${asked}`) ? workspace.resolve(`${root}/${asked}`).real : undefined).toBe(real);
    }),
    { numRuns: 300 },
  );
});

test('a repository shows no ignored file and follows no link out of it', () => {
  const root = repository({
    '.gitignore': 'mine.md',
    'mine.md': 'Mine.',
    'out.md': { symlink: '../secret.md' },
    '../secret.md': 'Out.',
  });
  const workspace = openRepository(root);
  expect([textAt(workspace, 'mine.md'), textAt(workspace, 'out.md')]).toEqual([undefined, undefined]);
  expect(workspace.resolve(`${root}/out.md`).kind).toBe('outside');
});

test('without git, the same files are listed', () => {
  const root = repository({
    '.gitignore': '*.log\nout/\n',
    'a/.gitignore': '!keep.log',
    'a/keep.log': '',
    'a/b.log': '',
    'out/x': '',
    'c.md': '',
  });
  const { paths } = openRepository(root).index;
  rmSync(`${root}/.git`, { recursive: true });
  expect(openRepository(root).index.paths).toEqual(paths.toSorted());
});

test('a revision and a sparse checkout are read from git; a deleted folder is gone', () => {
  const root = repository({ 'a/AGENTS.md': 'Old.', 'b/AGENTS.md': 'Sparse.', 'c/x': '' });
  commitAll(root);
  git(root, 'sparse-checkout', 'set', 'a', 'c');
  writeTree(root, { 'a/AGENTS.md': 'New.' });
  rmSync(`${root}/c`, { recursive: true });
  const workspace = openRepository(root);
  expect([textAt(openRevision(root, 'HEAD'), 'a/AGENTS.md'), textAt(workspace, 'b/AGENTS.md')]).toEqual([
    'Old.',
    'Sparse.',
  ]);
  expect(workspace.isFolder(`${root}/c`)).toBe(false);
  expect(() => openRevision(root, 'nowhere')).toThrow('does not know the commit');
});
