import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli, runJson } from '../../support/cli.js';
import { GITHUB_TOKEN } from '../../support/keys.js';
import { snapshot } from '../../support/snapshot.js';
import { repository } from '../../support/tree.js';

const TREE = { 'AGENTS.md': 'Root.\n', 'pkg/AGENTS.md': 'Package.\n', 'CLAUDE.md': 'Mine.\n' };

test('bridge previews, writes, has then nothing to do, and is undone from a subfolder', () => {
  const root = repository(TREE);
  const before = snapshot(root);
  const preview = runCli(root, ['bridge']);
  expect(preview.stdout).toMatch(/^This creates pkg\/CLAUDE.md and .claude\/CLAUDE.md.\n[^+]*gains[^+]*\+\+\+/);
  expect(preview.stdout).not.toContain('with import stubs');
  expect(runCli(root, ['bridge', '--explain']).stdout).toContain('with import stubs, claude misses');
  expect(preview.stdout).toContain('+++ b/pkg/CLAUDE.md -> AGENTS.md (link)');
  expect(preview.stdout).toContain('claude  gains 2 lines of AGENTS.md and pkg/AGENTS.md');
  expect(preview.stdout).toMatch(/What is left:\n +codex +misses pkg\/AGENTS.md when started in the root/);
  expect([preview.status, snapshot(root)]).toEqual([0, before]);

  expect(runJson(root, ['bridge', '--write'])).toMatchObject({
    written: true,
    agents: ['codex', 'claude'],
    bridges: [{ agent: 'claude', strategy: 'symlink' }],
    edits: [{ path: '.claude/CLAUDE.md', action: 'create', linkTarget: '../AGENTS.md' }, { path: 'pkg/CLAUDE.md' }],
  });
  expect(runCli(root, ['bridge', '--write']).stdout).toContain('Nothing to do');
  expect(runJson(root, ['undo', '--list']).steps).toMatchObject([{ title: 'bridge' }]);
  expect(runCli(root, ['undo', '--dry-run']).stdout).toContain('This would take back "bridge"');
  expect(runCli(join(root, 'pkg'), ['undo']).stdout).toContain('Took back "bridge"');
  expect(snapshot(root)).toEqual(before);
  expect(runCli(root, ['undo'])).toMatchObject({ status: 0, stdout: 'Nothing to undo.\n' });
});

test('a secret is masked in the diff and kept in the file, and a later edit stops undo', () => {
  const root = repository({ ...TREE, 'GEMINI.md': `Use ${GITHUB_TOKEN}\n` });
  const { stdout } = runCli(root, ['bridge', '--agent', 'gemini', '--write']);
  expect(stdout).toContain('+@AGENTS.md');
  expect(stdout).not.toContain(GITHUB_TOKEN);
  expect(readFileSync(join(root, 'GEMINI.md'), 'utf8')).toBe(`@AGENTS.md\n\nUse ${GITHUB_TOKEN}\n`);

  writeFileSync(join(root, 'GEMINI.md'), 'Later.\n');
  const undo = runCli(root, ['undo']);
  expect([undo.status, undo.stderr]).toEqual([2, expect.stringContaining('GEMINI.md changed since')]);
});

test('a file that moves whole, and a change in many folders, take a few lines', () => {
  const folders = Array.from({ length: 20 }, (_, i) => [`p${i}/CLAUDE.md`, `Rule ${i}.\n`]);
  const { stdout } = runCli(repository(Object.fromEntries(folders)), ['bridge']);
  expect(stdout).toContain('+++ b/p0/AGENTS.md (the text of p0/CLAUDE.md, unchanged)');
  expect(stdout).toContain('and the same for AGENTS.md in 17 more folders');
  expect(stdout).not.toContain('Rule');
});
