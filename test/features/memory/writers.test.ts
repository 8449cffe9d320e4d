import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, rmSync, utimesSync, watch } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { updateFile } from '../../../src/features/memory/update-file.js';
import { CLI } from '../../support/cli.js';
import { git, temporaryFolder, writeTree } from '../../support/tree.js';
import { committed, entry, JOURNAL, note, notesIn, read, resume, startCli } from './support.js';

const NUMBERS = Array.from({ length: 20 }, (_, i) => `n${i + 10}`);
const turnFilesIn = (root: string) => readdirSync(root).filter((name) => name.endsWith('.tmp'));

async function allAtOnce(root: string, argsOf: (name: string) => string[]) {
  expect(await Promise.all(NUMBERS.map((name) => startCli(root, argsOf(name))))).toEqual(NUMBERS.map(() => 0));
}

test('twenty notes at once all land, each one whole', async () => {
  const root = committed();
  await allAtOnce(root, (name) => ['note', name, '--result', `did ${name}`, '--next', `after ${name}`]);
  const notes = notesIn(root).map(({ title, result, next, changedFiles }) => [title, result, next, changedFiles]);
  expect(notes.sort()).toEqual(NUMBERS.map((name) => [name, `did ${name}`, `after ${name}`, '']));
  expect(git(root, 'status', '--porcelain')).toBe(`?? ${JOURNAL}`);
});

test('twenty updates of one checkpoint all land', async () => {
  const root = committed();
  await allAtOnce(root, (name) => ['checkpoint', 'task', '--goal', 'G', '--next', 'N', '--done', name]);
  expect(resume(root).checkpoint?.done.split('\n').sort()).toEqual(NUMBERS.map((name) => `- ${name}`));
});

test('twenty decisions at once all land', async () => {
  const root = committed();
  await allAtOnce(root, (name) => ['remember', name]);
  expect(read(root, 'AGENTS.md').match(/n\d+/g)?.sort()).toEqual(NUMBERS);
});

test('a writer that is killed in its turn leaves a whole file, and does not hold up the next', async () => {
  const old = entry('2026-01-01', 'old').repeat(3000);
  const root = committed({ [JOURNAL]: old });
  const child = spawn(process.execPath, [CLI, 'note', 'killed', '--result', 'R', '--next', 'N'], { cwd: root });
  const watcher = watch(root, (_event, name) => name?.endsWith('.tmp') && child.kill('SIGKILL'));
  await once(child, 'exit');
  watcher.close();
  expect(read(root).slice(old.length)).toMatch(/^$|^## .*\n### Next step\n\nN\n$/s);
  await note(root);
  expect(read(root).startsWith(old)).toBe(true);
  expect(turnFilesIn(root)).toEqual([]);
});

test('a turn whose process id is in use again ends by its age', async () => {
  const name = `.a.md.agentbrief-${process.pid}-0123abcd.tmp`;
  const root = writeTree(temporaryFolder(), { [name]: 'half' });
  utimesSync(join(root, name), 0, 0);
  await updateFile(`${root}/a.md`, () => 'new');
  expect(readdirSync(root)).toEqual(['a.md']);
});

test('a writer that was taken for dead starts again, and overwrites nothing', async () => {
  const root = writeTree(temporaryFolder(), { 'a.md': 'old' });
  await updateFile(`${root}/a.md`, async (text) => {
    if (text === 'old') {
      for (const name of turnFilesIn(root)) rmSync(join(root, name));
      await updateFile(`${root}/a.md`, (other) => `${other} rival`);
    }
    return `${text} slow`;
  });
  expect(read(root, 'a.md')).toBe('old rival slow');
});
