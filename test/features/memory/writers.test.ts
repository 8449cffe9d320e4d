import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, utimesSync, watch } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { undoLastStep } from '../../../src/edit/writer/undo.js';
import { rememberDecision } from '../../../src/features/memory/remember.js';
import { CLI } from '../../support/cli.js';
import { git, writeTree } from '../../support/tree.js';
import { checkpoint, committed, entry, JOURNAL, note, notesIn, read, resume, startCli, storeAt } from './support.js';

const NUMBERS = Array.from({ length: 20 }, (_, i) => `n${i + 10}`);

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
  const root = writeTree(committed({ [JOURNAL]: old }), { '.git/agentbrief-undo/': '' });
  const child = spawn(process.execPath, [CLI, 'note', 'killed', '--result', 'R', '--next', 'N'], { cwd: root });
  const watcher = watch(
    join(root, '.git/agentbrief-undo'),
    (_event, name) => name === 'staging' && child.kill('SIGKILL'),
  );
  await once(child, 'exit');
  watcher.close();
  expect(read(root).slice(old.length)).toMatch(/^$|^## .*\n### Next step\n\nN\n$/s);
  await note(root);
  expect(read(root).startsWith(old)).toBe(true);
  expect(git(root, 'status', '--porcelain')).toBe(`M ${JOURNAL}`);
});

test('a claim on the lock from a sandbox holds a writer up, until it is too old', async () => {
  const claim = `.agentbrief-undo/lock-00000000-${process.pid}-0123abcd`;
  const root = writeTree(committed(), { [claim]: '', '.agentbrief-undo/.gitignore': '*\n' });
  const expiry = Date.now() + 700;
  utimesSync(join(root, claim), new Date(expiry - 120_000), new Date(expiry - 120_000));
  await note(root);
  expect(Date.now()).toBeGreaterThanOrEqual(expiry - 1);
  expect(existsSync(join(root, claim))).toBe(false);
});

test('undo takes back a note or a checkpoint, and not the write before it', async () => {
  const root = committed();
  rememberDecision(storeAt(root), root, 'Queues live in Postgres');
  await note(root);
  await checkpoint(root);
  expect([undoLastStep(root)?.title, undoLastStep(root)?.title]).toEqual(['checkpoint', 'note']);
  expect(git(root, 'status', '--porcelain')).toBe('M AGENTS.md');
});
