import { spawn } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Draft } from '../../../src/edit/draft.js';
import { certainFixesOf, planFixes } from '../../../src/features/check/fix.js';
import type { RuleReport } from '../../../src/session/run.js';
import { openRepository } from '../../../src/workspace/open.js';
import { CLI, runCli, runJson } from '../../support/cli.js';
import { commitAll, git, repository, writeTree } from '../../support/tree.js';

describe('bad input gets one line and exit 2', () => {
  test.each([
    ['chek', '"chek" is neither a command nor a folder; did you mean check?'],
    ['dif main --strict --other', 'did you mean diff?'],
    ['check nowhere', 'nowhere: no such file or folder'],
    ['check build', 'nothing to check at build'],
    ['--stirct', 'Did you mean --strict?'],
    ['--format xml', 'this command has text, json, sarif and github'],
    ['--dry-run', 'give both'],
    ['--watch --fix', 'cannot be used with'],
    ['--update-baseline --since HEAD', 'cannot be used with'],
    ['--update-baseline src', 'the baseline is for the whole repository'],
  ])('%s', (line, cause) => {
    const folder = repository({ '.gitignore': 'build\n', 'build/AGENTS.md': '', 'src/index.ts': '' });
    const { status, stdout, stderr } = runCli(folder, line.split(' '));
    expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
    expect(stderr).toMatch(/^agentbrief: .*\n$/);
    expect(stderr).toContain(cause);
  });
});

test('a folder is checked although its name is close to a command; from inside it, the whole repository is', () => {
  const folder = repository({ 'checks/AGENTS.md': '# Checks\n', 'web/AGENTS.md': '# Web\n' });
  expect(runJson(folder, ['checks']).summary.files).toBe(1);
  expect(runJson(join(folder, 'checks'), []).summary.files).toBe(2);
});

describe('--fix', () => {
  const text = (name: string) => `# Café\r\n\r\n- Start at \`src/${name}.ts\`.  \r\n- Then \`src/never.ts\`.`;
  function renamed(encode: (text: string) => Buffer) {
    const folder = repository({ 'AGENTS.md': encode(text('old')), 'src/old.ts': 'export const answer = 42;\n' });
    commitAll(folder);
    git(folder, 'mv', 'src/old.ts', 'src/new.ts');
    commitAll(folder);
    return { folder, saved: () => readFileSync(join(folder, 'AGENTS.md')) };
  }

  test.each([
    ['UTF-8', (text: string) => Buffer.from(`\ufeff${text}`)],
    ['UTF-16', (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['Latin-1', (text: string) => Buffer.from(text, 'latin1')],
  ])('changes just the span in %s, lists what is left, and can be undone', (_, encode) => {
    const { folder, saved } = renamed(encode);
    const { status, stdout } = runCli(folder, ['check', '--fix']);
    expect(status).toBe(0);
    expect(stdout).toMatch(/^Fixed 1 finding in 1 file.*AGENTS\.md:4 /s);
    expect(saved()).toEqual(encode(text('new')));
    runCli(folder, ['undo']);
    expect(saved()).toEqual(encode(text('old')));
  });

  test('with --dry-run shows the change and writes nothing', () => {
    const { folder, saved } = renamed(Buffer.from);
    expect(runCli(folder, ['check', '--fix', '--dry-run']).stdout).toContain('+- Start at `src/new.ts`.');
    expect(runJson(folder, ['--fix', '--dry-run'])).toMatchObject({ written: false, edits: [{ path: 'AGENTS.md' }] });
    expect(saved().toString()).toBe(text('old'));
  });

  test('makes a shared fix once, leaves an overlapping one, and passes over a file that it cannot write back', () => {
    const damaged = Buffer.concat([Buffer.from('abcdef ééé '), Buffer.from([0xff])]);
    const draft = new Draft(openRepository(repository({ 'a.md': 'abcdef', 'b.md': damaged })));
    const report = (file: string, start: number, end: number) =>
      ({
        file,
        fixes: [{ isCertain: true, edits: [{ start, end, text: file === 'a.md' ? 'X' : 'é' }] }],
      }) as RuleReport;
    const reports = [report('a.md', 0, 2), report('a.md', 0, 2), report('a.md', 1, 3), report('b.md', 0, 1)];
    const { fixed, refusals } = planFixes(draft, certainFixesOf([report('a.md', 5, 6), ...reports]));
    expect(draft.readText('a.md')).toBe('XcdeX');
    expect(fixed).toHaveLength(3);
    expect(refusals).toEqual([expect.stringContaining('cannot change b.md')]);
  });
});

test('--watch follows deletions, new folders and a broken config', async () => {
  const folder = repository({ 'AGENTS.md': '- Start at `src/main.ts`.\n', 'src/main.ts': '', 'src/other.ts': '' });
  const child = spawn(process.execPath, [CLI, '--watch'], { cwd: folder });
  const exited = new Promise((resolve) => child.on('exit', resolve));
  onTestFinished(async () => {
    child.kill();
    await exited;
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  const prints = async (words: string) => {
    await vi.waitFor(() => expect(output).toContain(words), { timeout: 60_000 });
    output = '';
  };

  await prints('No errors or warnings');
  rmSync(join(folder, 'src/main.ts'));
  await prints('AGENTS.md:1');
  writeTree(folder, { 'new/deep/': '', 'agentbrief.json': '{"agents": ["codx"]}' });
  await prints('did you mean "codex"?');
  rmSync(join(folder, 'agentbrief.json'));
  await prints('in 1 instruction file');
  writeTree(folder, { 'new/deep/AGENTS.md': '# Deep\n' });
  await prints('in 2 instruction files');
});
