import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { CLI, runCli } from '../../support/cli.js';
import { git, repository, type Tree, temporaryFolder, writeTree } from '../../support/tree.js';

const FAKE = readFileSync(new URL('fake-agent.mjs', import.meta.url), 'utf8');
const RULES = '# Rules\n\nRun the linter before each commit.\nNever edit the generated client.\n';
const FILES = { 'AGENTS.md': RULES, 'pkg/AGENTS.md': 'Keep this package free of state.\n', 'pkg/a.ts': '' };

function setUp(behaviour: object, files: Tree = FILES) {
  const bin = writeTree(temporaryFolder(), {
    opencode: `#!/bin/sh\nexec "${process.execPath}" "\${0%/*}/agent.mjs" "$@"\n`,
    'agent.mjs': FAKE,
    BEHAVIOUR: JSON.stringify(behaviour),
  });
  chmodSync(join(bin, 'opencode'), 0o755);
  const [root, home, temporary] = [repository(files), temporaryFolder(), temporaryFolder()];
  // Without git, and without any real agent.
  const env = { PATH: ['.', bin].join(delimiter), TMPDIR: temporary, OPENAI_API_KEY: 'real' };
  return {
    root,
    home,
    temporary,
    env,
    verify: (...args: string[]) => runCli(root, ['verify', ...args], { home, env }),
    seen: () => JSON.parse(readFileSync(join(bin, 'SEEN'), 'utf8')),
  };
}

async function expectEnded(pids: number[]) {
  // An orphan that nobody has reaped yet still has its id.
  const isZombie = (pid: number) =>
    existsSync(`/proc/${pid}`) && /\) Z/.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  for (const pid of pids) {
    await vi.waitFor(() => isZombie(pid) || expect(() => process.kill(pid, 0)).toThrow(), 10_000);
  }
}

describe.skipIf(process.platform === 'win32')('verify', () => {
  test('passes when the agent sends what is predicted, and leaves nothing behind', () => {
    const { verify, root, home, temporary, seen } = setUp({}, { ...FILES, 'unrelated.ts': '' });
    const before = git(root, 'status', '--porcelain');
    const { status, stdout, stderr } = verify('pkg/a.ts');
    expect(stdout).toMatch(
      /opencode 1\.19\.5 agrees.*\n.*at start +✓ AGENTS\.md +arrived\n.*after reading +✓ pkg\/AGENTS/,
    );
    expect(stdout).toContain('Not on the PATH: codex, claude, copilot, gemini, cline, pi.');
    expect(stderr).toContain('running opencode');
    expect(status).toBe(0);
    expect(git(root, 'status', '--porcelain')).toBe(before);
    expect([...readdirSync(home), ...readdirSync(temporary)]).toEqual([]);
    expect(seen().files).not.toContain('unrelated.ts');
    expect(seen().env.HOME.startsWith(temporary)).toBe(true);
    expect(seen().env).not.toHaveProperty('OPENAI_API_KEY');
  });

  test.each([
    [{ sends: [] }, { path: 'AGENTS.md', status: 'missing' }],
    [{ keepsBytes: 50 }, { path: 'AGENTS.md', status: 'cut', line: 4 }],
    [{ sends: ['AGENTS.md', 'AGENTS.md'] }, { path: 'AGENTS.md', status: 'twice', times: 2, predictedTimes: 1 }],
    [{ sends: ['AGENTS.md', 'pkg/AGENTS.md'] }, { path: 'pkg/AGENTS.md', status: 'unexpected' }],
  ])('fails for an agent that does %j', (behaviour, outcome) => {
    const { status, stdout } = setUp(behaviour).verify('--format', 'json');
    const [verdict] = JSON.parse(stdout).agents;
    expect(verdict.files.filter(({ agrees }) => !agrees)).toMatchObject([outcome]);
    expect([status, verdict.status]).toEqual([1, 'differs']);
  });

  test('names both releases, and says that opencode 2 differs', () => {
    const { status, stdout } = setUp({ version: '2.2.5', sends: [] }).verify();
    expect(stdout).toContain('Installed: 2.2.5. Modelled: 1.19.5.');
    expect(stdout).toContain('opencode 2 is a different program');
    expect(status).toBe(1);
  });

  test.each([
    [{ fails: '' }, [], 'opencode sent no request and exited with 0'],
    [{ fails: 'Error: bad config' }, [], 'exited with 3: Error: bad config'],
    [{}, ['--agent', 'codex'], 'codex is not on the PATH; install @openai/codex'],
    [{}, ['--agent', 'opencode,claude'], 'claude is not on the PATH'],
    [{}, ['--agent', 'kiro'], 'verify --canary --agent kiro'],
    [{}, ['gone.ts'], 'there is no file gone.ts'],
    [{}, ['--timeout', 'soon'], '--timeout takes seconds'],
    [{}, ['--canary', '--answer', '-'], 'cannot be used with'],
  ])('cannot run with %j and %j', (behaviour, args, message) => {
    const { status, stderr } = setUp(behaviour).verify(...args);
    expect(stderr).toContain(message);
    expect(status).toBe(2);
  });

  test("never starts the repository's own program of that name", () => {
    const { verify, root } = setUp({}, { ...FILES, codex: '#!/bin/sh\n' });
    chmodSync(join(root, 'codex'), 0o755);
    expect(verify('--agent', 'codex').stderr).toContain('codex is not on the PATH');
  });

  test('refuses a temporary folder from which opencode would take settings', () => {
    const { verify, temporary } = setUp({});
    writeTree(temporary, { 'opencode.json': '{}' });
    expect(verify()).toMatchObject({ status: 2, stderr: expect.stringContaining('set TMPDIR') });
    expect(readdirSync(temporary)).toEqual(['opencode.json']);
  });

  test('stops a hung agent, with what it has started', async () => {
    const { verify, temporary, seen } = setUp({ hangs: true });
    expect(verify('--timeout', '5')).toMatchObject({ status: 2, stderr: expect.stringContaining('was stopped') });
    await expectEnded(seen().pids);
    expect(readdirSync(temporary)).toEqual([]);
  });

  test('cleans up after Ctrl-C', async () => {
    const { root, home, temporary, env, seen } = setUp({ hangs: true });
    const child = spawn(process.execPath, [CLI, 'verify'], { cwd: root, env: { ...env, HOME: home } });
    const { pids } = await vi.waitFor(seen, 60_000);
    child.kill('SIGINT');
    expect(await once(child, 'exit')).toEqual([130, null]);
    await expectEnded(pids);
    expect(readdirSync(temporary)).toEqual([]);
  });
});
