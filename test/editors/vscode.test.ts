// SCREENSHOT=docs/editor.png renews the picture in the docs.
import { execFileSync, spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { launchChromium } from '../../scripts/chromium.mjs';
import { commitAll, git, repository, temporaryFolder, writeTree } from '../support/tree.js';

const RULES = `# Orders service

## Layout

- The database client is \`src/db/client.ts\`.
- Routes live in \`src/routes.ts\`.

## Commands

- Run \`npm run test\` before you push.
`;
const SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  'editor.hover.above': false,
  'files.autoSave': 'afterDelay',
  'git.enabled': false,
};

async function startCodeServer() {
  const home = writeTree(temporaryFolder(), { 'data/User/settings.json': JSON.stringify(SETTINGS) });
  const env = { HOME: home, PATH: process.env.PATH, EXTENSIONS_GALLERY: '{}' };
  const folders = ['--user-data-dir', `${home}/data`, '--extensions-dir', `${home}/extensions`];
  execFileSync('code-server', [...folders, '--install-extension', resolve('agentbrief.vsix')], { env });
  const flags = [
    '--auth',
    'none',
    '--bind-addr',
    '127.0.0.1:0',
    '--disable-telemetry',
    '--disable-update-check',
    '--disable-workspace-trust',
  ];
  const server = spawn('code-server', [...folders, ...flags], { env, detached: true });
  const exited = new Promise((done) => server.on('exit', done));
  onTestFinished(async () => {
    process.kill(-server.pid, 'SIGKILL');
    await exited;
  });
  let output = '';
  server.stdout.on('data', (chunk) => (output += chunk));
  return vi.waitUntil(() => /http:\/\/127\.0\.0\.1:\d+/.exec(output)?.[0], { timeout: 60_000 });
}

test('the packed extension marks a stale path, follows a rename, and opens the map', async () => {
  const root = repository({
    'AGENTS.md': RULES,
    'CLAUDE.md': '@AGENTS.md\n',
    'package.json': '{ "scripts": { "test": "node --test" } }\n',
    'src/db/client.ts': 'export const client = 1;\n',
    'src/routes.ts': 'export const routes = [];\n',
  });
  commitAll(root);
  git(root, 'mv', 'src/db/client.ts', 'src/db/pool.ts');
  commitAll(root, 'Pool the connections');
  const url = await startCodeServer();
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1000, height: 480 } });
  page.setDefaultTimeout(60_000);
  await page.goto(`${url}/?folder=${root}`);
  const entry = (name: string) => page.getByRole('treeitem', { name, exact: false }).first();

  await entry('AGENTS.md').dblclick();
  await page.locator('.codelens-decoration', { hasText: "left of Codex's" }).waitFor();
  const { x, y } = await page.locator('.squiggly-warning').boundingBox();
  await page.mouse.move(x + 20, y + 8);
  const hover = page.locator('.monaco-hover', { hasText: 'at start' });
  await hover.waitFor();
  expect(await hover.innerText()).toContain('src/db/pool.ts');
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });

  await entry('src').click();
  await entry('routes.ts').click();
  await page.keyboard.press('F2');
  await page.keyboard.type('paths');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'OK', exact: true }).click();
  await vi.waitFor(() => expect(readFileSync(`${root}/AGENTS.md`, 'utf8')).toContain('`src/paths.ts`'), {
    timeout: 60_000,
  });

  await page.keyboard.press('F1');
  await page.keyboard.type('agentbrief: Open the map');
  await page.getByRole('option', { name: 'Open the map' }).first().click();
  const map = page.frameLocator('iframe.webview').frameLocator('#active-frame');
  await map.getByText('Codex').first().waitFor();
}, 600_000);
