// Packs and installs a copy of the project, because npm builds anew and would empty dist/ under the other tests.

import { execFileSync, execSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readFileSync, realpathSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { publint } from 'publint';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { TSC } from '../../scripts/declarations.mjs';
import { startEditor, uriOf } from '../lsp/editor.js';
import { commitAll, git, repository, writeTree } from '../support/tree.js';

const SLOW = 600_000;
const IS_WINDOWS = process.platform === 'win32';
const PROMPT = '\n\n# Project context (from AGENTS.md)\n\nBe brief.\n';

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'agentbrief-package-')));
const [source, user] = [join(scratch, 'source'), join(scratch, 'user')];
const tarball = join(scratch, `${manifest.name}-${manifest.version}.tgz`);
const installed = join(user, 'node_modules/agentbrief');
const cli = join(installed, 'dist/cli.js');

function run(cwd: string, program: string, ...args: string[]) {
  const shell = IS_WINDOWS && program !== process.execPath;
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, shell, encoding: 'utf8' });
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

const install = (cwd: string, ...args: string[]) =>
  run(cwd, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', ...args);

function expectWorkingCli(bin: string) {
  const cwd = writeTree(mkdtempSync(join(scratch, 'project-')), { 'AGENTS.md': 'Be brief.\n' });
  expect(JSON.parse(run(cwd, bin, 'check', '--format', 'json')).summary.files).toBe(1);
  expect(run(cwd, bin, 'explain', 'secret')).toContain('Revoke the secret');
}

beforeAll(() => {
  const files = execFileSync('git', ['ls-files', '-z', '-co', '--exclude-standard'], { encoding: 'utf8' }).split('\0');
  for (const file of files.filter(existsSync)) cpSync(file, join(source, file));
  git(source, 'init', '--quiet');
  commitAll(source);
  symlinkSync(resolve('node_modules'), join(source, 'node_modules'), 'junction');
  run(source, 'npm', 'pack', '--pack-destination', scratch);
  install(writeTree(user, { 'package.json': '{ "type": "module" }', 'AGENTS.md': 'Be brief.\n' }), tarball);
}, SLOW);

afterAll(() => rmSync(scratch, { recursive: true, force: true }));

describe('the packed tarball', () => {
  test('installs a command that runs', () => {
    expectWorkingCli(join(user, 'node_modules/.bin/agentbrief'));
  });

  test('serves an editor', async () => {
    const root = repository({ 'AGENTS.md': '', 'src/db.ts': '' });
    const editor = await startEditor([uriOf(root)], cli);
    await editor.type(uriOf(`${root}/AGENTS.md`), 'The parser is `src/gone.ts`.\n');
    await editor.shows(uriOf(`${root}/AGENTS.md`), ['stale-path']);
  });

  // The entries that setup writes are for a POSIX shell, which Claude Code also uses on Windows.
  test.skipIf(IS_WINDOWS)('is found in node_modules by the hook and the MCP entry that setup writes', async () => {
    const root = repository({
      'AGENTS.md': 'Query through `src/db.ts`.\n',
      'src/db.ts': 'q',
      '.gitignore': 'node_modules',
    });
    symlinkSync(join(user, 'node_modules'), join(root, 'node_modules'));
    run(root, process.execPath, cli, 'setup', '--agent', 'claude', '--mcp', '--write');
    commitAll(root);
    const json = (path: string) => JSON.parse(readFileSync(join(root, path), 'utf8'));
    const env = { ...process.env, CLAUDE_PROJECT_DIR: root };
    const fire = (event: string) =>
      execSync(json('.claude/settings.json').hooks[event][0].hooks[0].command, {
        cwd: root,
        env,
        input: '{"session_id":"one","source":"startup"}',
      }).toString();
    fire('SessionStart');
    renameSync(join(root, 'src/db.ts'), join(root, 'src/store.ts'));
    expect(JSON.parse(fire('Stop')).reason).toContain('AGENTS.md:1');

    const client = new Client({ name: 'test', version: '1' });
    await client.connect(new StdioClientTransport({ ...json('.mcp.json').mcpServers.agentbrief, cwd: root }));
    onTestFinished(() => client.close());
    expect((await client.callTool({ name: 'check', arguments: {} })).content[0].text).toContain('src/db.ts');
  });

  test.each([
    ['module', 'await import'],
    ['commonjs', 'require'],
  ])('gives both entry points to %s code', (type, load) => {
    const code = `const { AgentbriefError } = ${load}('agentbrief');
      const { loadAgentsContext } = ${load}('agentbrief/harness');
      console.log(JSON.stringify([AgentbriefError.prototype instanceof Error, loadAgentsContext()]));`;
    expect(JSON.parse(run(user, process.execPath, `--input-type=${type}`, '-e', code))).toEqual([true, PROMPT]);
  });

  test('has a harness that needs no other file and prints nothing', () => {
    const alone = writeTree(join(scratch, 'alone'), {
      'harness.mjs': readFileSync(join(installed, 'dist/harness.js')),
      'main.mjs':
        "import { createAgentsSession } from './harness.mjs'; process.exitCode = createAgentsSession().warnings.length;",
      'AGENTS.md': 'Generated at 2026-03-02T10:15:00Z\n',
    });
    const result = spawnSync(process.execPath, ['--no-addons', 'main.mjs'], { cwd: alone, encoding: 'utf8' });
    expect(result).toMatchObject({ status: 1, stdout: '', stderr: '' });
  });

  test("ships the config's schema and the notices of bundled libraries", () => {
    expect(existsSync(join(installed, 'schema/agentbrief.schema.json'))).toBe(true);
    expect(readFileSync(join(installed, 'dist/NOTICES.txt'), 'utf8')).toMatch(/^commander .*Copyright.*^zod /ms);
  });

  test('passes publint', async () => {
    const pack = { tarball: new Uint8Array(readFileSync(tarball)).buffer };
    expect((await publint({ pack, strict: true, level: 'warning' })).messages).toEqual([]);
  });

  test('passes arethetypeswrong', () => {
    expect(run(scratch, resolve('node_modules/.bin/attw'), tarball)).toContain('No problems found');
  });

  test('has types that stand without any other package', () => {
    const code = "export * as main from 'agentbrief';\nexport * as harness from 'agentbrief/harness';\n";
    writeTree(user, { 'use.mts': code, 'use.cts': code });
    run(user, process.execPath, TSC, '--noEmit', '--strict', '--module', 'nodenext', 'use.mts', 'use.cts');
  });

  test('fits the example and the snippets in the docs', () => {
    const blocks = [...readFileSync('docs/harness.md', 'utf8').matchAll(/^```ts\n(.*?)^```/gms)];
    const files = Object.fromEntries(blocks.map(([, code = ''], i) => [`snippet-${i}.ts`, code]));
    expect(Object.values(files).join()).toMatch(/from 'openai'.*from 'ai'/s);
    const folder = writeTree(join(user, 'snippets'), { ...files, 'chat.mjs': readFileSync('examples/chat.mjs') });
    // The SDKs come from here, and agentbrief from the install one folder up.
    symlinkSync(resolve('node_modules'), join(folder, 'node_modules'), 'junction');
    const flags = ['--noEmit', '--strict', '--checkJs', '--skipLibCheck', '--module', 'nodenext', '--types', 'node'];
    run(folder, process.execPath, TSC, ...flags, 'chat.mjs', ...Object.keys(files));
  });
});

describe('an install from a git URL', { timeout: SLOW }, () => {
  const url = `git+${pathToFileURL(source)}`;

  test('runs in a project', () => {
    const project = writeTree(join(scratch, 'local'), { 'package.json': '{}' });
    install(project, url);
    expectWorkingCli(join(project, 'node_modules/.bin/agentbrief'));
  });

  test('runs globally, with --install-links', () => {
    const prefix = join(scratch, 'global');
    install(scratch, '--global', '--install-links', '--prefix', prefix, url);
    expectWorkingCli(join(prefix, IS_WINDOWS ? '' : 'bin', 'agentbrief'));
  });
});
