import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { expect, onTestFinished, vi } from 'vitest';
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { CLI } from '../support/cli.js';

export const uriOf = (path: string) => pathToFileURL(path).href;

/** Talks to the built server as an editor does. */
export async function startEditor(folderUris: string[], cli = CLI) {
  const child = spawn(process.execPath, [cli, 'lsp', '--stdio']);
  const exited = new Promise((resolve) => child.on('exit', resolve));
  onTestFinished(async () => {
    child.kill();
    await exited;
  });
  const connection = createMessageConnection(
    new StreamMessageReader(child.stdout),
    new StreamMessageWriter(child.stdin),
  );
  const published = new Map();
  const texts = new Map<string, string>();
  const logged: string[] = [];
  let version = 0;
  connection.onNotification(
    'textDocument/publishDiagnostics',
    ({ uri, diagnostics }) => void published.set(uri, diagnostics),
  );
  connection.onNotification('window/logMessage', ({ message }) => void logged.push(message));
  connection.onRequest('client/registerCapability', () => null);
  connection.listen();
  await connection.sendRequest('initialize', {
    processId: process.pid,
    capabilities: { workspace: { workspaceFolders: true } },
    workspaceFolders: folderUris.map((uri) => ({ uri, name: 'folder' })),
  });
  await connection.sendNotification('initialized', {});

  const documentAt = (uri: string) =>
    TextDocument.create(uri, 'markdown', 0, texts.get(uri) ?? readFileSync(fileURLToPath(uri), 'utf8'));
  return {
    child,
    connection,
    exited,
    logged,
    /** Opens the file first if need be. */
    async type(uri: string, text: string) {
      const isOpen = texts.has(uri);
      texts.set(uri, text);
      const textDocument = { uri, version: ++version };
      if (isOpen)
        await connection.sendNotification('textDocument/didChange', { textDocument, contentChanges: [{ text }] });
      else
        await connection.sendNotification('textDocument/didOpen', {
          textDocument: { ...textDocument, languageId: 'markdown', text },
        });
    },
    async close(uri: string) {
      texts.delete(uri);
      await connection.sendNotification('textDocument/didClose', { textDocument: { uri } });
    },
    /** Waits until a file's errors and warnings are of just these rules, and gives all its diagnostics. */
    async shows(uri: string, rules: (string | undefined)[]) {
      const codes = () =>
        published
          .get(uri)
          ?.filter(({ severity }) => severity < 3)
          .map(({ code }) => code);
      await vi.waitFor(() => expect(codes()).toEqual(rules), { timeout: 30_000 });
      return published.get(uri);
    },
    /** Asks with the cursor at the end of these words. */
    ask(method: string, uri: string, words: string, more = {}) {
      const document = documentAt(uri);
      const position = document.positionAt(document.getText().indexOf(words) + words.length);
      const params = {
        textDocument: { uri },
        position,
        range: { start: position, end: position },
        context: { diagnostics: [] },
      };
      return connection.sendRequest(`textDocument/${method}`, { ...params, ...more });
    },
    textIn: (uri: string, range) => documentAt(uri).getText(range),
    applied: (uri: string, edit) => TextDocument.applyEdits(documentAt(uri), edit.changes[uri] ?? []),
  };
}
