import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI, runCli } from '../support/cli.js';
import { snapshot } from '../support/snapshot.js';
import { repository, temporaryFolder, writeTree } from '../support/tree.js';

test('without satteri, only a command that reads Markdown fails, in one line', () => {
  const install = writeTree(temporaryFolder(), { 'package.json': '{"type":"module"}' });
  cpSync(dirname(CLI), join(install, 'dist'), { recursive: true, filter: (path) => !path.endsWith('types') });
  const cwd = repository({ 'AGENTS.md': '# Rules\n\nRun `npm test`.\n' });
  const run = (word: string) =>
    spawnSync(process.execPath, [join(install, 'dist/cli.js'), word], {
      cwd,
      encoding: 'utf8',
      env: { PATH: process.env.PATH },
    });
  expect(run('--version')).toMatchObject({ status: 0, stderr: '' });
  expect(run('check')).toMatchObject({ status: 2, stderr: expect.stringMatching(/^agentbrief: satteri.*\n$/) });
});

test.skipIf(process.platform === 'win32')('a map that cannot be written whole leaves the old one', () => {
  const root = repository({ 'AGENTS.md': '# Rules\n' });
  runCli(root, ['map', '--html', 'map.html']);
  const before = snapshot(root);
  const args = ['-c', 'ulimit -f 8; exec "$@"', 'sh', process.execPath, CLI, 'map', '--html', 'map.html'];
  const { status, stderr } = spawnSync('sh', args, { cwd: root, encoding: 'utf8' });
  expect([status, snapshot(root)]).toEqual([2, before]);
  expect(stderr).toContain('limit on file size');
  chmodSync(join(root, 'map.html'), 0o444);
  expect(runCli(root, ['map', '--html', 'map.html', '--force']).stderr).toContain('it is read-only');
});

test('split refuses Windows-1252, and check still reads it', () => {
  const text =
    '# Shop\n\nThe shop.\n\n## api\n\n- Start in `api/src/server.ts`, not `api/src/gone.ts`.\n- Charge 5\x80.\n';
  const bytes = Buffer.from(`${text}- The routes are in \`api/src/routes.ts\`.\n`, 'latin1');
  const root = repository({
    'AGENTS.md': bytes,
    'package.json': '{}',
    'api/package.json': '{}',
    'api/src/server.ts': '',
  });
  expect(runCli(root, ['split', '--write'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('not valid UTF-8'),
  });
  expect(readFileSync(join(root, 'AGENTS.md'))).toEqual(bytes);
  expect(runCli(root, ['check']).stdout).toMatch(/stale-path/);
});

test.each(['token H7gT2kPq9Zx4Lm8Vb3Nw', '(password is `h7gt2kpq9!zx`)'])('a skill is not named after %s', (secret) => {
  const steps = ['Bump the version', 'Update the changelog', 'Build', 'Tag', 'Push the tag', 'Publish', 'Announce it'];
  const list = steps.map((step, i) => `${i + 1}. ${step} with \`make step${i}\`, and wait until that has finished.\n`);
  const root = repository({ 'AGENTS.md': `# Shop\n\nThe shop.\n\n## How to release ${secret}\n\n${list.join('')}` });
  const { stdout } = runCli(root, ['split', '--agent', 'codex', '--format', 'json']);
  expect(JSON.parse(stdout).moves[0].to).toMatchObject({ kind: 'skill', name: expect.stringMatching(/^release-/) });
  expect(stdout).not.toMatch(/h7gt2kpq9/i);
});
