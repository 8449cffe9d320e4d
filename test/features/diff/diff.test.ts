import { readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { AgentId } from '../../../src/agents/ids.js';
import { parseMarkdown, visit } from '../../../src/document/markdown.js';
import { Draft } from '../../../src/edit/draft.js';
import { baseOf } from '../../../src/features/diff/base.js';
import { compareWithRef, hasChanges } from '../../../src/features/diff/compare.js';
import { diffText } from '../../../src/features/diff/report.js';
import { diffMarkdown } from '../../../src/features/diff/report-markdown.js';
import { createPaint } from '../../../src/text/paint.js';
import { openRepository } from '../../../src/workspace/open.js';
import { runCli, runJson } from '../../support/cli.js';
import { GITHUB_TOKEN } from '../../support/keys.js';
import { commitAll, git, repository, type Tree, temporaryFolder, writeTree } from '../../support/tree.js';

/** Lines of 32 bytes each, so that 1,024 fill Codex's budget. */
const rules = (count: number, subject: string) =>
  Array.from({ length: count }, (_, i) => `${`- ${subject} rule ${i + 1}`.padEnd(31, '.')}\n`).join('');

function changed(before: Tree, change: Tree) {
  const folder = repository(before);
  commitAll(folder);
  return writeTree(folder, change);
}
const compare = (folder: string, ...agents: AgentId[]) => compareWithRef(openRepository(folder), 'HEAD', agents);
const unedited = (folder: string, agent: AgentId) => compare(folder, agent).agents[0].changes.filter((c) => !c.edited);

describe("Codex's budget", () => {
  const before = { 'AGENTS.md': rules(900, 'Root'), 'api/AGENTS.md': rules(100, 'API') };
  const longer = { 'AGENTS.md': rules(1000, 'Root') };

  test('a longer root file cuts a nested one, in every format, with nothing checked out', () => {
    const folder = changed(before, longer);
    const index = readFileSync(join(folder, '.git/index'));
    const [{ changes, folders }] = runJson(folder, ['diff']).agents;
    expect(changes).toMatchObject([
      { kind: 'gained', path: 'AGENTS.md', edited: true, line: 901, lines: 100, startFolders: ['.', 'api'] },
      { kind: 'lost', path: 'api/AGENTS.md', edited: false, line: 25, lines: 76, startFolders: ['api'] },
    ]);
    expect(changes[1].cause).toContain('32,768');
    expect(folders.map((cost) => cost.folder)).toEqual(['.', 'api']);
    expect(folders[0].after).toBeGreaterThan(folders[0].before);

    const text = runCli(folder, ['diff']);
    expect(text.status).toBe(0);
    expect(text.stdout).toMatch(
      /codex no longer gets 76 lines .* api\/AGENTS\.md:25, when started in api\/.*API rule 25/s,
    );
    expect(runCli(folder, ['diff', '--format', 'markdown']).stdout).toContain('`api/AGENTS.md:25`');
    expect(runCli(folder, ['diff', '--strict']).status).toBe(1);
    expect(readFileSync(join(folder, '.git/index'))).toEqual(index);
  });

  test('a root file that fills it pushes the nested one out whole', () => {
    expect(unedited(changed(before, { 'AGENTS.md': rules(1024, 'Root') }), 'codex')).toMatchObject([
      { kind: 'lost', path: 'api/AGENTS.md', line: 1, lines: 100 },
    ]);
  });

  test('a shorter root file lets the rest through', () => {
    expect(unedited(changed({ ...before, ...longer }, before), 'codex')).toMatchObject([
      { kind: 'gained', path: 'api/AGENTS.md', line: 25, lines: 76 },
    ]);
  });

  test('an insertion pushes out the end of its own file', () => {
    const folder = changed(longer, { 'AGENTS.md': `${rules(30, 'New')}Odd.\n${rules(1000, 'Root')}` });
    expect(unedited(folder, 'codex')).toMatchObject([{ kind: 'lost', path: 'AGENTS.md', line: 1025, lines: 7 }]);
  });

  test('the first lost line is right wherever the cut falls, also among equal lines', () => {
    const line = 'Même règle, encore.\n';
    const base = openRepository(changed({ 'AGENTS.md': '# Root\n', 'api/AGENTS.md': line.repeat(100) }, {}));
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 2000 }), (room) => {
        fc.pre((room + 1) % Buffer.byteLength(line) !== 0);
        const draft = new Draft(base);
        draft.writeText('AGENTS.md', 'x'.repeat(32_768 - room));
        const { changes } = compareWithRef(draft.workspace, 'HEAD').agents[0];
        const whole = Math.floor(room / Buffer.byteLength(line));
        expect(changes.filter(({ edited }) => !edited)).toMatchObject([{ line: whole + 1, lines: 100 - whole }]);
      }),
      { numRuns: 12 },
    );
  });
});

