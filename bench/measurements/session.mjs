// A one-line edit in a package's AGENTS.md: the findings again in a session, and the diagnostics in an editor.
import { execFileSync, spawn } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from 'vscode-languageserver/node';
import { monorepo } from '../fixtures.mjs';
import { cliIn, compare, median, projectFile, ratio } from '../timing.mjs';

const SCRIPT = projectFile('node_modules/.cache/agentbrief/session-edits.cjs');
const packageFileIn = (folder) => `packages/${readdirSync(`${folder}/packages`).sort()[20]}/AGENTS.md`;

function inSession(folder, file, rounds) {
  return JSON.parse(execFileSync(process.execPath, ['--expose-gc', SCRIPT, folder, file, String(rounds)]));
}

async function inEditor(folder, file, rounds) {
  const server = spawn(process.execPath, [projectFile('dist/cli.js'), 'lsp', '--stdio']);
  const connection = createMessageConnection(
    new StreamMessageReader(server.stdout),
    new StreamMessageWriter(server.stdin),
  );
  const [uri, text] = [pathToFileURL(`${folder}/${file}`).href, readFileSync(`${folder}/${file}`, 'utf8')];
  const answer = (version) =>
    new Promise((resolve) =>
      connection.onNotification(
        'textDocument/publishDiagnostics',
        (it) => it.uri === uri && it.version === version && resolve(),
      ),
    );
  connection.listen();
  await connection.sendRequest('initialize', { capabilities: {}, rootUri: pathToFileURL(folder).href });
  connection.sendNotification('initialized', {});
  connection.sendNotification('textDocument/didOpen', {
    textDocument: { uri, version: 0, languageId: 'markdown', text },
  });
  await answer(0);
  const times = [];
  for (let version = 1; version <= rounds; version++) {
    const start = performance.now();
    const contentChanges = [{ text: `${text}\n- Keep the reports of round ${version} short.\n` }];
    connection.sendNotification('textDocument/didChange', { textDocument: { uri, version }, contentChanges });
    await answer(version);
    times.push(performance.now() - start);
  }
  server.kill();
  return { ms: median(times) };
}

export default async function* measure() {
  buildSync({
    entryPoints: [projectFile('bench/session-edits.mjs')],
    bundle: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    external: ['satteri'],
    define: { PACKAGE_VERSION: '""' },
    outfile: SCRIPT,
  });
  const [small, large] = [100, 1000].map((packages) => monorepo(packages).folder);
  const { check } = compare({ check: cliIn(large, 'check') }, 5);
  const [tenth, edit] = [small, large].map((folder) => inSession(folder, packageFileIn(folder), 100));
  yield ratio('an edit on 1,000 packages, against a cold check', edit, check, 0.05);
  yield ratio('an edit on 1,000 packages, against 100', edit, tenth, 2);
  yield ratio("an edit of the root's file, against a cold check", inSession(large, 'AGENTS.md', 7), check);
  yield ratio(
    'a keystroke to its diagnostics, against a cold check',
    await inEditor(large, packageFileIn(large), 100),
    check,
    0.1,
  );
  const { growth, heap } = inSession(large, packageFileIn(large), 5000);
  yield {
    name: 'growth of the heap over 5,000 edits',
    value: growth,
    unit: 'MB',
    atMost: 10,
    detail: `from ${Math.round(heap)} MB`,
  };
}
