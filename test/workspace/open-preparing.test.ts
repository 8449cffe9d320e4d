import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openRepository, openRepositoryPreparing } from '../../src/workspace/open.js';
import { runCli } from '../support/cli.js';
import { commitAll, git, repository, writeTree } from '../support/tree.js';

const TREE = {
  '.gitignore': '*.log',
  'AGENTS.md': 'See `src/old.ts`.\n',
  'src/old.ts': 'export {};\n',
  'src/b.ts': '',
};

const STATES = {
  clean: () => {},
  'with untracked and ignored files': (root) => writeTree(root, { 'src/new.ts': '', 'a/CLAUDE.md': 'A', 'x.log': '' }),
  'with a nested repository': (root) => git(writeTree(`${root}/inner`, { 'a.md': '' }), 'init', '-q'),
  'without git': (root) => rmSync(`${root}/.git`, { recursive: true }),
};

test.each(Object.entries(STATES))('opening in two parts lists the same files: %s', async (_name, change) => {
  const root = repository(TREE);
  commitAll(root);
  change(root);
  const { index } = await openRepositoryPreparing(root, (tracked) => tracked.read(`${root}/a/CLAUDE.md`));
  const whole = openRepository(root).index;
  expect([index.paths, index.sealedFolders]).toEqual([whole.paths, whole.sealedFolders]);
});

test('an untracked file that was missing from the first part is there in the end', async () => {
  const root = repository(TREE);
  commitAll(root);
  writeTree(root, { 'CLAUDE.md': 'New.' });
  const seen = [];
  const workspace = await openRepositoryPreparing(root, (tracked) => seen.push(tracked.isFile(`${root}/CLAUDE.md`)));
  expect([...seen, workspace.isFile(`${root}/CLAUDE.md`)]).toEqual([false, true]);
});

test('a large repository gives its whole report and exit code, with a staged rename', () => {
  const root = repository({ ...TREE, 'AGENTS.md': 'See [it](src/old.ts).\n' });
  commitAll(root);
  git(root, 'mv', 'src/old.ts', 'src/new.ts');
  const blob = git(root, 'rev-parse', 'HEAD:src/b.ts').trim();
  const input = Array.from({ length: 20_000 }, (_, i) => `100644 ${blob}\tdata/${100_000 + i}.txt\n`).join('');
  execFileSync('git', ['update-index', '--index-info'], { cwd: root, input });
  const { status, stdout } = runCli(root, ['check', '--format', 'json']);
  expect(JSON.parse(stdout).findings.map(({ help }) => help)).toEqual([
    'it moved to src/new.ts in the uncommitted changes; name that instead',
  ]);
  expect(status).toBe(1);
});
