import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runCli, runJson } from '../../support/cli.js';
import { GITHUB_TOKEN } from '../../support/keys.js';
import { git, writeTree } from '../../support/tree.js';
import { checkpoint, committed, read, resume, sample, TASK } from './support.js';

test('an update replaces texts, adds to lists, and keeps the rest', async () => {
  const root = committed();
  await checkpoint(root, { rollback: 'Revert.', boundaries: ['No deploys.'], probes: ['echo up'] });
  await checkpoint(root, {
    goal: undefined,
    next: 'Later.',
    status: 'blocked',
    boundaries: ['No deploys.', 'No pushes.'],
  });
  const { checkpoint: task, evidence } = resume(root);
  expect(task).toMatchObject({
    goal: 'Goal.',
    next: 'Later.',
    status: 'blocked',
    rollback: 'Revert.',
    boundaries: '- No deploys.\n- No pushes.',
  });
  expect(evidence).toMatchObject([{ recorded: { command: 'echo up', output: 'up' } }]);
});

test.each([
  [
    sample('checkpoint-russian.md').replaceAll('\n', '\r\n'),
    { '24.12.2026': '2026-12-25', 'Добавить разброс.': 'Later.' },
  ],
  [
    'Date: 1.1.2026\nStatus: active\nA remark.\n\nNext step: Old.\nOwner: platform\n',
    { '1.1.2026': '2026-12-25', 'Old.': 'Later.' },
  ],
  ['Date: 2026-12-25\nStatus: active\n\n## Next step\nOld.\n\n### Hints\nKeep me.\n', { 'Old.': 'Later.' }],
])('an update of a typed checkpoint changes only what it is given: %#', async (old, changes) => {
  const root = committed({ [TASK]: old });
  await checkpoint(root, { goal: undefined, next: 'Later.' });
  const expected = Object.entries(changes).reduce((text, [from, to]) => text.replace(from, to), old);
  expect(read(root, TASK).slice(0, expected.length)).toBe(expected);
  expect(resume(root).messages('intact')).not.toEqual([]);
});

test.each([
  [{ name: '../out' }, 'cannot name'],
  [{ goal: undefined }, 'needs --goal and --next'],
  [{ state: GITHUB_TOKEN }, 'holds a secret'],
  [{ probes: ['node print.js'] }, 'the output of "node print.js" holds a secret'],
  [{ files: ['/no/such/file'] }, 'outside the repository'],
])('refuses %j', async (request, message) => {
  const root = committed({ 'print.js': `console.log('${GITHUB_TOKEN}')` });
  await expect(checkpoint(root, request)).rejects.toThrow(message);
  expect(git(root, 'status', '--porcelain')).toBe('');
});

test('an ignored file is in play only on request', async () => {
  const root = committed({ '.gitignore': '.env\n', '.env': 'A=1\n' });
  expect(JSON.stringify(await checkpoint(root, { next: 'Edit .env' }))).not.toContain('.env');
  expect(JSON.stringify(await checkpoint(root, { files: [`${root}/.env`] }))).toContain('.env');
});

test('of several tasks, the one of this branch is resumed; with none open, the latest note', async () => {
  const root = committed();
  await checkpoint(root, { name: 'on-main' });
  git(root, 'checkout', '-qb', 'fix');
  await checkpoint(root, { name: 'on-fix' });
  git(root, 'checkout', '-q', 'main');
  expect(resume(root)).toMatchObject({ checkpoint: { name: 'on-main' }, otherTasks: [{ name: 'on-fix' }] });
  expect(() => resume(root, 'on-mian')).toThrow('did you mean on-main?');
  for (const name of ['on-main', 'ON-FIX']) await checkpoint(root, { name, status: 'complete' });
  expect(resume(root).note?.title).toBe('on-fix');
});

describe('the commands', () => {
  const files = {
    '.gitignore': 'outside.txt\nran\n',
    'outside.txt': 'v1',
    'probe.js': "console.log(require('node:fs').readFileSync('outside.txt', 'utf8'))",
    'check.js': "require('node:fs').appendFileSync('ran', 'x')",
  };

  test('resume exits 1 on drift, and ends with what to do', () => {
    const root = committed();
    runJson(root, [
      'checkpoint',
      'task',
      '--goal',
      'G',
      '--next',
      'Fix src/a.py',
      '--blocker',
      'No pushes',
      '--rollback',
      'Revert',
    ]);
    expect(runCli(root, ['resume']).status).toBe(0);
    git(root, 'mv', 'src/a.py', 'src/c.py');
    const { status, stdout } = runCli(join(root, 'src'), ['resume']);
    expect(status).toBe(1);
    expect(stdout).toMatch(
      /✗ moved +src\/a.py → src\/c.py.*Next step: +Fix src\/a.py\nBoundaries: +- No pushes\nRollback: +Revert/s,
    );
  });

  test('recorded commands run only with --run, once all are shown', () => {
    const root = committed(files);
    const input = JSON.stringify({
      name: 'task',
      goal: 'G',
      next: 'N',
      claimed: 'node check.js',
      probes: ['node probe.js'],
    });
    runJson(root, ['checkpoint', '--stdin'], { input });
    writeTree(root, { 'outside.txt': 'v2' });
    expect(runJson(root, ['resume'])).toMatchObject({
      drift: false,
      commandsNotRun: ['node check.js', 'node probe.js'],
    });
    runCli(root, ['resume', '--hook', 'claude']);
    expect(existsSync(join(root, 'ran'))).toBe(false);

    const { status, stdout, stderr } = runCli(root, ['resume', '--run']);
    expect(stderr).toMatch(/^2 recorded commands to run:\n {2}node check.js\n {2}node probe.js\nRunning/);
    expect(stdout).toContain('printed "v1", and now prints "v2"');
    expect([status, read(root, 'ran')]).toEqual([1, 'x']);
  });

  test('typed text cannot drive the terminal or show a secret', () => {
    const { stdout } = runCli(committed({ [TASK]: `Next step: \x1b[2J use ${GITHUB_TOKEN}\n` }), ['resume']);
    expect(stdout).toContain('\\u001b[2J use [masked]');
  });
});
