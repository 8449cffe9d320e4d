import { execFile, spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { buildSync } from 'esbuild';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { applyPlan } from '../../../src/edit/writer/apply.js';
import { countSteps, recoverInterrupted, undoLastStep } from '../../../src/edit/writer/undo.js';
import { snapshot } from '../../support/snapshot.js';
import { git, repository, temporaryFolder, writeTree } from '../../support/tree.js';

const TREE = { 'AGENTS.md': 'Short.\nMoved text.\n', 'CLAUDE.md': 'Mine.\n', 'old.md': 'Old.\n' };
const scratch = mkdtempSync(join(tmpdir(), 'agentbrief-driver-'));
const driver = join(scratch, 'driver.cjs');

beforeAll(() => {
  const entryPoints = [fileURLToPath(new URL('./driver.ts', import.meta.url))];
  buildSync({ entryPoints, outfile: driver, bundle: true, platform: 'node', mainFields: ['module', 'main'] });
});
afterAll(() => rmSync(scratch, { recursive: true }));

const drive = (...args: string[]) => spawnSync(process.execPath, [driver, ...args], { encoding: 'utf8' });
const filesOf = (root: string) => snapshot(root, ['.git', '.agentbrief-undo']);
const folder = () => writeTree(temporaryFolder(), TREE);

function oldAndNew() {
  const root = folder();
  const old = filesOf(root);
  expect(drive(root, 'write').status).toBe(0);
  return [old, filesOf(root)];
}

/** Strikes at the first change to the disk, then at the second, and so on until a run ends unharmed. */
function* struckRuns(action: string, fault: string, make = folder, stride = 1) {
  const original = make();
  if (action === 'undo') drive(original, 'write');
  for (let nth = 1; ; nth += stride) {
    const root = temporaryFolder();
    cpSync(original, root, { recursive: true, verbatimSymlinks: true });
    const run = drive(root, action, fault, String(nth));
    if (run.stdout !== 'struck') return;
    yield { root, run };
  }
}

describe.each(['write', 'undo'])('%s', (action) => {
  test('killed at any step, it loses no text, and the next run finds all or nothing', () => {
    const whole = oldAndNew();
    let halfDone = 0;
    for (const { root, run } of struckRuns(action, 'SIGKILL')) {
      expect(run.status).not.toBe(0);
      expect(JSON.stringify(filesOf(root))).toContain('Moved text.');
      if (recoverInterrupted(root)?.edits.length) halfDone++;
      expect(whole).toContainEqual(filesOf(root));
      undoLastStep(root);
      expect(snapshot(root)).toEqual(whole[0]);
    }
    expect(halfDone).toBeGreaterThan(3);
  });

  test('when the disk fills up at any step, it says so and has changed nothing', () => {
    const [before, after] = action === 'write' ? oldAndNew() : oldAndNew().reverse();
    let failures = 0;
    for (const { root, run } of struckRuns(action, 'ENOSPC')) {
      if (run.status === 0) {
        expect(filesOf(root)).toEqual(after);
        continue;
      }
      failures++;
      expect(run.stderr).toMatch(/^AgentbriefError: .*the disk is full; nothing was changed$/);
      expect(filesOf(root)).toEqual(before);
      expect(countSteps(root)).toBe(action === 'write' ? 0 : 1);
    }
    expect(failures).toBeGreaterThan(15);
  });
});

test.skipIf(process.platform === 'win32')('Ctrl-C never leaves a write half done', () => {
  const whole = oldAndNew();
  const runs = [...struckRuns('write', 'SIGINT', folder, 4)];
  for (const { root } of runs) expect(whole).toContainEqual(filesOf(root));
  expect(runs.length).toBeGreaterThan(5);
});

test.skipIf(process.platform === 'win32')('a limit on the size of files changes nothing', () => {
  const root = folder();
  const before = snapshot(root);
  const run = spawnSync('sh', ['-c', 'ulimit -f 8; exec "$@"', 'sh', process.execPath, driver, root, 'write']);
  expect(String(run.stderr)).toContain('cannot write new/deep/AGENTS.md');
  expect(snapshot(root)).toEqual(before);
});

test('a plan made from the files of a killed write is refused, and git sees no leftovers', () => {
  for (const { root } of struckRuns('write', 'SIGKILL', () => repository(TREE))) {
    if (!('new/deep/AGENTS.md' in filesOf(root))) continue;
    expect(git(root, 'status', '--porcelain', '--ignored', '-uall').split('\n')).toHaveLength(4);
    const edit = { path: 'x', before: { kind: 'absent' }, after: { kind: 'link', target: 'y' } } as const;
    expect(() => applyPlan(root, { title: 'next', edits: [edit] })).toThrow(/took back an interrupted "test"/);
    expect(Object.keys(filesOf(root))).toEqual(Object.keys(TREE));
    return;
  }
  expect.unreachable();
});

test.each([
  ['with git', () => repository(TREE)],
  ['without git', folder],
])("writers at the same time lose none of each other's lines, %s", async (_name, make) => {
  const root = make();
  const before = snapshot(root);
  await Promise.all([1, 2, 3, 4].map(() => promisify(execFile)(process.execPath, [driver, root, 'append'])));
  expect(readFileSync(join(root, 'AGENTS.md'), 'utf8').match(/^\d+$/gm)).toHaveLength(20);
  for (let i = 0; i < 20; i++) undoLastStep(root);
  expect(snapshot(root)).toEqual(before);
});
