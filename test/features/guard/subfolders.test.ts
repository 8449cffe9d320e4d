import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { likelyStartFolders } from '../../../src/features/guard/start-folders.js';
import { openRepository } from '../../../src/workspace/open.js';
import { runCli, runJson } from '../../support/cli.js';
import { snapshot } from '../../support/snapshot.js';
import { git, repository, writeTree } from '../../support/tree.js';

const TREE = {
  'CLAUDE.md': '# Shop\n',
  'api/db/gen/deep/a': '',
  'web/CLAUDE.md': '# Web\n',
  'web/.claude/settings.json': '{ "model": "a" }\n',
  'tools/cli/yarn.lock': '',
  'docs/a.md': '',
  'test/fixtures/a/CLAUDE.md': '',
};
const ADD = ['guard', 'add', '--path', 'api/db/gen', '--write'];
const inSubfolders = ({ edits }) => edits.filter(({ path }) => /^\w.*\/\./.test(path));

test('the likely start folders lead to a guarded path or have instructions', () => {
  const guards = [{ path: 'api/db/gen/**' }, { path: '**/yarn.lock' }, { path: 'none/a' }];
  expect(likelyStartFolders(openRepository(repository(TREE)), guards)).toEqual([
    'api',
    'api/db',
    'tools',
    'tools/cli',
    'web',
  ]);
});

test.skipIf(process.platform === 'win32')("they get the team's agents, by a link where they have no settings", () => {
  const root = repository(TREE);
  const before = snapshot(root);
  expect(inSubfolders(runJson(root, ADD)).map(({ path, linkTarget }) => [path, linkTarget])).toEqual([
    ['api/.claude/settings.json', '../../.agentbrief/hooks/claude.json'],
    ['api/db/.claude/settings.json', '../../../.agentbrief/hooks/claude.json'],
    ['web/.claude/settings.json', undefined],
  ]);
  expect(runJson(root, ADD).edits).toEqual([]);
  expect(runJson(root, ['check'])).toMatchObject({ agents: ['claude'], findings: [] });

  runCli(root, ['guard', 'install', '--no-links', '--write']);
  runCli(root, ['guard', 'install', 'docs', '--agent', 'claude', '--write']);
  for (const folder of ['api', 'docs']) {
    expect(lstatSync(join(root, folder, '.claude/settings.json')).isFile()).toBe(true);
  }
  runCli(root, ['guard', 'remove', '--all', '--write']);
  expect(snapshot(root)).toEqual(before);
});

test.skipIf(process.platform === 'win32')('settings that someone has put behind the links stay', () => {
  const root = repository(TREE);
  runCli(root, ADD);
  const textOf = () => readFileSync(join(root, 'api/.claude/settings.json'), 'utf8');
  writeTree(root, { '.agentbrief/hooks/claude.json': JSON.stringify({ model: 'b', ...JSON.parse(textOf()) }) });
  runCli(root, ['guard', 'remove', '--all', '--write']);
  expect(JSON.parse(textOf())).toEqual({ model: 'b' });
});

test('Kiro, and every agent where git makes no links, get files', () => {
  const root = repository({ ...TREE, '.kiro/steering/a.md': '# A\n' });
  git(root, 'config', 'core.symlinks', 'false');
  const edits = inSubfolders(runJson(root, ADD));
  expect([edits.length, edits.filter(({ linkTarget }) => linkTarget)]).toEqual([6, []]);
});

test('past fifty folders the user is asked which', () => {
  const root = repository(Object.fromEntries(Array.from({ length: 51 }, (_, i) => [`p${i}/CLAUDE.md`, `# P${i}\n`])));
  expect(runCli(root, ['guard', 'add', '--command', 'dropdb', '--write']).stdout).toContain(
    '51 folders could use their own hooks. In which',
  );
  expect(inSubfolders(runJson(root, ['guard', 'install', 'p7', '--agent', 'claude', '--write']))).toHaveLength(1);
  expect(inSubfolders(runJson(root, ['guard', 'install', '--all-folders']))).toHaveLength(50);
});
