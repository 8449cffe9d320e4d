import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { commands, type ExtensionContext, ViewColumn, window, workspace } from 'vscode';
import { LanguageClient, TransportKind } from 'vscode-languageclient/node';

// By path, because SKILL.md, *.instructions.md and *.mdc do not have the language "markdown".
const PATTERNS = ['**/*.{md,mdc,mdx,json,jsonc,toml}', '**/.*rules'];

export async function activate(context: ExtensionContext): Promise<void> {
  const cli = context.asAbsolutePath('server/dist/cli.js');
  const server = { module: cli, args: ['lsp'], transport: TransportKind.stdio };
  const documentSelector = PATTERNS.map((pattern) => ({ scheme: 'file', pattern }));
  const client = new LanguageClient('agentbrief', server, { documentSelector });
  context.subscriptions.push(
    client,
    commands.registerCommand('agentbrief.openMap', () => openMap(cli)),
  );
  await client.start();
}

async function openMap(cli: string): Promise<void> {
  const active = window.activeTextEditor?.document.uri;
  const folder = (active && workspace.getWorkspaceFolder(active)) ?? workspace.workspaceFolders?.[0];
  if (!folder) throw new Error('Open a folder first.');
  const scratch = await mkdtemp(join(tmpdir(), 'agentbrief-map-'));
  try {
    const page = join(scratch, 'map.html');
    const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1' };
    await promisify(execFile)(process.execPath, [cli, '-C', folder.uri.fsPath, 'map', '--html', page], { env }).catch(
      (error: Error & { stderr?: string }) => Promise.reject(new Error(error.stderr || error.message)),
    );
    const options = { enableScripts: true, retainContextWhenHidden: true, localResourceRoots: [] };
    const panel = window.createWebviewPanel('agentbrief.map', `Map of ${folder.name}`, ViewColumn.Active, options);
    panel.webview.html = await readFile(page, 'utf8');
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
