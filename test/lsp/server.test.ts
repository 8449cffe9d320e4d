import { rmSync, symlinkSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { commitAll, git, repository, type Tree, temporaryFolder, writeTree } from '../support/tree.js';
import { startEditor, uriOf } from './editor.js';

const FILES: Tree = {
  'AGENTS.md': '# Rules\n\n- Start at `src/main.ts`.\n',
  'package.json': '{\n  "dependencies": { "lint": "1" },\n  "scripts": {\n    "build": "x",\n    "lint": "x"\n  }\n}\n',
  'src/main.ts': 'export const main = 1;\n',
  'src/db/client.ts': 'export const client = 2;\n',
  'docs/style.md': '# Style\n',
};

async function open(more: Tree = {}) {
  const root = repository({ ...FILES, ...more });
  commitAll(root);
  const uri = (path: string) => uriOf(`${root}/${path}`);
  return { root, uri, rules: uri('AGENTS.md'), editor: await startEditor([uriOf(root)]) };
}

describe('diagnostics', () => {
  test('follow unsaved text, with exact ranges behind CRLF and emoji', async () => {
    const { editor, rules } = await open();
    await editor.type(rules, '# Rules\r\n\r\n- 🙂🙂 The parser is `src/gone.ts`.\r\n');
    const [{ range }] = await editor.shows(rules, ['stale-path']);
    expect(editor.textIn(rules, range)).toBe('src/gone.ts');
    await editor.close(rules);
    await editor.shows(rules, []);
  });

  test('appear in a closed file that the edit cuts off, and fade its lost text once it is open', async () => {
    const nested = `${'- A rule of this package that takes some room.\n'.repeat(100)}`;
    const { editor, rules, uri } = await open({ 'src/AGENTS.md': nested });
    await editor.type(rules, 'Filler. '.repeat(3900));
    const [cut] = (await editor.shows(uri('src/AGENTS.md'), ['truncated'])).filter(({ code }) => code === 'truncated');
    await editor.type(uri('src/AGENTS.md'), `${nested}- The parser is \`src/gone.ts\`.\n`);
    const all = await editor.shows(uri('src/AGENTS.md'), ['truncated', 'stale-path']);
    expect(all.filter(({ tags }) => tags).map(({ range }) => [range.start.line, range.end.line])).toEqual([
      [cut.range.start.line, 101],
    ]);
  });

  test('follow the disk, a switch of branch and the config', async () => {
    const { editor, root, rules, uri } = await open();
    await editor.type(rules, FILES['AGENTS.md']);
    await editor.shows(rules, []);
    git(root, 'switch', '--quiet', '--create', 'other');
    rmSync(`${root}/src/main.ts`);
    await editor.shows(rules, ['stale-path']);
    commitAll(root);
    writeTree(root, { 'agentbrief.json': '{\n"agents": ["codx"]}' });
    expect(await editor.shows(uri('agentbrief.json'), [undefined])).toMatchObject([
      { message: expect.stringContaining('did you mean "codex"?'), range: { start: { line: 1 } } },
    ]);
    rmSync(`${root}/agentbrief.json`);
    await editor.shows(rules, ['stale-path']);
    git(root, 'switch', '--quiet', 'main');
    await editor.shows(rules, []);
  });

  test('cover several folders, one without git and behind a link, in the spelling of the editor', async () => {
    const stale = { 'AGENTS.md': '- The parser is `src/gone.ts`.\n', 'src/main.ts': '' };
    const [first, parent] = [repository(stale), temporaryFolder()];
    symlinkSync(writeTree(`${parent}/real`, stale), `${parent}/c:é`, 'junction');
    const linked = `${uriOf(parent)}/c%3A%C3%A9`;
    const editor = await startEditor([uriOf(first), linked]);
    await editor.shows(`${linked}/AGENTS.md`, ['stale-path']);
    await editor.shows(`${uriOf(first)}/AGENTS.md`, ['stale-path']);
    const event = { added: [], removed: [{ uri: uriOf(first), name: 'folder' }] };
    await editor.connection.sendNotification('workspace/didChangeWorkspaceFolders', { event });
    await editor.shows(`${uriOf(first)}/AGENTS.md`, []);
  });

  test('reach a file that is open under the name of a link, and one that was never saved', async () => {
    const { editor, uri } = await open({
      'CLAUDE.md': { symlink: 'AGENTS.md' },
      'agentbrief.json': '{"agents":["codex"]}',
    });
    for (const name of ['CLAUDE.md', 'src/AGENTS.md']) {
      await editor.type(uri(name), `- The parser of ${name.length} is \`src/gone.ts\`.\n`);
      await editor.shows(uri(name), ['stale-path']);
    }
  });
});

test('fixes one finding, fixes all, and ignores a line', async () => {
  const text =
    '# Rules\n\n- Start at `src/main.ts`.\n- The client is `src/db/client.ts`.\n\n```sh\nnpm run gone\n```\n';
  const { editor, root, rules } = await open({ 'AGENTS.md': text });
  git(root, 'mv', 'src', 'lib');
  const commit = commitAll(root).slice(0, 7);
  await vi.waitFor(
    async () => {
      const [first] = await editor.shows(rules, ['stale-path', 'stale-path', 'stale-command']);
      expect(first.message).toContain(commit);
    },
    { timeout: 30_000 },
  );
  const actions = await editor.ask('codeAction', rules, 'src/main');
  expect(editor.applied(rules, actions.find(({ isPreferred }) => isPreferred).edit)).toBe(
    text.replace('src/main', 'lib/main'),
  );
  const [all, ...others] = await editor.ask('codeAction', rules, '#', {
    context: { diagnostics: [], only: ['source.fixAll'] },
  });
  expect([editor.applied(rules, all.edit), others]).toEqual([text.replaceAll('src/', 'lib/'), []]);
  for (const [words, left] of [
    ['src/main', ['stale-path', 'stale-command']],
    ['run gone', ['stale-path']],
  ]) {
    const ignore = (await editor.ask('codeAction', rules, words)).find(({ title }) =>
      title.startsWith('Ignore this line'),
    );
    await editor.type(rules, editor.applied(rules, ignore.edit));
    await editor.shows(rules, left);
  }
});

test('tells who gets a line, what a glob matches, and the room that is left', async () => {
  const { editor, uri, rules } = await open({
    'CLAUDE.md': '@AGENTS.md\n',
    'src/AGENTS.md': '- Keep it typed.\n',
    '.claude/rules/db.md': '---\npaths:\n  - "src/db/**"\n---\n- Use the client.\n',
  });
  expect((await editor.ask('hover', rules, 'Start')).contents.value).toMatch(
    /✓ codex +at start\n✓ claude +at start, through CLAUDE\.md/,
  );
  expect((await editor.ask('hover', uri('.claude/rules/db.md'), 'src/d')).contents.value).toContain(
    'src/db/** matches 1 file\n  src/db/client.ts',
  );
  const [{ command }] = await editor.ask('codeLens', rules, '#');
  expect(command.title).toMatch(/^about \d+ tokens · 32,7\d\d bytes left of Codex's 32,768, when started in src\/$/);
  expect(await editor.ask('hover', uri('src/main.ts'), 'main')).toBeNull();
});

test('completes paths, imports, scripts and front matter', async () => {
  const { editor, uri, rules } = await open({ '.kiro/steering/a.md': '' });
  const labels = async (file: string, text: string, words = text) => {
    await editor.type(file, text);
    return (await editor.ask('completion', file, words)).map(({ label }) => label);
  };
  expect(await labels(rules, 'See `src/')).toEqual(['db/', 'main.ts']);
  expect(await labels(rules, '@docs/st')).toEqual(['style.md']);
  expect(await labels(rules, '```sh\nnpm run b')).toEqual(['build', 'lint']);
  expect(await labels(rules, 'Plain words ')).toEqual([]);
  expect(await labels(uri('.kiro/steering/a.md'), '---\ninc\n---\n', 'inc')).toEqual(
    expect.arrayContaining(['inclusion', 'fileMatchPattern']),
  );
  expect(await labels(uri('.kiro/steering/a.md'), '---\ninclusion: f')).toContain('fileMatch');
  expect(await labels(uri('.kiro/steering/a.md'), '---\nfileMatchPattern: "src/d')).toContain('db/');
});

test('goes to a path, an import, a script and the files of a glob', async () => {
  const { editor, uri, rules } = await open({
    'AGENTS.md': '@docs/style.md\n\nSee `src/main.ts:7`, and run `npm run lint`.\n',
    '.cursor/rules/db.mdc': '---\nglobs: src/db/**\n---\nUse the client.\n',
  });
  const targets = async (file: string, words: string) =>
    (await editor.ask('definition', file, words)).map((target) => [target.uri, target.range.start.line + 1]);
  expect(await targets(rules, '@docs')).toEqual([[uri('docs/style.md'), 1]]);
  expect(await targets(rules, 'src/ma')).toEqual([[uri('src/main.ts'), 7]]);
  expect(await targets(rules, 'run li')).toEqual([[uri('package.json'), 5]]);
  expect(await targets(uri('.cursor/rules/db.mdc'), 'src/d')).toEqual([[uri('src/db/client.ts'), 1]]);
});

test('a rename in the editor updates the paths, links, imports and globs that name it', async () => {
  const { editor, uri, rules } = await open({
    'AGENTS.md':
      '@docs/style.md\n\nUse `src/db/client.ts`, [it](./src/db/client.ts#L1), `src/db/*.ts` and `src/main.ts`.\n',
    'src/AGENTS.md': 'Use `db/client.ts`.\n',
    'src/db/AGENTS.md': 'Use `client.ts`, as [main](../main.ts) does.\n',
    '.cursor/rules/db.mdc': '---\nglobs: src/db/**,src/*.ts\n---\nUse the client.\n',
  });
  const files = [
    { oldUri: uri('src/db'), newUri: uri('lib/store') },
    { oldUri: uri('docs/style.md'), newUri: uri('docs/code.md') },
  ];
  const edit = await editor.connection.sendRequest('workspace/willRenameFiles', { files });
  expect(
    [rules, uri('src/AGENTS.md'), uri('src/db/AGENTS.md'), uri('.cursor/rules/db.mdc')].map((file) =>
      editor.applied(file, edit),
    ),
  ).toEqual([
    '@docs/code.md\n\nUse `lib/store/client.ts`, [it](./lib/store/client.ts#L1), `lib/store/*.ts` and `src/main.ts`.\n',
    'Use `lib/store/client.ts`.\n',
    'Use `client.ts`, as [main](../../src/main.ts) does.\n',
    '---\nglobs: lib/store/**,src/*.ts\n---\nUse the client.\n',
  ]);
});

test('outlasts bad messages and foreign URIs, and ends when asked', async () => {
  const { editor, rules } = await open();
  editor.child.stdin.write('Content-Length: 5\r\n\r\n{"id"');
  await editor.connection.sendNotification('textDocument/didOpen', { nonsense: true });
  await editor.connection.sendNotification('workspace/didChangeWatchedFiles', { changes: 7 });
  for (const foreign of ['untitled:Untitled-1', 'file:///c%3A/Users/a/AGENTS.md', 'file://server/share/AGENTS.md']) {
    await editor.type(foreign, '# Text\n');
    expect(await editor.ask('hover', foreign, '#')).toBeNull();
  }
  await expect(editor.connection.sendRequest('textDocument/hover', {})).rejects.toThrow();
  await editor.type(rules, '- The parser is `src/gone.ts`.\n');
  await editor.shows(rules, ['stale-path']);
  await editor.connection.sendRequest('shutdown');
  await editor.connection.sendNotification('exit');
  expect(await editor.exited).toBe(0);
});
