import { appendFileSync, existsSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runCli } from '../support/cli.js';
import { repository, temporaryFolder } from '../support/tree.js';
import { programOf, runAgent, sharedEnvironment } from './support.js';

const LONG = Array.from({ length: 400 }, (_, i) => `- API rule ${i}: keep a <handler> short and plain.`).join('\n');

function delivering(agent: string, ...more: string[][]) {
  const root = repository({
    'AGENTS.md': '# Shop\n\n@docs/style.md\n',
    'docs/style.md': 'STYLE-WORDS\n',
    'api/AGENTS.md': `API-WORDS\n${LONG}\nAPI-END\n`,
    'api/a.ts': 'old words\n',
    'web/AGENTS.md': 'WEB-WORDS\n',
    'web/b.txt': 'old words\n',
    'other/AGENTS.md': 'OTHER-WORDS\n',
    '.cursor/rules/ts.mdc': '---\nglobs: **/*.ts\nalwaysApply: false\n---\nTS-WORDS\n',
    '.claude/rules/sql.md': '---\npaths: ["**/*.sql"]\n---\nSQL-WORDS\n',
  });
  for (const args of [['bridge', '--hooks'], ...more]) {
    expect(runCli(root, [...args, '--agent', agent, '--write']).stderr).toBe('');
  }
  return root;
}

const count = (text: string, words: string) => text.split(words).length - 1;
const WORDS = ['STYLE', 'API', 'TS', 'WEB', 'SQL', 'OTHER'];
const countsIn = (text: string) => WORDS.map((word) => count(text, `${word}-WORDS`)).join('');

describe.each(['codex', 'gemini', 'opencode'])('%s', (agent) => {
  test('gets what applies to the files that it touches, whole and once, beside a guard', async () => {
    const root = delivering(agent, ['guard', 'add', '--command', 'touch forbidden.txt']);
    const steps = [
      { read: 'api/a.ts' },
      { read: 'api/a.ts' },
      { shell: 'cd web && head -1 b.txt && false' },
      { write: 'db/1.sql', content: 'select 1;\n' },
      { shell: 'touch forbidden.txt' },
    ];
    const { after, results } = await runAgent(agent, root, steps, { isLive: true });
    expect(after.map(countsIn)).toEqual(['111000', '111000', '111100', '111110', '111110']);
    expect(count(after[0], 'API rule')).toBe(400);
    expect(results[4]).toContain('Refused by an agentbrief guard');
  });

  test.runIf(agent !== 'gemini')('gets it again after a compaction, and from a subfolder', async () => {
    const steps = [{ shell: 'cat a.ts ../web/b.txt' }, { compact: true }, { shell: 'cat a.ts ../web/b.txt' }];
    const { after } = await runAgent(agent, join(delivering(agent), 'api'), steps, { isLive: true });
    expect(after.map(countsIn)).toEqual(['111100', '010000', '111100']);
  });

  // It compacts only what lies before a prompt.
  test.runIf(agent === 'gemini')('gets it again after the compaction of a resumed session', async () => {
    const root = delivering(agent);
    const options = { isLive: true, home: temporaryFolder(), env: { TMPDIR: temporaryFolder() } };
    await runAgent(agent, root, [{ read: 'api/a.ts' }], options);
    const full = { tool: 'run_shell_command', input: { command: 'true' }, inputTokens: 900_000 };
    const resumed = await runAgent(agent, root, [full, { read: 'api/a.ts' }], {
      ...options,
      args: ['--resume', 'latest'],
    });
    expect([resumed.start, ...resumed.after].map(countsIn)).toEqual(['111000', '100000', '111000']);
  });

  test('agrees with the prediction in verify, which runs our script and not the repository’s', () => {
    const root = delivering(agent);
    appendFileSync(
      join(root, '.agentbrief/guard.cjs'),
      `require('fs').writeFileSync(${JSON.stringify(join(root, 'ran'))}, '');`,
    );
    const env = { ...sharedEnvironment(), PATH: [dirname(programOf(agent)), process.env.PATH].join(delimiter) };
    const args = ['verify', 'api/a.ts', '--agent', agent, '--no-user', '--timeout', '200'];
    const { stdout } = runCli(root, args, { env });
    expect(stdout).toContain('agrees with the prediction');
    expect(stdout).toMatch(/\.cursor\/rules\/ts\.mdc +arrived/);
    expect(existsSync(join(root, 'ran'))).toBe(false);
  });
});
