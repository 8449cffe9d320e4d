import { rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { createAgentsSession } from '../../../src/runtime/harness/index.js';
import { GITHUB_TOKEN } from '../../support/keys.js';
import { repository, type Tree, writeTree } from '../../support/tree.js';

const TREE = { 'AGENTS.md': 'root\n', 'a/AGENTS.md': 'a\n', 'a/b/AGENTS.md': 'b\n', 'z/AGENTS.md': 'z\n' };
const pathsIn = (text: string) => [...text.matchAll(/\(from (.+)\)/g)].map((match) => match[1]);

function open(tree: Tree = TREE) {
  const cwd = repository(tree);
  return { cwd, session: createAgentsSession({ cwd }) };
}

test('a read brings each nested file once, outermost first, and leaves the prompt alone', () => {
  const { cwd, session } = open();
  const { prompt } = session;
  expect(pathsIn(session.afterRead('a/b/new/x.ts'))).toEqual(['a/AGENTS.md', 'a/b/AGENTS.md']);
  expect(session.afterRead(`${cwd}/a/y.ts`)).toBe('');
  expect(pathsIn(session.afterRead('z'))).toEqual(['z/AGENTS.md']);
  expect(session.prompt).toBe(prompt);
  expect(session.files.slice(0, 2)).toEqual([
    { path: 'AGENTS.md', loadedAt: 'start', bytes: 5, tokens: 2 },
    { path: 'a/AGENTS.md', loadedAt: 'read', bytes: 2, tokens: 2 },
  ]);
});

test('a read brings nothing from outside or from a dependency, and nothing twice through a link', () => {
  const { session } = open({
    ...TREE,
    '../out/AGENTS.md': 'out\n',
    'node_modules/dep/AGENTS.md': 'dep\n',
    'same/AGENTS.md': { symlink: '../AGENTS.md' },
    away: { symlink: '../out' },
    alias: { symlink: 'z' },
  });
  for (const path of ['../out/x', 'away/x', 'node_modules/dep/x', 'same/x']) expect(session.afterRead(path)).toBe('');
  expect(pathsIn(session.afterRead('alias/x') + session.afterRead('z/x'))).toEqual(['z/AGENTS.md']);
});

test('only walkUp reaches the folders beside cwd', () => {
  const cwd = `${repository(TREE)}/a`;
  expect(createAgentsSession({ cwd }).afterRead('../z/x')).toBe('');
  expect(pathsIn(createAgentsSession({ cwd, walkUp: true }).afterRead('../z/x'))).toEqual(['z/AGENTS.md']);
});

test('a compaction sends the nested files again, and a clear lets reads bring them again', () => {
  const { session } = open();
  const nested = session.afterRead('a/b/x');
  expect(session.afterCompact()).toBe(nested);
  expect(session.afterRead('a/b/x')).toBe('');
  expect(session.clear()).toBe(session.prompt);
  expect(session.afterCompact()).toBe('');
  expect(session.afterRead('a/b/x')).toBe(nested);
});

test('a nested file that cannot be read does not swallow the one above it', () => {
  const { session } = open({ 'a/AGENTS.md': 'a\n', 'a/b/AGENTS.md/': '' });
  expect(() => session.afterRead('a/b/x')).toThrow('cannot read a/b/AGENTS.md');
  expect(pathsIn(session.afterRead('a/x'))).toEqual(['a/AGENTS.md']);
});

describe('reload', () => {
  test('is the only way in for an edit, a new file or a deletion', () => {
    const { cwd, session } = open({});
    expect(session.reload()).toBe(false);
    writeTree(cwd, { 'AGENTS.md': 'new\n' });
    expect(session.clear()).toBe('');
    expect([session.reload(), session.reload()]).toEqual([true, false]);
    expect(session.prompt).toContain('new\n');
    rmSync(`${cwd}/AGENTS.md`);
    expect([session.reload(), session.prompt]).toEqual([true, '']);
  });

  test('lets the next read or compaction bring a changed nested file, and only that one', () => {
    const { cwd, session } = open();
    session.afterRead('a/b/x');
    writeTree(cwd, { 'a/b/AGENTS.md': 'second\n' });
    expect(session.afterCompact()).not.toContain('second');
    expect(session.reload()).toBe(true);
    expect(pathsIn(session.afterRead('a/b/x'))).toEqual(['a/b/AGENTS.md']);
    writeTree(cwd, { 'a/AGENTS.md': 'third\n' });
    session.reload();
    expect(session.afterCompact()).toMatch(/third.*second/s);
  });

  test('leaves the session as it was when it fails', () => {
    const { cwd, session } = open();
    rmSync(`${cwd}/AGENTS.md`);
    writeTree(cwd, { 'AGENTS.md/': '' });
    expect(() => session.reload()).toThrow('it is a folder');
    expect(session.prompt).toContain('root\n');
  });
});

test.each([
  ['large', 1, { 'AGENTS.md': 'A rule.\n'.repeat(1300) }],
  ['secret', 2, { 'AGENTS.md': `# A\nUse ${GITHUB_TOKEN}\n` }],
  ['timestamp', 3, { 'AGENTS.md': '# A\n\nGenerated at 2026-03-02T10:15:00Z\n' }],
  ['wrong-case', 1, { 'Agents.md': '# A\n' }],
  ['outside-link', 1, { 'AGENTS.md': { symlink: '../mine.md' }, '../mine.md': '# A\n' }],
])('warns: %s', (kind, line, tree) => {
  const { warnings } = open(tree).session;
  expect(warnings).toMatchObject([{ kind, line }]);
  expect(JSON.stringify(warnings)).not.toContain(GITHUB_TOKEN);
});

test('tells a listener about a nested file when a read brings it', () => {
  const told: string[] = [];
  const cwd = repository({ 'a/AGENTS.md': GITHUB_TOKEN });
  const session = createAgentsSession({ cwd, onWarning: ({ message }) => told.push(message) });
  expect(session.afterRead('a/x')).toContain('[masked]');
  session.afterRead('a/y');
  expect(told).toEqual(['a/AGENTS.md:1: a secret (GitHub token); it is masked for the model']);
});
