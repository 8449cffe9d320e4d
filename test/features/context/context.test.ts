import { expect, test } from 'vitest';
import { check, context, promptFor } from '../../../src/index.js';
import { runCli, runJson } from '../../support/cli.js';
import { GITHUB_TOKEN } from '../../support/keys.js';
import { repository, temporaryFolder, writeTree } from '../../support/tree.js';

const SHOP = {
  'AGENTS.md': 'Root rule.\n',
  'api/AGENTS.md': 'Validate input.\n',
  'web/AGENTS.md': 'Use hooks.\n',
  'api/a.ts': '',
};
const pathsOf = (entries) => entries.map(({ path }) => path);

test('the table shows when each agent gets each file', () => {
  const { stdout } = runCli(repository(SHOP), ['context', 'api/a.ts', '--agent', 'codex,claude,kiro']);
  expect(stdout).toMatch(/bytes +codex +claude +kiro\*\nAGENTS\.md +11 +● +● +●\napi\/AGENTS\.md +16 +· +◐ +●\?\n/);
  expect(stdout).toContain('kiro: from documentation, not observed');
  expect(stdout).not.toContain('\x1b');
});

test('--after-compact shows what is lost', () => {
  const { stdout } = runCli(repository(SHOP), ['context', 'api/a.ts', '--agent', 'claude', '--after-compact']);
  expect(stdout).toMatch(/api\/AGENTS\.md +16 +✗/);
});

test('JSON gives a cut, and each near miss with its reason', () => {
  const root = repository({ ...SHOP, '.codex/config.toml': 'project_doc_max_bytes = 20', 'CLAUDE.md': 'Other.\n' });
  const [codex] = runJson(root, ['-C', 'api', 'context', '--agent', 'codex', '--no-user', '--text']).agents;
  expect(codex.start[1]).toMatchObject({
    path: 'api/AGENTS.md',
    bytes: 9,
    text: 'Validate ',
    truncated: { keptBytes: 9, line: 1 },
  });
  expect(codex.skipped.map(({ path, reason }) => [path, reason])).toEqual([
    ['CLAUDE.md', 'not-read'],
    ['web/AGENTS.md', 'other-folder'],
  ]);
});

test("the user's own and ignored files count, unless --no-user", () => {
  const root = repository({ ...SHOP, '.gitignore': 'CLAUDE.local.md', 'CLAUDE.local.md': 'Mine.\n' });
  const home = writeTree(temporaryFolder(), { '.claude/CLAUDE.md': 'Personal.\n' });
  const startOf = (...flags) =>
    pathsOf(runJson(root, ['context', '--agent', 'claude', ...flags], { home }).agents[0].start);
  expect(startOf()).toEqual([`${home}/.claude/CLAUDE.md`, 'CLAUDE.local.md']);
  expect(startOf('--no-user')).toEqual(['AGENTS.md']);
  expect(runCli(root, ['why', 'validate', '--agent', 'claude']).stdout).toContain(
    'on this machine, CLAUDE.local.md turns off every AGENTS.md',
  );
});

test('--text masks secrets and defuses escape codes', () => {
  const { stdout } = runCli(repository({ 'AGENTS.md': `Key ${GITHUB_TOKEN} \x1b[31mred\n` }), ['context', '--text']);
  expect(stdout).toContain('\\u001b[31mred');
  expect(stdout).not.toContain(GITHUB_TOKEN);
});

test('a Kiro custom agent adds its resources, and references are inlined in place', () => {
  const cwd = repository({
    '.kiro/steering/a.md': 'Before #[[file:notes.txt:2]] after.\n',
    '.kiro/agents/review.json': '{ "resources": ["file://*.txt"] }',
    'notes.txt': 'one\ntwo\n',
  });
  expect(promptFor('kiro', { cwd, user: false })).toMatch(/^Before \s*two\n after\.\n$/);
  expect(pathsOf(context({ cwd, user: false, kiroAgent: 'review' }).agents[0].start).at(-1)).toBe('notes.txt');
  expect(() => context({ cwd, user: false, kiroAgent: 'reviw' })).toThrow('choose from review');
});

