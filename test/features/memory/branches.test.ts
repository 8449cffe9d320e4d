import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hookBlocks } from '../../../src/features/memory/report-hook.js';
import { compareWithWorld, resultOf } from '../../../src/features/memory/resume.js';
import { runCli, runJson } from '../../support/cli.js';
import { commitAll, git, writeTree } from '../../support/tree.js';
import { checkpoint as checkpointAt, committed, notesIn, PASSES, read, resume, storeAt, TASK } from './support.js';

// The time of a save is compared with those in the reflog.
const checkpoint = (root: string, request = {}) => checkpointAt(root, request, new Date());
const forSession = (root: string) => compareWithWorld(storeAt(root), { isOwnOnly: true });
const run = (root: string, commands: string) => {
  for (const command of commands.split('; ')) git(root, ...command.split(' '));
};

/** On the branch "fix", with its checkpoint committed. */
async function onBranch() {
  const root = committed();
  run(root, 'branch old; switch -c fix');
  await checkpoint(writeTree(root, { 'src/b.py': 'fixed\n' }), { next: 'Only for fix.' });
  commitAll(root);
  return root;
}

describe('a session', () => {
  test.each([
    ['on a branch made from it', 'switch -c next'],
    ['two branches on', 'switch -c next; checkout -b further'],
    ['on a branch that names it as its start', 'switch main; switch -c next fix'],
    ['after a rename', 'branch -m better'],
    ['on a detached HEAD', 'switch --detach; commit --allow-empty -m More'],
    ['on its commit, reached from elsewhere', 'switch main; switch --detach fix'],
  ])('keeps its task %s', async (_name, commands) => {
    const root = await onBranch();
    run(root, commands);
    expect(forSession(root).checkpoint?.name).toBe('task');
  });

  test('keeps its task in the middle of a rebase, and in a new worktree', async () => {
    const root = await onBranch();
    run(root, 'worktree add -b next ../next; switch main');
    expect(forSession(join(root, '../next')).checkpoint?.name).toBe('task');
    commitAll(writeTree(root, { 'src/b.py': 'other\n' }));
    expect(() => run(root, 'rebase main fix')).toThrow();
    expect(forSession(root).checkpoint?.name).toBe('task');
  });

  test.each([
    ['the trunk', 'merge --no-ff fix -m Merge'],
    ['a new branch', 'merge fix; switch -c next'],
    ['an older branch', 'merge fix; switch old; merge main'],
    ['a detached HEAD', 'merge fix; switch --detach'],
    ['the trunk, after a squash', 'merge --squash fix; commit -m Squash; branch -D fix'],
  ])('on %s gets no merged task, and resume offers to close it', async (_name, commands) => {
    const root = await onBranch();
    run(root, `switch main; ${commands}`);
    expect(hookBlocks(resultOf(forSession(root)), new Date()).join()).not.toContain('Only for fix.');
    const { checkpoint, otherTasks } = resume(root);
    expect([checkpoint, otherTasks]).toMatchObject([undefined, [{ name: 'task', mergedInto: 'main' }]]);
  });

  test('on an older branch does not get a task of the trunk through a merge', async () => {
    const root = committed();
    run(root, 'switch -c old; switch main');
    await checkpoint(root);
    commitAll(root);
    run(root, 'switch old; merge main');
    expect(forSession(root).checkpoint).toBeUndefined();
  });
});

test('a branch is not merged just because it has no commit yet', async () => {
  const root = committed({ '.gitignore': '.agentbrief\n' });
  run(root, 'switch -c fix');
  await checkpoint(root);
  expect(resume(root).checkpoint?.mergedInto).toBeUndefined();
  commitAll(root);
  run(root, 'switch main; merge fix');
  expect(resume(root).otherTasks).toMatchObject([{ mergedInto: 'main' }]);
});

test('tasks are found on other branches and in other worktrees, with the way there', async () => {
  const root = await onBranch();
  const other = join(root, '../my tree');
  run(root, 'branch copy; switch main');
  git(root, 'worktree', 'add', '-b', 'api', other);
  const saved = await checkpoint(writeTree(other, { 'src/b.py': 'api\n' }), { name: 'api', checks: [PASSES] });
  expect(saved.warnings).toEqual(['api and task both have src/b.py in play']);

  const list = runJson(root, ['memory', 'list']);
  expect(list.checkpoints).toMatchObject([
    { name: 'api', location: { branch: 'api', worktree: other } },
    { name: 'task', location: { branch: 'fix', command: 'git switch fix' } },
  ]);
  expect(list.warnings).toEqual(saved.warnings);
  expect(runCli(root, ['resume']).stdout).toMatch(/api +on api, in .*my tree\n +task +on fix/);
  expect(runCli(root, ['resume', 'api']).stdout).toContain(`To go on with it: cd '${other}'`);
  expect(runCli(root, ['resume', 'api', '--run']).status).toBe(2);
  expect(resume(root, 'task').checkpoint?.next).toBe('Only for fix.');
  expect(resume(root, 'api').drift).toEqual([]);
  writeTree(other, { 'src/b.py': 'later\n' });
  expect(resume(root, 'api').drift).toEqual(['changed', 'check']);
  await expect(checkpoint(root, { goal: undefined, status: 'complete' })).rejects.toThrow('git switch fix');
});

test('two tasks of one name stay apart', async () => {
  const root = await onBranch();
  run(root, 'switch old');
  await checkpoint(root, { goal: 'Another.' });
  expect(resume(root)).toMatchObject({ checkpoint: { goal: 'Another.' }, otherTasks: [{ goal: 'Goal.' }] });
});

test.each([
  ['closed', (root: string) => checkpoint(root, { status: 'complete' })],
  ['deleted', (root: string) => rmSync(join(root, TASK))],
])('a task that was %s after its merge does not come back from an older branch', async (_name, end) => {
  const root = await onBranch();
  run(root, 'branch copy; switch main; merge fix');
  await end(root);
  commitAll(root);
  expect(resume(root).otherTasks).toEqual([]);
});

test('closing a task writes its note, once', async () => {
  const root = committed();
  await checkpoint(writeTree(root, { 'src/b.py': 'new\n' }), { done: ['Added jitter'], checks: [PASSES] });
  for (const _ of [1, 2]) await checkpoint(root, { status: 'complete', goal: undefined, next: undefined });
  expect(notesIn(root)).toMatchObject([
    { title: 'task', result: 'Completed: Goal.\n\n- Added jitter', changedFiles: '- `src/b.py`', next: '' },
  ]);
  expect(resume(root).messages('intact')).toEqual([`\`${PASSES}\` passed on the files as they are now`]);
  expect(runJson(root, ['check']).findings.filter(({ rule }: { rule: string }) => rule === 'bad-note')).toEqual([]);
});

test("a new goal under a finished task's name starts afresh, and keeps the old task whole", async () => {
  const root = committed();
  await checkpoint(root, { status: 'complete', checks: [PASSES] });
  const old = read(root, TASK);
  const { setAside = '' } = await checkpoint(root, { goal: 'Another.' });
  expect(resume(root).checkpoint).toMatchObject({ status: 'active', goal: 'Another.', done: '' });
  expect(read(root, setAside)).toBe(old);
});

test('a new next step opens a finished task again', async () => {
  const root = committed();
  await checkpoint(root, { status: 'complete', done: ['First part'] });
  await checkpoint(root, { goal: undefined, next: 'One more thing.' });
  expect(resume(root).checkpoint).toMatchObject({ status: 'active', done: '- First part' });
});
