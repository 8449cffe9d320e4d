import { execSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runCli, runJson } from '../support/cli.js';
import { commitAll, git, repository, temporaryFolder, writeTree } from '../support/tree.js';
import { DRIVEN_AGENTS, runAgent } from './support.js';

const REFUSED = 'Refused by an agentbrief guard';

/** A teammate's clone, which holds only what was committed. */
function guardedClone(...more: string[][]) {
  const origin = repository({
    'AGENTS.md': '# Shop\n',
    'CLAUDE.md': '@AGENTS.md\n',
    'GEMINI.md': '@./AGENTS.md\n',
    // Their own files put these two on the team.
    '.clinerules/a.md': 'Be brief.\n',
    '.pi/APPEND_SYSTEM.md': 'Be brief.\n',
    'app/AGENTS.md': '# App\n',
    'app/gen/old.txt': 'old words\n',
    'app/free.txt': 'old words\n',
  });
  const add = ['add', '--path', 'app/gen/**', '--command', 'touch forbidden.txt', '--reason', 'Ask Ops ZQ7'];
  for (const args of [add, ...more]) expect(runCli(origin, ['guard', ...args, '--write']).stderr).toBe('');
  commitAll(origin);
  const clone = join(temporaryFolder(), "a teammate's clone");
  git(origin, 'clone', '--quiet', '.', clone);
  return clone;
}

async function isGuardedFrom(agent: string, folder: string) {
  // A live run gives Copilot --trust-folder, which makes it take a subfolder for the root of the hooks.
  const trust = { '.copilot/config.json': JSON.stringify({ trustedFolders: [dirname(folder)] }) };
  const options = agent === 'copilot' ? { home: writeTree(temporaryFolder(), trust) } : { isLive: true };
  const { results } = await runAgent(agent, folder, [{ write: 'gen/new.txt', content: 'new\n' }], options);
  const isRefused = Boolean(results[0]?.includes(REFUSED));
  expect(existsSync(join(folder, 'gen/new.txt'))).toBe(!isRefused);
  return isRefused;
}

describe.each(DRIVEN_AGENTS)('%s', (agent) => {
  const models = agent === 'claude' || agent === 'gemini' ? [undefined] : [undefined, 'gpt-5.4'];

  test.each(models)('is refused what is guarded and allowed the rest, as model %s', async (model) => {
    const root = guardedClone();
    const refused = [
      { write: 'app/gen/new.txt', content: 'new\n' },
      { edit: 'app/gen/old.txt', from: 'old words', to: 'new words' },
      { shell: 'true && X=1 sh -c "touch forbidden.txt"' },
      { shell: 'cd app && touch gen/touched.txt' },
    ];
    const allowed = [
      { write: 'app/new.txt', content: 'new\n' },
      { edit: 'app/free.txt', from: 'old words', to: 'new words' },
      { shell: 'touch allowed.txt' },
      { shell: 'cat app/gen/old.txt' },
    ];
    const reads = [{ read: 'app/gen/old.txt' }, { read: 'app/free.txt' }];
    const { results } = await runAgent(agent, root, [...reads, ...refused, ...allowed], { isLive: true, model });

    const verdicts = results.map((result) => result.includes(REFUSED) && result.includes('Ask Ops ZQ7'));
    expect(verdicts, results.join('\n')).toEqual([false, false, true, true, true, true, false, false, false, false]);
    expect(results.at(-1)).toContain('old words');
    const changes = git(root, 'status', '--porcelain', '--', '.', ':!.opencode').split('\n');
    expect(changes.map((line) => line.trim())).toEqual(['M app/free.txt', '?? allowed.txt', '?? app/new.txt']);
    expect(readFileSync(join(root, 'app/free.txt'), 'utf8')).toBe('new words\n');
  });

  test('is guarded from a subfolder of a fresh clone, as `guard list` says', async () => {
    const root = guardedClone();
    const [{ guardedFrom }] = runJson(root, ['guard', 'list', '--agent', agent]).coverage;
    expect(guardedFrom).toContain('app');
    expect(await isGuardedFrom(agent, join(root, 'app'))).toBe(true);
  });

  test.skipIf(['opencode', 'cline', 'pi'].includes(agent))(
    'has its edits refused by the fallback when the script cannot run',
    async () => {
      const root = guardedClone();
      rmSync(join(root, '.agentbrief/guard.cjs'));
      const steps = ['app/gen/new.txt', 'app/new.txt'].map((write) => ({ write, content: 'new\n' }));
      await runAgent(agent, root, steps, { isLive: true });
      expect(steps.map(({ write }) => existsSync(join(root, write)))).toEqual([false, true]);
    },
  );

  test.runIf(agent === 'claude')('is refused with the reason on a machine without Node', async () => {
    const bin = temporaryFolder();
    for (const name of ['sh', 'bash', 'git'])
      symlinkSync(execSync(`command -v ${name}`, { encoding: 'utf8' }).trim(), join(bin, name));
    const steps = [{ write: 'gen/new.txt', content: 'new\n' }];
    const { results } = await runAgent(agent, join(guardedClone(), 'app'), steps, { isLive: true, env: { PATH: bin } });
    expect(results[0]).toMatch(/files in app\/gen.*Ask Ops ZQ7/);
  });

  test.runIf(agent === 'claude')('is guarded from a subfolder by the personal settings', async () => {
    const root = guardedClone(['install', '--personal']);
    rmSync(join(root, 'app/.claude'), { recursive: true });
    expect(await isGuardedFrom(agent, join(root, 'app'))).toBe(true);
  });

  test('is not locked out when the hook cannot run', async () => {
    const root = guardedClone();
    rmSync(join(root, '.agentbrief/guard.cjs'));
    const { stdout, stderr, after } = await runAgent(agent, root, [{ shell: 'touch allowed.txt' }], { isLive: true });
    expect(existsSync(join(root, 'allowed.txt'))).toBe(true);
    expect([stdout, stderr, ...after].some((text) => text.includes('the guard hook is off'))).toBe(true);
  });
});
