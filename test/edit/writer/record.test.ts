import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { applyPlan } from '../../../src/edit/writer/apply.js';
import { formatStep, parseStep } from '../../../src/edit/writer/record.js';
import { countSteps, forgetLastStep, recoverInterrupted, undoLastStep } from '../../../src/edit/writer/undo.js';
import { snapshot } from '../../support/snapshot.js';
import { commitAll, git, repository, temporaryFolder, writeTree } from '../../support/tree.js';

// Users have records like this one. Add a sample for each new version, and never change an old one.
const SAMPLE = readFileSync(new URL('../../samples/undo-record-v1.json', import.meta.url), 'utf8');
const RECORD = '.agentbrief-undo/1.json';
const NEW_LINK = { path: 'x', before: { kind: 'absent' }, after: { kind: 'link', target: 'y' } } as const;

test('a saved record of version 1 is undone', () => {
  const root = writeTree(temporaryFolder(), {
    [RECORD]: SAMPLE,
    'AGENTS.md': 'New.\n',
    'twin.md': 'New.\n',
    'pkg/CLAUDE.md': { symlink: 'AGENTS.md' },
  });
  expect(undoLastStep(root)?.title).toBe('bridge');
  expect(snapshot(root)).toEqual({
    'AGENTS.md': expect.stringMatching(/^\d+ Old\.\r\n$/),
    'twin.md': expect.stringMatching(/^\d+ Old\.\r\n$/),
    'GEMINI.md': 'link to AGENTS.md',
  });
});

test('records are still written as that sample is', () => {
  expect(formatStep(parseStep(SAMPLE))).toBe(SAMPLE);
});

describe('a record from elsewhere', () => {
  const creating = (path: string, before: object = JSON.parse(SAMPLE).changes[0].before) => ({
    path,
    after: 'absent',
    before,
  });
  const recordOf = (fields: object) => JSON.stringify({ ...JSON.parse(SAMPLE), createdFolders: [], ...fields });

  test.each([
    ['a path above the root', recordOf({ changes: [creating('../out/a')] }), /not one of the repository's files/],
    ['an absolute path', recordOf({ changes: [creating('/a')] }), /not one of the repository's files/],
    ['a git hook', recordOf({ changes: [creating('.git/hooks/pre-commit')] }), /not one of the repository's files/],
    ['a linked folder', recordOf({ changes: [creating('linked/a')] }), /linked is a link/],
    [
      'a link and a path through it',
      recordOf({ changes: [creating('l', { kind: 'link', target: '../out' }), creating('l/a')] }),
      /damaged/,
    ],
    ['a folder outside', recordOf({ changes: [], createdFolders: ['../out'] }), /damaged/],
    ['altered bytes', SAMPLE.replace('"base64": "T', '"base64": "U'), /damaged/],
    ['half of its text', SAMPLE.slice(0, 200), /damaged/],
    ['a later version', recordOf({ version: 2 }), /a later release/],
  ])('with %s is refused', (_name, record, message) => {
    const top = writeTree(temporaryFolder(), {
      'out/': '',
      'repo/.agentbrief-undo/.gitignore': '*',
      'repo/linked': { symlink: '../out' },
      [`repo/${RECORD}`]: record,
    });
    const before = snapshot(top);
    expect(() => undoLastStep(join(top, 'repo'))).toThrow(message);
    expect(snapshot(top)).toEqual(before);
    expect(forgetLastStep(join(top, 'repo'))).toBe(true);
  });

  test('that came with a clone is never used or removed', () => {
    const record = recordOf({ changes: [creating('planted')] });
    const origin = repository({ [RECORD]: record, '.agentbrief-undo/2.pending.json': record });
    commitAll(origin);
    const root = `${origin}-clone`;
    git(origin, 'clone', '--quiet', '.', root);
    expect([recoverInterrupted(root), undoLastStep(root)]).toEqual([undefined, undefined]);
    applyPlan(root, { title: 'mine', edits: [NEW_LINK] });
    expect(undoLastStep(root)?.title).toBe('mine');
    expect(git(root, 'status', '--porcelain')).toBe('');
  });

  test('cannot send the records out through a link', () => {
    const outside = temporaryFolder();
    const root = writeTree(temporaryFolder(), { '.agentbrief-undo': { symlink: outside } });
    expect(() => applyPlan(root, { title: 'mine', edits: [NEW_LINK] })).toThrow(/did not make it here/);
    expect(readdirSync(outside)).toEqual([]);
  });
});

test('the latest 200 steps are kept', () => {
  const old = Object.fromEntries(Array.from({ length: 200 }, (_, i) => [`.agentbrief-undo/${i + 1}.json`, SAMPLE]));
  const root = writeTree(temporaryFolder(), old);
  applyPlan(root, { title: 'mine', edits: [NEW_LINK] });
  expect(countSteps(root)).toBe(200);
  expect(() => rmSync(join(root, RECORD))).toThrow(/ENOENT/);
  expect(undoLastStep(root)?.title).toBe('mine');
});
