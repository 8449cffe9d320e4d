import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { addNote } from '../../../src/features/memory/add-note.js';
import { rerun } from '../../../src/features/memory/evidence.js';
import { runCommand } from '../../../src/features/memory/world/run-command.js';
import { runJson } from '../../support/cli.js';
import { commitAll, git, writeTree } from '../../support/tree.js';
import { checkpoint, committed, JOURNAL, note, PASSES, read, resume, sample, storeAt, TASK } from './support.js';

const PRINTS = `node -p "fs.readFileSync('../out', 'utf8')"`;
const TOUCHES = `node -e "fs.writeFileSync('ran', '')"`;
const printing = (text: string, root = committed()) => writeTree(root, { '../out': text });
const runAgain = (root: string) =>
  Promise.all(resume(root).evidence.map((it) => rerun(storeAt(root), it, (...args) => runCommand(...args, 60))));

test.each([note, checkpoint])('a command is saved as it is typed: %#', async (save) => {
  const root = committed();
  const commands = [`cd sub && test -f ${root}/top`, 'cat  "/home/kim/a" /Users/ann/b', 'echo `a` <!-- b --> — passed'];
  const { warnings } = await save(root, { claimed: commands.map((command) => ({ command })) });
  expect(resume(root).evidence.map(({ recorded }) => recorded.command)).toEqual(commands);
  expect(warnings).toEqual([expect.stringContaining('names a folder of this machine')]);
  await expect(save(root, { notRun: ['grep a\u00a0b'] })).rejects.toThrow('hidden characters');
});

test.each([note, checkpoint])('a command saved as not run is never run: %#', async (save) => {
  const root = committed();
  await save(root, { notRun: [TOUCHES], checks: [PASSES] });
  expect(runJson(root, ['resume']).commandsNotRun).toEqual([PASSES]);
  const { observations } = runJson(root, ['resume', '--run']);
  expect(observations).toContainEqual({ status: 'unchecked', kind: 'check', message: `\`${TOUCHES}\` was not run` });
  expect(existsSync(join(root, 'ran'))).toBe(false);
});

test('a checkpoint of the first release keeps its whole probe, and its deploy is not run', async () => {
  const root = printing(`${'web   running   healthy\n'.repeat(10)}owner kim.lee@gmail.com`);
  writeTree(root, { [TASK]: sample('checkpoint-not-run.md') });
  expect(await runAgain(root)).toMatchObject([{ status: 'unchecked' }, { status: 'intact', kind: 'probe' }]);
  expect(existsSync(join(root, 'ran'))).toBe(false);
});

test('a caller that gives no way to run commands runs none', async () => {
  const root = committed();
  const request = { title: 'T', result: 'R', next: 'N', checks: [TOUCHES] };
  await expect(addNote(storeAt(root), request, { cwd: root, now: new Date() })).rejects.toThrow('as claimed');
  expect(['ran', JOURNAL].filter((path) => existsSync(join(root, path)))).toEqual([]);
});

describe('a probe', () => {
  test('keeps only the start of its output, and still shows a change in the rest', async () => {
    const rows = 'web   running   healthy\n'.repeat(20);
    const root = printing(`${rows}last: up`);
    await checkpoint(root, { probes: [PRINTS] });
    expect(read(root, TASK)).not.toContain('last');
    expect(await runAgain(root)).toMatchObject([{ status: 'intact' }]);
    expect(await runAgain(printing(`${rows}last: down`, root))).toMatchObject([{ status: 'drift' }]);
  });

  test.each([
    ['owner kim.lee@gmail.com, +44 20 7946 0321', 'owner [masked], [masked]'],
    ['Vk7qLz92mXw4Rt', '[masked]'],
    ['the password for staging: hunter2024x', 'the password for staging: [masked]'],
    ['v1.20.3 at 63e8950a41c2', 'v1.20.3 at 63e8950a41c2'],
  ])('saves "%s" as "%s"', async (printed, output) => {
    const root = printing(printed);
    await checkpoint(root, { probes: [PRINTS] });
    expect(read(root, TASK)).toContain(`"output": "${output}"`);
    expect(await runAgain(root)).toMatchObject([{ status: 'intact', message: expect.stringContaining(output) }]);
  });

  test('is refused when only its command names the secret', async () => {
    const saving = checkpoint(printing('Vk7qLz92mXw4Rt'), { probes: [`${PRINTS} DB_PASSWORD`] });
    await expect(saving).rejects.toThrow('holds a secret');
  });
});

describe.each([note, checkpoint])('a check goes out of date: %#', (save) => {
  const edit = (root: string, text: string) => writeTree(root, { 'lib/src/b.py': text });
  const commit = (root: string, text: string) => commitAll(join(edit(root, text), 'lib'));
  const unchanged = () => {};

  test.each([
    ['an edit', unchanged, edit],
    ['a second edit', edit, edit],
    ['a second commit', commit, commit],
    ['a new file', unchanged, (root: string) => writeTree(root, { 'lib/new.py': '' })],
  ])('after %s inside a submodule', async (_name, before, after) => {
    const root = committed();
    git(root, '-c', 'protocol.file.allow=always', 'submodule', 'add', committed(), 'lib');
    git(root, 'config', 'submodule.lib.ignore', 'all');
    commitAll(root);
    before(root, 'one\n');
    await save(root, { checks: [PASSES] });
    expect(resume(root).drift).toEqual([]);
    after(root, 'two\n');
    expect(resume(root).drift).toContain('check');
  });

  test('when a later check changes the files', async () => {
    const root = committed();
    await save(root, { checks: [PASSES, TOUCHES] });
    expect(resume(root).evidence.map(({ observation }) => observation.status)).toEqual(['drift', 'intact']);
  });

  test.each(['--assume-unchanged', '--skip-worktree'])('after an edit that git hides with %s', async (flag) => {
    const root = committed();
    git(root, 'update-index', flag, 'src/b.py');
    await save(root, { checks: [PASSES] });
    expect(resume(root).drift).toEqual([]);
    expect(resume(writeTree(root, { 'src/b.py': 'two\n' })).drift).toContain('check');
  });
});
