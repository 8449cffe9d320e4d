import { chmodSync, linkSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Draft } from '../../../src/edit/draft.js';
import { applyPlan, StalePlanError } from '../../../src/edit/writer/apply.js';
import { forgetLastStep, undoLastStep } from '../../../src/edit/writer/undo.js';
import { openRepository } from '../../../src/workspace/open.js';
import { snapshot } from '../../support/snapshot.js';
import { commitAll, git, repository, temporaryFolder, writeTree } from '../../support/tree.js';

const isWindows = process.platform === 'win32';

function planned(root: string, edit: (draft: Draft) => void) {
  const draft = new Draft(openRepository(root));
  edit(draft);
  return { title: 'test', edits: draft.edits };
}

function write(root: string, texts: Record<string, string>) {
  applyPlan(
    root,
    planned(root, (draft) => {
      for (const [path, text] of Object.entries(texts)) draft.writeText(path, text);
    }),
  );
}

const textOf = (root: string, path: string) => readFileSync(join(root, path), 'utf8');

describe('a write', () => {
  test.each([
    ['UTF-8 with a mark', Buffer.from('\ufeffé\r\n'), Buffer.from('\ufeffé\r\nü')],
    ['UTF-16', Buffer.from('\ufeffé\r\n', 'utf16le'), Buffer.from('\ufeffé\r\nü', 'utf16le')],
  ])('keeps %s', (_name, before, after) => {
    const root = repository({ 'a.md': before });
    write(root, { 'a.md': 'é\r\nü' });
    expect(readFileSync(join(root, 'a.md'))).toEqual(after);
  });

  test.skipIf(isWindows).each([0o755, 0o600, 0o666])('keeps the mode %i', (mode) => {
    const root = repository({ 'a.md': 'a' });
    chmodSync(join(root, 'a.md'), mode);
    write(root, { 'a.md': 'b' });
    expect(statSync(join(root, 'a.md')).mode & 0o777).toBe(mode);
  });

  test.each([
    ['Windows-1252', Buffer.from('5\x80', 'latin1'), 'it is not valid UTF-8'],
    ['UTF-16 that is cut short', Buffer.from([0xff, 0xfe, 0x61]), 'it is not valid UTF-16LE'],
    ['UTF-16 without its mark', Buffer.from('abc', 'utf16le'), 'UTF-16 without a byte order mark'],
  ])('refuses a file in %s', (_name, bytes, cause) => {
    const root = repository({ 'a.md': bytes });
    expect(() => write(root, { 'a.md': 'new' })).toThrow(cause);
    expect(readFileSync(join(root, 'a.md'))).toEqual(bytes);
  });

  test('carries no unreadable bytes into another file, though a saved U+FFFD may move', () => {
    const root = repository({ 'a.md': Buffer.from('café', 'latin1'), 'b.md': 'na\ufffdve' });
    expect(() => write(root, { 'c.md': 'A caf\ufffd.' })).toThrow('its text from a.md is not valid UTF-8');
    write(root, { 'c.md': 'na\ufffdve' });
    expect(textOf(root, 'c.md')).toBe('na\ufffdve');
  });

  test('neither replaces nor removes a read-only file', () => {
    const root = repository({ 'a.md': 'a' });
    chmodSync(join(root, 'a.md'), 0o444);
    const before = snapshot(root);
    expect(() => write(root, { 'new.md': 'b', 'a.md': 'b' })).toThrow('cannot write a.md: it is read-only');
    const removal = {
      path: 'a.md',
      before: { kind: 'file', bytes: Buffer.from('a') },
      after: { kind: 'absent' },
    } as const;
    expect(() => applyPlan(root, { title: 'test', edits: [removal] })).toThrow('read-only');
    expect(snapshot(root)).toEqual(before);
  });

  test('goes through a link inside the repository, and keeps the link', () => {
    const root = repository({ 'a.md': 'a', 'b.md': { symlink: 'a.md' } });
    write(root, { 'b.md': 'new' });
    expect(snapshot(root)).toEqual({ 'a.md': expect.stringContaining('new'), 'b.md': 'link to a.md' });
  });

  test.each(['out.md', 'out/a.md', 'out/new/a.md', 'ignored/a.md', '../a.md'])('never leaves by %s', (path) => {
    const outside = writeTree(temporaryFolder(), { 'a.md': 'theirs' });
    const away = { symlink: outside };
    const root = repository({
      '.gitignore': 'ignored',
      'out.md': { symlink: `${outside}/a.md` },
      out: away,
      ignored: away,
    });
    expect(() => write(root, { [path]: 'x' })).toThrow(/leads out of the repository/);
  });

  test('refuses a folder that became a link after the plan was made', () => {
    const outside = temporaryFolder();
    const root = repository({});
    const plan = planned(root, (draft) => draft.writeText('pkg/a.md', 'x'));
    symlinkSync(outside, join(root, 'pkg'));
    expect(() => applyPlan(root, plan)).toThrow(/pkg is a link, not a folder/);
    expect(readdirSync(outside)).toEqual([]);
  });

  test.each(['.git/hooks/pre-commit', '.GIT/config', 'hooks/pre-commit'])("keeps out of git's files: %s", (path) => {
    const root = repository({ hooks: { symlink: '.git/hooks' } });
    expect(() => write(root, { [path]: 'x' })).toThrow(/not one of the repository's own files/);
  });

  test.each(['a.md', 'new.md'])('writes nothing when %s changed after the plan was made', (path) => {
    const root = repository({ 'a.md': 'a' });
    const plan = planned(root, (draft) => {
      for (const name of ['deep/first.md', 'a.md', 'new.md']) draft.writeText(name, 'planned');
    });
    writeFileSync(join(root, path), 'mine');
    const before = snapshot(root);
    expect(() => applyPlan(root, plan)).toThrow(StalePlanError);
    expect(snapshot(root)).toEqual(before);
    expect(undoLastStep(root)).toBeUndefined();
  });

  test('sees a file that git ignores, and can give it back', () => {
    const root = repository({ '.gitignore': '.claude/', '.claude/settings.json': '{"mine": 1}' });
    expect(new Draft(openRepository(root)).readText('.claude/settings.json')).toBe('{"mine": 1}');
    write(root, { '.claude/settings.json': '{}' });
    undoLastStep(root);
    expect(textOf(root, '.claude/settings.json')).toBe('{"mine": 1}');
  });

  test('keeps hard links inside the repository, and leaves those outside it alone', () => {
    const root = repository({ 'a.md': 'old' });
    linkSync(join(root, 'a.md'), join(root, 'twin.md'));
    linkSync(join(root, 'a.md'), join(root, '../backup.md'));
    const isLinked = () => statSync(join(root, 'a.md')).ino === statSync(join(root, 'twin.md')).ino;
    write(root, { 'a.md': 'new' });
    expect([textOf(root, 'twin.md'), textOf(root, '../backup.md'), isLinked()]).toEqual(['new', 'old', true]);
    undoLastStep(root);
    expect([textOf(root, 'twin.md'), isLinked()]).toEqual(['old', true]);
  });

  test('removes the folders that it empties', () => {
    const root = repository({ 'a/b/c.md': '', 'a/kept.md': '' });
    applyPlan(
      root,
      planned(root, (draft) => draft.set('a/b/c.md', { kind: 'absent' })),
    );
    expect(Object.keys(snapshot(root))).toEqual(['a', 'a/kept.md']);
  });

  test('that changes nothing is no step', () => {
    const root = writeTree(temporaryFolder(), { 'a.md': 'a' });
    write(root, { 'a.md': 'a' });
    expect(readdirSync(root)).toEqual(['a.md']);
  });
});

describe('records stay out of git status', () => {
  test('in a repository, and in a worktree with a history of its own', () => {
    const root = repository({ 'a.md': 'a' });
    commitAll(root);
    const other = `${root}-other`;
    git(root, 'worktree', 'add', '--quiet', other);
    write(root, { 'a.md': 'in root' });
    write(other, { 'a.md': 'in other' });
    for (const folder of [root, other]) expect(git(folder, 'status', '--porcelain', '--ignored')).toBe('M a.md');
    undoLastStep(root);
    expect([textOf(root, 'a.md'), textOf(other, 'a.md')]).toEqual(['a', 'in other']);
  });

  test('when git comes later, and the older steps can still be undone', () => {
    const root = writeTree(temporaryFolder(), { 'a.md': 'one' });
    write(root, { 'a.md': 'two' });
    git(root, 'init', '--quiet');
    write(root, { 'a.md': 'three' });
    expect(git(root, 'status', '--porcelain')).toBe('?? a.md');
    undoLastStep(root);
    expect(textOf(root, 'a.md')).toBe('two');
    undoLastStep(root);
    expect([textOf(root, 'a.md'), readdirSync(root)]).toEqual(['one', ['.git', 'a.md']]);
  });
});

describe('undo', () => {
  test.each([
    ['edited', (path: string) => writeFileSync(path, 'later')],
    ['removed', (path: string) => rmSync(path)],
  ])('changes nothing when a file was %s later', (_name, change) => {
    const root = repository({ 'a.md': 'a', 'z.md': 'z' });
    write(root, { 'a.md': 'A', 'z.md': 'Z' });
    change(join(root, 'z.md'));
    const before = snapshot(root);
    expect(() => undoLastStep(root)).toThrow(/cannot undo "test": z.md changed since/);
    expect(snapshot(root)).toEqual(before);
    expect([forgetLastStep(root), forgetLastStep(root)]).toEqual([true, false]);
  });

  test.each([
    ['a stash', [['stash', '-u']], ['stash', 'pop'], /in the stash/],
    ['a stash that leaves the new file', [['stash']], ['stash', 'pop'], /a.md are in the stash/],
    [
      'another branch',
      [
        ['switch', '-c', 'b'],
        ['add', '.'],
        ['commit', '-m', 'b'],
        ['switch', 'main'],
      ],
      ['switch', 'b'],
      /on the branch b;/,
    ],
  ])('keeps a step whose changes are in %s, and takes it back once they return', (_name, away, back, message) => {
    const root = repository({ 'a.md': 'a' });
    commitAll(root);
    write(root, { 'a.md': 'A', 'b.md': 'B' });
    for (const args of away) git(root, ...args);
    const before = snapshot(root);
    expect(() => undoLastStep(root)).toThrow(message);
    expect(snapshot(root)).toEqual(before);
    git(root, ...back);
    expect(undoLastStep(root)?.edits).toHaveLength(2);
  });

  test('does not claim a step of which nothing is left', () => {
    const root = repository({ 'a.md': 'a' });
    write(root, { 'a.md': 'A' });
    writeFileSync(join(root, 'a.md'), 'a');
    expect(() => undoLastStep(root)).toThrow('its files are as they were before it');
    expect(forgetLastStep(root)).toBe(true);
  });

  test('passes over a file that is already back', () => {
    const root = repository({ 'a.md': 'a' });
    write(root, { 'a.md': 'A', 'b.md': 'B' });
    writeFileSync(join(root, 'a.md'), 'a');
    expect(undoLastStep(root)?.edits.map(({ path }) => path)).toEqual(['b.md']);
  });

  test('removes only the folders that the step made and that are empty', () => {
    const root = repository({ 'was/': '' });
    write(root, { 'was/a.md': '', 'new/deep/a.md': '', 'used/a.md': '' });
    writeTree(root, { 'used/mine.md': '' });
    undoLastStep(root);
    expect(Object.keys(snapshot(root))).toEqual(['used', 'used/mine.md', 'was']);
  });

  test('restores every byte, link and mode of any series of steps, one by one', () => {
    const path = fc.constantFrom('a.md', 'b c.md', 'pkg/a.md', 'pkg/deep/é.md', '.claude/rules/r.md');
    const file = fc
      .uint8Array({ maxLength: 30 })
      .map((bytes) => ({ kind: 'file' as const, bytes: Buffer.from(bytes) }));
    const link = fc.constantFrom('a.md', '../nowhere').map((target) => ({ kind: 'link' as const, target }));
    const step = fc.array(fc.tuple(path, fc.oneof(file, link, fc.constant({ kind: 'absent' as const }))), {
      maxLength: 5,
    });
    fc.assert(
      fc.property(fc.array(step, { maxLength: 4 }), fc.boolean(), (steps, hasGit) => {
        const tree = { 'a.md': 'one\r\n', 'pkg/a.md': 'two' };
        const root = hasGit ? repository(tree) : writeTree(temporaryFolder(), tree);
        chmodSync(join(root, 'a.md'), 0o751);
        const whole = snapshot(root, []);
        const look = () => snapshot(root, ['.git', '.agentbrief-undo']);
        const history = steps.flatMap((changes) => {
          const before = look();
          const plan = () => planned(root, (draft) => changes.map(([at, state]) => draft.set(at, state)));
          const first = plan();
          applyPlan(root, first);
          expect(plan().edits).toEqual([]);
          return first.edits.length > 0 ? [before] : [];
        });
        for (const before of history.reverse()) {
          undoLastStep(root);
          expect(look()).toEqual(before);
        }
        expect(snapshot(root, [])).toEqual(whole);
      }),
      { numRuns: 40 },
    );
  });
});