test('settings that stop an agent leave it with nothing', () => {
  const cwd = repository({ ...SHOP, '.codex/config.toml': 'project_doc_max_bytes = "big"' });
  expect(context({ cwd, user: false }).agents[0]).toMatchObject({
    start: [],
    skipped: [{ path: '.codex/config.toml' }],
  });
});

test('the library gives what the CLI prints', () => {
  const cwd = repository({ ...SHOP, 'CLAUDE.md': '@gone.md\n' });
  expect(check({ cwd })).toEqual(runJson(cwd, ['check']));
  expect(context({ cwd, user: false, files: ['api/a.ts'] })).toEqual(
    runJson(cwd, ['context', 'api/a.ts', '--no-user']),
  );
});

test.for([
  [['context', 'api/b.ts'], 'there is no file api/b.ts; did you mean api/a.ts?'],
  [['context', 'api'], 'api is a folder'],
  [['context', '--agent', 'claud'], 'did you mean claude?'],
  [['context', '--txt'], '--text'],
  [['context', '--format', 'sarif'], 'unknown format'],
  [['-C', 'nowhere', 'context'], 'cannot open the folder nowhere'],
  [['why', 'AGENTS.md:9'], 'has no line 9'],
  [['why', 'no such words'], 'no instruction file holds'],
])('%j is one line and exit 2', ([args, cause]) => {
  const { status, stdout, stderr } = runCli(repository(SHOP), args);
  expect([status, stdout, stderr.trimEnd().split('\n')]).toEqual([2, '', [expect.stringContaining(cause)]]);
});

const outcomesOf = (root, query, agent) =>
  runJson(root, ['why', query, '--agent', agent]).matches[0].agents[0].outcomes;

test('why tells a line that arrives from one that is cut', () => {
  const root = repository({ 'AGENTS.md': 'x\n'.repeat(16_380), 'api/AGENTS.md': 'Kept.\nNever **log**\nsecrets.\n' });
  expect(outcomesOf(root, 'api/AGENTS.md:1', 'codex').map(({ arrives }) => arrives)).toEqual(['never', 'start']);
  expect(outcomesOf(root, 'never log secrets', 'codex')[1]).toMatchObject({
    startFolder: 'api',
    arrives: 'never',
    reason: 'truncated',
  });
  expect(outcomesOf(root, 'api/AGENTS.md', 'copilot')).toMatchObject([{ arrives: 'read' }]);
});

test('why knows comments, scoped rules and missing bridges', () => {
  const root = repository({
    'AGENTS.md': 'Rule.\n\n<!-- Hidden rule -->\n',
    '.claude/rules/a.md': '---\npaths: "*.ts"\n---\nTyped.\n',
  });
  expect(outcomesOf(root, 'hidden rule', 'claude')).toMatchObject([{ arrives: 'never', reason: 'removed' }]);
  expect(outcomesOf(root, 'typed', 'claude')).toMatchObject([
    { arrives: 'read', message: expect.stringContaining('*.ts') },
  ]);
  expect(outcomesOf(root, 'AGENTS.md', 'gemini')).toMatchObject([
    { arrives: 'never', help: 'run: agentbrief bridge --agent gemini' },
  ]);
});

test.for([
  ['that Codex cuts', (key) => `${'x'.repeat(32_768 - 30)}\ntoken: ${key}\n`],
  ['in a UTF-16 file', (key) => Buffer.from(`\ufefftoken: ${key}\n`, 'utf16le')],
])('--text shows no part of a key %s', ([, textWith]) => {
  const secret = 'Zq7Lm2Xw9Rt4Vb8Nc3Kd6Hs1Jf5Gp0Ya2Ue7';
  const root = repository({ 'AGENTS.md': textWith(`ghp_${secret}`) });
  const [{ text }] = runJson(root, ['context', '--text', '--agent', 'codex']).agents[0].start;
  expect(text).toContain('[masked');
  expect(text.replaceAll('\0', '')).not.toContain(secret.slice(0, 10));
});
