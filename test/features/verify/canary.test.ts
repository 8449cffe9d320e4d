import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { passphrasesIn } from '../../../src/features/verify/canary/passphrase.js';
import { decodeText } from '../../../src/text/encoding.js';
import { runCli, runJson } from '../../support/cli.js';
import { repository, temporaryFolder } from '../../support/tree.js';

const FILES = {
  'AGENTS.md': 'Root rules.',
  'CLAUDE.md': Buffer.from('\ufeffSaved as UTF-16.\r\n', 'utf16le'),
  '.kiro/steering/always.md': 'Always.\n',
  '.kiro/steering/api.md': '---\ninclusion: fileMatch\nfileMatchPattern: "api/**"\n---\nFor the API.\n',
  '.kiro/steering/manual.md': '---\ninclusion: manual\n---\nOn request.\n',
  '.kiro/hooks/a.json': '{}',
  'api/a.ts': 'code\n',
};

function setUp(...args: string[]) {
  const root = repository(FILES);
  const options = { env: { TMPDIR: temporaryFolder() } };
  const canary = runJson(root, ['verify', '--canary', ...args], options);
  const passphraseOf = (file: string) =>
    [...passphrasesIn(decodeText(readFileSync(join(canary.folder, file))).text)][0];
  const answer = (input: string, ...more: string[]) =>
    runCli(root, ['verify', '--answer', '-', ...more], { ...options, input });
  return { root, canary, passphraseOf, answer };
}

test('each instruction file of the copy gets its own passphrase, and the repository none', () => {
  const { root, canary, passphraseOf } = setUp();
  expect(canary.agents).toEqual(['kiro']);
  expect(canary.files).toEqual(
    Object.keys(FILES)
      .filter((name) => name.endsWith('.md'))
      .sort(),
  );
  expect(new Set(canary.files.map(passphraseOf).filter(Boolean)).size).toBe(5);
  expect(readdirSync(join(canary.folder, '.kiro'))).toEqual(['steering']);
  for (const [name, content] of Object.entries(FILES))
    expect(readFileSync(join(root, name))).toEqual(Buffer.from(content));
});

test('a reply is judged against the prediction, however it spells the passphrases', () => {
  const { canary, passphraseOf, answer } = setUp('api/a.ts');
  expect(canary.question).toContain('First read api/a.ts');
  const [root, always, api, manual] = [
    'AGENTS.md',
    ...['always', 'api', 'manual'].map((name) => `.kiro/steering/${name}.md`),
  ].map(passphraseOf);

  const right = answer(
    `- **${root?.toUpperCase()}**\r\n- ${always?.replaceAll('-', '\u2011')}, ${api?.replaceAll('-', ' ')}.`,
  );
  expect(right.stdout).toContain('kiro agrees');
  expect(right.status).toBe(0);

  const wrong = answer(`${root} ${always} ${manual}`);
  expect(wrong.stdout).toMatch(/✗ \.kiro\/steering\/api\.md +missing\n.*✗ \.kiro\/steering\/manual\.md +unexpected/);
  expect(wrong.status).toBe(1);

  expect(answer('I see no passphrase.').stdout).toMatch(/✗ AGENTS\.md +missing/);
  expect(answer(`${root}`, '--agent', 'codex').status).toBe(0);
  expect(answer(' \n')).toMatchObject({ status: 2, stderr: expect.stringContaining('the reply is empty') });
});

test('without a canary, or without instructions, it says what to do', () => {
  const [root, env] = [repository({ 'a.ts': '' }), { TMPDIR: temporaryFolder() }];
  const answer = runCli(root, ['verify', '--answer', '-'], { env, input: 'amber-otter-12345' });
  expect(answer).toMatchObject({ status: 2, stderr: expect.stringContaining('verify --canary') });
  expect(runCli(root, ['verify', '--canary'], { env }).stderr).toContain('no instruction file');
  expect(readdirSync(env.TMPDIR)).toEqual([]);
});