describe('other text that nobody edited', () => {
  test('an override hides AGENTS.md', () => {
    const folder = changed({ 'AGENTS.md': rules(3, 'Root') }, { 'AGENTS.override.md': 'Other.\n' });
    expect(unedited(folder, 'codex')).toMatchObject([
      { kind: 'lost', path: 'AGENTS.md', lines: 3, cause: expect.stringContaining('AGENTS.override.md') },
    ]);
  });

  test('a new import brings a file', () => {
    const folder = changed(
      { 'CLAUDE.md': 'Hi.\n', 'style.md': rules(3, 'Style') },
      { 'CLAUDE.md': 'Hi.\n@style.md\n' },
    );
    expect(unedited(folder, 'claude')).toMatchObject([{ kind: 'gained', path: 'style.md', timing: 'start' }]);
  });

  test('an agent whose only file is deleted is still spoken of', () => {
    const folder = changed({ 'AGENTS.md': rules(3, 'Root'), 'GEMINI.md': '@AGENTS.md\n' }, {});
    rmSync(join(folder, 'GEMINI.md'));
    expect(compare(folder).agents).toMatchObject([
      { agent: 'codex', changes: [] },
      { agent: 'gemini', changes: [{ kind: 'lost', path: 'AGENTS.md', edited: false }] },
    ]);
  });

  test('a scoped rule is lost with the last file that it matches, and back when its pattern follows', () => {
    const rule = (folder: string) => ({
      '.claude/rules/db.md': `---\npaths: ["${folder}/*.sql"]\n---\n\n${rules(3, 'DB')}`,
    });
    const folder = changed({ ...rule('db'), 'db/a.sql': '', 'db/b.sql': '' }, { 'store/': '' });
    git(folder, 'mv', 'db/a.sql', 'store');
    expect(unedited(folder, 'claude')).toEqual([]);
    renameSync(join(folder, 'db/b.sql'), join(folder, 'store/b.sql'));
    expect(unedited(folder, 'claude')).toMatchObject([
      { kind: 'lost', path: '.claude/rules/db.md', line: 5, lines: 3, cause: 'no file matches "db/*.sql"' },
    ]);
    commitAll(folder);
    expect(unedited(writeTree(folder, rule('store')), 'claude')).toMatchObject([{ kind: 'gained', timing: 'read' }]);
  });

  test('many files with one fate fill a few lines', () => {
    const nested = Array.from({ length: 40 }, (_, i) => [`p${i}/AGENTS.md`, rules(2, `Package ${i}`)]);
    const folder = changed(Object.fromEntries(nested), { 'CLAUDE.md': 'Hi.\n' });
    const text = diffText(compare(folder, 'claude'), createPaint(false));
    expect(text).toContain('likewise 39 more files');
    expect(text.split('\n').length).toBeLessThan(25);
  });
});

test('a new package shows what a start there costs', () => {
  const folder = changed({ 'AGENTS.md': rules(3, 'Root') }, { 'web/AGENTS.md': rules(3, 'Web') });
  const [cost, ...others] = compare(folder).agents[0].folders;
  expect([cost.folder, others]).toEqual(['web', []]);
  expect(cost.after).toBeGreaterThan(cost.before);
});

test('a renamed folder loses no text', () => {
  const folder = changed({ 'AGENTS.md': 'Root.\n', 'api/AGENTS.md': rules(3, 'API') }, {});
  renameSync(join(folder, 'api'), join(folder, 'server'));
  expect(compare(folder, 'codex', 'claude').agents.flatMap(({ changes }) => changes)).toEqual([]);
});

test('other files and other line ends change nothing, and the comment is empty', () => {
  const text = rules(3, 'Root');
  const folder = changed({ 'AGENTS.md': text }, { 'AGENTS.md': text.replaceAll('\n', '\r\n'), 'src/a.ts': '' });
  expect(hasChanges(compare(folder))).toBe(false);
  expect(runCli(folder, ['diff', '--format', 'markdown'])).toEqual({ status: 0, stdout: '', stderr: '' });
});

test.skipIf(process.platform === 'win32')("in the comment, users' names stay text and secrets are masked", () => {
  const name = '<b>@team|`x`';
  const folder = changed(
    { [`${name}/AGENTS.md`]: `Push with ${GITHUB_TOKEN}.\n` },
    { [`${name}/AGENTS.override.md`]: 'Other.\n' },
  );
  const markdown = diffMarkdown(compare(folder));
  const found: string[] = [];
  visit(parseMarkdown(markdown), (node) => {
    if ('value' in node && /@team|<b>/.test(node.value)) found.push(`${node.type} ${node.value.split('/')[0]}`);
    return true;
  });
  expect(new Set(found)).toEqual(new Set([`inlineCode ${name}`]));
  expect(markdown + runCli(folder, ['diff']).stdout).not.toContain(GITHUB_TOKEN);
});

describe('the base', () => {
  function forked() {
    const folder = repository({ 'AGENTS.md': 'One.\n' });
    const fork = commitAll(folder, 'Fork');
    commitAll(folder, 'Later on main');
    git(folder, 'checkout', '--quiet', '-b', 'feature', fork);
    commitAll(folder, 'Feature');
    return { folder, fork };
  }
  function cloned(folder: string, ...flags: string[]) {
    const clone = temporaryFolder();
    git(clone, 'clone', '--quiet', ...flags, pathToFileURL(folder).href, '.');
    return clone;
  }

  test('is where the branch left main, be that local, remote or named master', () => {
    const { folder, fork } = forked();
    expect(baseOf(folder, undefined)).toEqual({ ref: 'main', commit: fork });
    expect(baseOf(cloned(folder), undefined)).toEqual({ ref: 'main', commit: fork });
    git(folder, 'branch', '--move', 'main', 'master');
    expect(baseOf(folder, undefined)).toEqual({ ref: 'master', commit: fork });
  });

  test('gets the cause and the fix when it cannot be found', () => {
    const { folder } = forked();
    expect(() => baseOf(folder, 'mian')).toThrow(/"mian"; check its spelling/);
    expect(() => baseOf(cloned(folder, '--depth=1'), undefined)).toThrow(/shallow.*--unshallow/);
    expect(() => baseOf(cloned(folder, '--depth=1', '--no-single-branch'), undefined)).toThrow(/left main.*shallow/);
    expect(() => baseOf(temporaryFolder(), undefined)).toThrow('needs a git repository');
    expect(() => baseOf(repository({}), undefined)).toThrow('make a commit first');
    git(folder, 'branch', '--move', 'main', 'stable');
    expect(() => baseOf(folder, undefined)).toThrow(/cannot find the main branch; name a ref/);
  });
});
