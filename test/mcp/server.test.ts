import { existsSync, readFileSync } from 'node:fs';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { CLI } from '../support/cli.js';
import { GITHUB_TOKEN } from '../support/keys.js';
import { commitAll, repository, type Tree, temporaryFolder, writeTree } from '../support/tree.js';

const FILES: Tree = {
  'AGENTS.md': '- Root rule.\n',
  'CLAUDE.md': '@AGENTS.md\n@docs/style.md\n',
  'docs/style.md': '- Imported rule.\n',
  'api/AGENTS.md': '- API rule.\n',
  'api/main.ts': '',
  'web/AGENTS.md': '- Web rule.\n',
  '.cursor/rules/ts.mdc': '---\nglobs: "**/*.ts"\n---\n- Typed rule.\n',
  '.claude/rules/ts.md': '---\npaths: ["**/*.ts"]\n---\n- Typed rule.\n',
  '.kiro/steering/css.md': '---\ninclusion: fileMatch\nfileMatchPattern: "**/*.css"\n---\n- Style rule.\n',
};

async function connect(more: Tree = {}) {
  const root = repository({ ...FILES, ...more });
  commitAll(root);
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp'], cwd: root }));
  onTestFinished(() => client.close());
  const call = async (name: string, input = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: input });
    return `${isError ? 'error: ' : ''}${content[0].text}`;
  };
  return { root, client, call };
}

test('lists seven tools in under 6,000 characters, and marks those that only read', async () => {
  const { tools } = await (await connect()).client.listTools();
  const names = (isReadOnly: boolean) =>
    tools.filter((tool) => tool.annotations.readOnlyHint === isReadOnly).map(({ name }) => name);
  expect([names(true), names(false)]).toEqual([
    ['instructions', 'check', 'why', 'resume'],
    ['note', 'checkpoint', 'remember'],
  ]);
  expect(JSON.stringify(tools).length).toBeLessThan(6000);
});

test('gives each text that applies to a file once and whole, and none of another folder', async () => {
  const { call } = await connect({ 'AGENTS.md': `- Root rule.\n${'Filler. '.repeat(5000)}\n` });
  const rulesFor = async (...files: string[]) => (await call('instructions', { files })).match(/\w+(?= rule)/g);
  expect(await rulesFor('api/new/handler.ts')).toEqual(['Root', 'Imported', 'Typed', 'API']);
  expect(await rulesFor('web/a.css')).toEqual(['Root', 'Imported', 'Style', 'Web']);
  expect(await rulesFor()).toEqual(['Root', 'Imported']);
});

test('checks the files as they are now, and says who gets a rule', async () => {
  const { call, root } = await connect();
  expect(await call('check')).not.toContain('stale-path');
  writeTree(root, { 'api/AGENTS.md': '- API rule: the parser is `api/gone.ts`.\n' });
  expect(await call('check', { path: 'api' })).toContain('api/gone.ts does not exist');
  expect(await call('why', { query: 'Imported rule' })).toMatch(/✗ codex.*✓ claude/s);
});

test('saves a task, a note and a decision, and runs no command', async () => {
  const { call, root } = await connect();
  const checks = [{ command: 'touch ran', status: 'passed' }];
  await call('checkpoint', { name: 'retry', goal: 'Survive an outage', next: 'Add jitter', checks });
  expect(await call('resume')).toContain('Add jitter');
  await call('note', { title: 'Limit', result: 'Stops after five tries', next: 'Review', checks });
  await call('remember', { decision: 'Queues live in Postgres', folder: 'api' });
  expect(readFileSync(`${root}/SESSION_NOTES.md`, 'utf8')).toContain('Stops after five tries');
  expect(readFileSync(`${root}/api/AGENTS.md`, 'utf8')).toContain('Queues live in Postgres');
  expect(existsSync(`${root}/ran`)).toBe(false);
});

test('stays inside the repository, masks secrets, and names the cause of a bad call', async () => {
  const outside = writeTree(temporaryFolder(), { 'AGENTS.md': '- Private rule.\n' });
  const { call } = await connect({ out: { symlink: outside }, 'web/AGENTS.md': `Use ${GITHUB_TOKEN}.\n` });
  for (const file of ['../x.ts', `${outside}/x.ts`, 'out/x.ts']) {
    expect(await call('instructions', { files: [file] })).toMatch(/^error: .* is outside the repository/);
  }
  expect(await call('remember', { decision: 'No', folder: 'out' })).toMatch(/^error: out is outside/);
  expect(await call('why', { query: `${outside}/AGENTS.md` })).toMatch(/^error: .* is outside/);
  expect(await call('instructions', { files: ['web/a'] })).toMatch(/^(?!.*ghp_\w{20}).*Use .*masked/s);
  expect(await call('instructions', { files: 'web/a' })).toMatch(/^error: .*files.*array/s);
  expect(await call('checkpoint', { name: 'a', probes: ['id'] })).toMatch(/^error: .*probes/s);
  expect(await call('checkpoint', { name: 'a' })).toMatch(/^error: .*goal/);
  expect(await call('check', { since: 'nowhere' })).toMatch(/^error: git does not know the commit "nowhere"/);
});
