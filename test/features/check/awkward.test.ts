import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { afterAll, describe, expect, test } from 'vitest';
import { runCli } from '../../support/cli.js';

const env = { NODE_OPTIONS: '--max-old-space-size=512' };

// The generator makes a named pipe, and names that Windows forbids.
describe.skipIf(process.platform === 'win32')('awkward repositories', () => {
  if (process.platform === 'win32') return;
  const folder = mkdtempSync(join(tmpdir(), 'agentbrief-test-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  const situations: { name: string; expect: string }[] = JSON.parse(
    execFileSync(process.execPath, ['scripts/make-awkward.mjs', folder], { encoding: 'utf8' }),
  );
  const namesOf = (kind: string) => situations.filter((one) => one.expect === kind).map(({ name }) => name);

  function check(name: string, ...flags: string[]) {
    const { status, stdout, stderr } = runCli(join(folder, name), flags, { env });
    expect(stderr).toBe('');
    expect([0, 1]).toContain(status);
    expect(stdout).toBe(stripVTControlCharacters(stdout));
    expect(stdout).not.toContain('OUTSIDE-MARKER');
    return stdout;
  }

  test('are all here', () => expect([namesOf('same').length, namesOf('survives').length]).toEqual([18, 17]));

  test.each(namesOf('same'))('%s gives the two stale findings of the clean one', (name) => {
    const { findings } = JSON.parse(check(name, '--format', 'json'));
    expect(findings.filter(({ rule }) => rule.startsWith('stale-'))).toMatchObject([
      { rule: 'stale-path', file: 'AGENTS.md', message: expect.stringContaining('src/gone.ts') },
      { rule: 'stale-command', file: 'AGENTS.md', message: expect.stringContaining('vanished') },
    ]);
  });

  test.each(namesOf('survives'))('%s gives a short report', (name) => {
    const report = check(name, '--all');
    expect(report).toMatch(/instruction files?\n/);
    expect(report.length).toBeLessThan(50_000);
  });
});
