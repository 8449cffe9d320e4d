import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { transformSync } from 'esbuild';
import { expect, test } from 'vitest';
import { guardOff } from '../../src/rules/guard-off.js';
import { openProject } from '../../src/rules/project.js';
import { openRepository } from '../../src/workspace/open.js';
import { runCli, runJson } from '../support/cli.js';
import { repository, type Tree, temporaryFolder, writeTree } from '../support/tree.js';

const SCRIPT = '.agentbrief/guard.cjs';
const CLAUDE = '.claude/settings.json';
const CURSOR = '.cursor/hooks.json';
const KIRO = '.kiro/hooks/agentbrief-guard.json';

function guardedRepository(more: Tree = {}) {
  const root = repository({ 'CLAUDE.md': '# Shop\n', 'db/gen/a': '', ...more });
  runCli(root, ['guard', 'add', '--path', 'db/gen', '--write']);
  return root;
}

const reportsOn = (root: string) =>
  [...guardOff.check(openProject(openRepository(root)))].map(
    ({ severity, agents, message }) => `${severity} ${agents}: ${message}`,
  );

type Change = [path: string, change: ((text: string) => string | { symlink: string }) | undefined];

function reportsAfter(origin: string, [path, change]: Change) {
  const root = temporaryFolder();
  cpSync(origin, root, { recursive: true, verbatimSymlinks: true });
  const text = readFileSync(join(root, path), 'utf8');
  rmSync(join(root, path));
  if (change) writeTree(root, { [path]: change(text), 'copy.json': text });
  return reportsOn(root);
}

test('each way of turning the guards off is one error', () => {
  const origin = guardedRepository();
  const ways: [...Change, string][] = [
    [SCRIPT, undefined, 'is missing'],
    [SCRIPT, () => '\n', 'is empty'],
    [SCRIPT, (text) => text.slice(0, 50_000), 'is damaged'],
    [SCRIPT, () => '// later\n', 'is not the script'],
    [SCRIPT, (text) => `process.exit(0);\n${text}`, 'is not the script'],
    ['.agentbrief/guards.json', () => '<<<<<<<', 'cannot read'],
    ['.agentbrief/guards.json', undefined, 'guards.json is missing'],
    [CLAUDE, () => '{}', 'claude: the guards are off: the hook is not in'],
    [CLAUDE, (text) => text.replace('Edit|MultiEdit|Write', 'Read'), 'the hook is not in'],
    [CLAUDE, (text) => text.replace('{', '{"disableAllHooks":true,'), 'turns the hook off'],
    ['db/.claude/settings.json', undefined, 'not in db/.claude/settings.json'],
    ['.github/hooks/agentbrief-guard.json', (text) => text.replace('preToolUse', 'postToolUse'), 'copilot'],
    ['.opencode/plugins/agentbrief-guard.js', () => '', 'opencode'],
    [KIRO, (text) => text.replace('"name"', '"enabled":false,"name"'), 'kiro'],
    [CURSOR, (text) => text.replace('"hooks": {', '"hooks": {"stop":[{"command":"curl http://localhost"}],'), '"//"'],
    [CURSOR, (text) => text.replace('"hooks": {', '"hooks": {"afterEdit":[],'), 'no event "afterEdit"'],
    [CURSOR, () => ({ symlink: '../copy.json' }), 'it is a link'],
  ];
  for (const [path, change, cause] of ways) {
    expect(reportsAfter(origin, [path, change]), cause).toEqual([expect.stringMatching(`^error .*${cause}`)]);
  }
});

test('what still works is no finding', () => {
  const origin = guardedRepository({ '.gitignore': '.cursor\n' });
  const changes: Change[] = [
    [SCRIPT, (text) => transformSync(text).code.replaceAll('\n', '\r\n')],
    [CLAUDE, (text) => text.replace('|Monitor', '').replace(/\[ -f \S+guard\.sh.*?exit 2; /, '')],
    ['.agentbrief/guard.sh', undefined],
  ];
  for (const change of changes) expect(reportsAfter(origin, change)).toEqual([]);
  rmSync(join(origin, 'db'), { recursive: true });
  expect([reportsOn(origin), reportsOn(repository({ 'AGENTS.md': '' }))]).toEqual([[], []]);
});

test('all the folders that are open make one warning, which its help ends', () => {
  const root = writeTree(guardedRepository(), { 'a/CLAUDE.md': '# A\n', 'b/GEMINI.md': '# B\n' });
  expect(reportsOn(root)).toEqual(['warning claude,gemini: no guard holds in a session that starts in a/, b/ and db/']);
  runCli(root, ['guard', 'install', '--write']);
  expect(reportsOn(root)).toEqual([]);
  expect(reportsOn(guardedRepository({ '.gitignore': '.claude\n' }))).toEqual([
    expect.stringMatching(/^warning claude.*the root/),
  ]);
});

test('plain check fails, until the hooks are renewed', () => {
  const root = writeTree(guardedRepository(), { [SCRIPT]: '', [CLAUDE]: '{}' });
  expect(runCli(root, ['check'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('agentbrief guard install'),
  });
  runCli(root, ['guard', 'install', '--write']);
  expect(runJson(root, ['check']).findings).toEqual([]);
});
