import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkHistory } from '../../../src/features/guard/history.js';
import { openRepository } from '../../../src/workspace/open.js';
import { runCli } from '../../support/cli.js';
import { commitAll, git, repository, type Tree, writeTree } from '../../support/tree.js';

function onBranch() {
  const guards = [{ path: 'gen/**', ci: true }, { path: 'm/**', ci: true, existingOnly: true }, { path: 'free/**' }];
  const root = repository({
    '.agentbrief/guards.json': JSON.stringify({ version: 1, guards }),
    'gen/a': 'a',
    'gen/é b': 'b',
    'm/1': '1',
  });
  commitAll(root);
  git(root, 'switch', '--quiet', '--create', 'work');
  const commit = (tree: Tree, trailer?: string) =>
    commitAll(writeTree(root, tree), trailer ? `Change\n\n${trailer}` : 'Change');
  const faults = () =>
    checkHistory(openRepository(root), 'main').changes.flatMap(({ path, exception }) => (exception ? [] : [path]));
  return { root, commit, faults };
}

test('other files, new migrations and a change that was taken back pass', () => {
  const { commit, faults } = onBranch();
  commit({ 'free/a': '', 'm/2': '', 'gen/a': 'x' });
  commit({ 'm/2': 'again', 'gen/a': 'a' });
  expect(faults()).toEqual([]);
});

test('an edit, a rename, a deletion and an uncommitted file fail', () => {
  const { root, commit, faults } = onBranch();
  git(root, 'mv', 'm/1', 'm/3');
  commit({ 'gen/é b': 'x' });
  rmSync(join(root, 'gen/a'));
  writeTree(root, { 'gen/new': '' });
  expect(faults()).toEqual(['gen/a', 'gen/new', 'gen/é b', 'm/1']);
});

test('a trailer excuses its own commit, and the earlier ones that it names', () => {
  const { commit, faults } = onBranch();
  commit({ 'm/1': 'x', 'gen/é b': 'x' });
  commit({ 'gen/a': 'x' }, 'guard-exception: regenerated');
  expect(faults()).toEqual(['gen/é b', 'm/1']);
  commit({}, 'Guard-Exception: m/1: never applied\nGuard-Exception: gen/** regenerated');
  expect(faults()).toEqual([]);
  commit({ 'gen/a': 'y' }, 'Guard-Exception:');
  expect(faults()).toEqual(['gen/a']);
});

test('dropping the guard on the branch does not lift it', () => {
  const { root, commit, faults } = onBranch();
  rmSync(join(root, '.agentbrief'), { recursive: true });
  commit({ 'gen/a': 'x' });
  expect(faults()).toEqual(['gen/a']);
});

test("main's own changes do not count, and one slipped into a merge does", () => {
  const { root, commit, faults } = onBranch();
  commit({ 'gen/a': 'x' }, 'Guard-Exception: regenerated');
  git(root, 'switch', '--quiet', 'main');
  commit({ 'm/1': 'on main' });
  git(root, 'switch', '--quiet', 'work');
  expect(faults()).toEqual([]);
  git(root, 'merge', '--quiet', '--no-commit', 'main');
  commit({ 'gen/a': 'slipped in' });
  expect(faults()).toEqual(['gen/a']);
});

test('the command fails with a fix that works', () => {
  const { root, commit } = onBranch();
  const check = (ref = 'main') => runCli(root, ['guard', 'check', '--since', ref]);
  commit({ 'gen/a': 'x' });
  const { status, stdout } = check();
  expect(status).toBe(1);
  git(root, 'commit', '--allow-empty', '-m', 'Allow', '-m', /"(Guard-Exception: .*)"/.exec(stdout)?.[1] ?? '');
  expect(check()).toMatchObject({ status: 0, stdout: expect.stringContaining('excepted: gen/** WHY') });
  expect(check('nowhere')).toMatchObject({ status: 2, stderr: expect.stringContaining('does not know the commit') });
});
