import { spawn, spawnSync } from 'node:child_process';
import { on } from 'node:events';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { GITHUB_TOKEN } from '../../support/keys.js';
import { mockModel } from '../../support/mock-model.js';
import { repository, writeTree } from '../../support/tree.js';

const EXAMPLE = fileURLToPath(new URL('../../../examples/chat.mjs', import.meta.url));

/** Starts the example, and gives a function that types a line and returns what is printed up to the next prompt. */
async function startChat(cwd: string, url: string) {
  const child = spawn(process.execPath, [EXAMPLE], {
    cwd,
    env: { ANTHROPIC_API_KEY: 'dummy', ANTHROPIC_BASE_URL: url },
  });
  onTestFinished(() => void child.kill());
  const exited = new AbortController();
  child.on('close', () => exited.abort());
  const chunks = on(child.stdout, 'data', { signal: exited.signal });
  const untilPrompt = async () => {
    let printed = '';
    while (!printed.endsWith('> ')) printed += (await chunks.next()).value[0];
    return printed.slice(0, -2).trim();
  };
  await untilPrompt();
  return (line: string) => {
    child.stdin.write(`${line}\n`);
    return untilPrompt();
  };
}

test('the example keeps its system prompt still, and brings in nested files and edits at the right time', async () => {
  const cwd = repository({
    'AGENTS.md': `Answer in rhyme. TOKEN=${GITHUB_TOKEN}\n`,
    'api/AGENTS.md': 'Amounts are cents.\n',
    'api/pay.ts': 'export const fee = 1;\n',
  });
  const read = { tool: 'read_file', input: { path: 'api/pay.ts' } };
  const done = { text: 'Done.' };
  const { url, requests } = await mockModel('anthropic', [{ text: 'Hello.' }, read, read, done, read]);
  const say = await startChat(cwd, url);
  const system = () => requests.at(-1)?.body.system;
  const timesSent = (text: string) => (requests.at(-1)?.text.split(text).length ?? 0) - 1;

  expect(await say('Hi')).toBe('Hello.');
  const first = system();
  expect(first).toEqual([
    {
      type: 'text',
      text: 'You are a coding assistant.\n\n# Project context (from AGENTS.md)\n\nAnswer in rhyme. TOKEN=[masked]\n',
      cache_control: { type: 'ephemeral' },
    },
  ]);
  expect(timesSent('Amounts are cents.')).toBe(0);

  writeTree(cwd, { 'AGENTS.md': 'Answer in prose.\n' });
  await say('Read the fee twice');
  expect([timesSent('export const fee'), timesSent('Amounts are cents.')]).toEqual([2, 1]);
  expect(system()).toEqual(first);
  expect(await say('/context')).toMatch(/^AGENTS.md: 32 bytes, about \d+ tokens\napi\/AGENTS.md: 19 bytes/);

  await say('/clear');
  await say('Read it again');
  expect([timesSent('Read the fee twice'), timesSent('Amounts are cents.')]).toEqual([0, 1]);
  expect(system()).toEqual(first);

  expect(await say('/reload-context')).toBe('The context was reloaded.');
  await say('And now?');
  expect([timesSent('Answer in rhyme.'), timesSent('Answer in prose.')]).toEqual([0, 1]);
  expect(await say('/reload-context')).toBe('Nothing has changed.');
});

test('its tool reads nothing outside the working folder', async () => {
  const cwd = repository({ '../outside.txt': 'not for the model' });
  const { url, requests } = await mockModel('anthropic', [{ tool: 'read_file', input: { path: '../outside.txt' } }]);
  await (await startChat(cwd, url))('Read it');
  expect(requests.at(-1)?.text).toContain('outside the working folder');
  expect(requests.at(-1)?.text).not.toContain('not for the model');
});

test('without a key it says what it needs', () => {
  const { status, stderr } = spawnSync(process.execPath, [EXAMPLE], { cwd: repository({}), env: {}, encoding: 'utf8' });
  expect([status, stderr]).toEqual([2, 'This example needs an Anthropic API key. Set ANTHROPIC_API_KEY.\n']);
});
