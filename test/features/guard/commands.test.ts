import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { toGuards } from '../../../src/features/guard/request.js';
import { suggestGuards } from '../../../src/features/guard/suggestions.js';
import { guardMatcher } from '../../../src/runtime/hook/path-pattern.js';
import { subjectOf } from '../../../src/runtime/hook/store.js';
import { openRepository } from '../../../src/workspace/open.js';
import { runCli, runJson } from '../../support/cli.js';
import { GITHUB_TOKEN } from '../../support/keys.js';
import { snapshot } from '../../support/snapshot.js';
import { repository, writeTree } from '../../support/tree.js';

const TREE = {
  'AGENTS.md': '# Shop\n',
  'db/AGENTS.md': '# Database\r\n',
  'db/migrations/001.sql': '',
  '.gemini/settings.json': '{\n  // ours\n  "hooks": {}\n}\n',
  '.claude/settings.json':
    '{\n\t"hooks": {\n\t\t"PreToolUse": [{ "hooks": [{ "type": "command", "command": "mine" }] }]\n\t}\n}',
};
const guard = (root: string, ...args: string[]) => runCli(root, ['guard', ...args]);
const textOf = (root: string, path: string) => readFileSync(join(root, path), 'utf8');

describe('guard add and remove', () => {
  test('write only when told, change nothing twice, and leave no trace', () => {
    const root = repository(TREE);
    const before = snapshot(root);
    const add = ['add', '--path', 'db/migrations', '--existing-only', '--command', 'dropdb'];
    const preview = guard(root, ...add).stdout;
    expect(preview).toContain('+- Never run `dropdb`.');
    expect(preview.length).toBeLessThan(12_000);
    expect(snapshot(root)).toEqual(before);

    guard(root, ...add, '--write');
    expect(textOf(root, 'db/AGENTS.md')).toContain('- Never change or delete an existing file in `db/migrations/**`');
    expect(runJson(root, ['guard', ...add]).edits).toEqual([]);

    guard(root, 'install', 'db', '--personal', '--write');
    guard(root, 'remove', '--path', 'db/migrations', '--write');
    expect(runJson(root, ['guard', 'list']).guards).toEqual([{ command: 'dropdb', statedIn: ['AGENTS.md'] }]);
    guard(root, 'remove', 'dropdb', '--write');
    expect(snapshot(root)).toEqual(before);
  });

  test.each([{}, { 'AGENTS.md': '' }])('remove an AGENTS.md only if they made it: %j', (tree) => {
    const root = repository(tree);
    const before = snapshot(root);
    guard(root, 'add', '--command', 'dropdb', '--agent', 'codex', '--write');
    expect(textOf(root, 'AGENTS.md')).toContain('- Never run `dropdb`.');
    guard(root, 'remove', '--all', '--write');
    expect(snapshot(root)).toEqual(before);
  });

  test('bring no new finding', () => {
    const root = repository({
      'AGENTS.md': '# Shop\n',
      'package.json': '{}',
      'db/AGENTS.md': '# Database\n',
      'db/a/1.sql': '',
    });
    const before = runJson(root, ['check']).findings;
    const subjects = ['--path', 'db/a', '--path', 'dist/**', '--path', '*.tfstate', '--command', 'npm run deploy'];
    guard(root, 'add', ...subjects, '--reason', 'Ask @ops/db', '--write');
    expect(runJson(root, ['check']).findings).toEqual(before);
  });

  test('a guard added again takes the new options, and its rule follows', () => {
    const root = repository({ 'CLAUDE.md': '# Shop\n' });
    guard(root, 'add', '--path', 'a', '--ci', '--reason', 'Old', '--agent', 'claude', '--write');
    const { guards, edits } = runJson(root, [
      'guard',
      'add',
      '--path',
      'a',
      '--reason',
      'New',
      '--agent',
      'claude',
      '--write',
    ]);
    expect(guards).toEqual([{ path: 'a', ci: true, reason: 'New' }]);
    expect(edits.map(({ path }) => path)).toEqual(['.agentbrief/guard.sh', '.agentbrief/guards.json', 'CLAUDE.md']);
    expect(textOf(root, 'CLAUDE.md')).toBe('# Shop\n\n## Guarded\n\n- Never change `a`. New.\n');
  });

  test.each([
    [{ '.cursor/hooks.json': '{' }, '.cursor/hooks.json: line 1 is not valid JSON'],
    [{ 'AGENTS.md': '```\n' }, 'it ends inside a code block'],
    [{ '.agentbrief/guards.json': '[]' }, 'cannot read .agentbrief/guards.json'],
  ])('write nothing when a file is broken: %j', (tree, cause) => {
    const root = repository(tree);
    const before = snapshot(root);
    expect(guard(root, 'add', '--path', 'a', '--write')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(cause),
    });
    expect(snapshot(root)).toEqual(before);
  });

  test("are for the config's agents", () => {
    const root = repository({ 'agentbrief.json': '{ "agents": ["claude"] }' });
    const { edits, coverage } = runJson(root, ['guard', 'add', '--command', 'dropdb']);
    expect(edits.map(({ path }) => path).filter((path) => /^\.(?!agentbrief)/.test(path))).toEqual([
      '.claude/settings.json',
    ]);
    expect(coverage.map(({ agent }) => agent)).toEqual(['claude']);
  });

  test('a slip gets the name that was probably meant', () => {
    const root = repository({ '.agentbrief/guards.json': '{"version":1,"guards":[{"command":"dropdb"}]}' });
    expect(guard(root, 'remove', 'dropbd').stderr).toContain('did you mean "dropdb"?');
    expect(guard(root, 'remvoe').stderr).toContain('did you mean remove?');
  });
});

describe('what the user types', () => {
  const setUp = () => {
    const root = repository({ 'app/[id]/page.tsx': '', 'app/(auth)/a.ts': '', 'gen/a': '' });
    return (request: object, folder = '') => toGuards(openRepository(root), join(root, folder), request);
  };

  test('becomes a glob from the root', () => {
    const read = setUp();
    const globOf = (path: string, folder?: string) => read({ path: [path] }, folder).map(subjectOf)[0];
    expect(
      ['gen', './gen/', '/gen', 'new/', '*.lock', 'a.lock', 'app/[id]/*.tsx', '.'].map((path) => globOf(path)),
    ).toEqual([...['gen/**', 'gen/**', 'gen/**', 'new/**'], ...['**/*.lock', 'a.lock', 'app/\\[id\\]/*.tsx', '**']]);
    expect(['../gen/*', '(auth)', '*.ts'].map((path) => globOf(path, 'app'))).toEqual([
      'gen/*',
      'app/(auth)/**',
      'app/**/*.ts',
    ]);
    expect(['app/[id]/page.tsx', 'app/i/page.tsx'].map(guardMatcher('app/\\[id\\]/*.tsx'))).toEqual([true, false]);
  });

  test('is refused when it cannot be a guard', () => {
    const read = setUp();
    const faults = [
      [{}, 'name what to guard'],
      [{ path: [' '] }, '--path is empty'],
      [{ path: ['../a'] }, 'outside the repository'],
      [{ path: ['!a'] }, 'without "!"'],
      [{ path: ['{a,b}'.repeat(25)] }, 'too many patterns'],
      [{ path: ['a\nb'] }, 'a line break'],
      [{ command: ['a'.repeat(501)] }, 'over the limit'],
      [{ command: ['a'], ci: true }, 'needs --path'],
      [{ command: ['a'], reason: GITHUB_TOKEN }, 'holds a secret'],
    ] as const;
    for (const [request, cause] of faults) expect(() => read(request)).toThrow(cause);
  });
});

describe('guard list', () => {
  const holesOf = (root: string) =>
    runJson(root, ['guard', 'list']).coverage.flatMap(({ agent, holes }) =>
      holes.map(({ kind, folders }) => `${agent} ${kind} ${folders}`),
    );

  test('names the start folders that lose the hook, until they are fixed', () => {
    const root = repository(TREE);
    guard(root, 'add', '--command', 'dropdb', '--write');
    expect(holesOf(root)).toEqual(['claude subfolder ', 'kiro subfolder db', 'gemini subfolder ']);
    expect(guard(root, 'list').stdout).toMatch(
      /codex +any folder +trust the project, then approve the hook with \/hooks/,
    );
    guard(root, 'install', 'db', '--personal', '--write');
    expect(holesOf(root)).toEqual(['kiro subfolder ', 'gemini subfolder ']);
  });

  test('finds hooks that are missing, dropped, turned off or not committed', () => {
    const root = repository({ 'AGENTS.md': '', '.gitignore': '.opencode\n' });
    guard(root, 'add', '--command', 'dropdb', '--write');
    const withSetting = (path: string, more: object) => ({
      [path]: JSON.stringify({ ...JSON.parse(textOf(root, path)), ...more }),
    });
    writeTree(root, {
      ...withSetting('.claude/settings.json', { model: 5 }),
      ...withSetting('.gemini/settings.json', { hooksConfig: { enabled: false } }),
      '.codex/hooks.json': '{}',
      '.kiro/hooks/agentbrief-guard.json': '{',
    });
    expect(holesOf(root)).toEqual([
      ...['codex not-installed .', 'claude bad-settings .', 'kiro bad-settings .'],
      ...['gemini switched-off .', 'opencode ignored '],
    ]);
    rmSync(join(root, '.agentbrief/guard.cjs'));
    expect(holesOf(root)).toContain('copilot no-script .');
  });
});

describe('suggestions', () => {
  const tree = {
    'db/migrations/001_init.sql': '',
    'api/_migrations/env.py': '',
    'api/_migrations/versions/sqlite/2024_init.py': '',
    'docs/migrations/guide.md': '',
    'infra/main.tf': '',
    'yarn.lock': '',
    'test/fixtures/a/Cargo.lock': '',
    'web/generated/api.ts': '// Generated by a tool. Do not edit.\n',
    'tools/gen/main.go': 'package main\n',
    'rpc/a.pb.go': '// Code generated by protoc. DO NOT EDIT.\n',
  };

  test('come from what the repository holds, without what is guarded already', () => {
    const suggested = (guards) =>
      suggestGuards(openRepository(repository(tree)), guards).map((it) => subjectOf(it.guard));
    expect(suggested([])).toEqual([
      ...['api/_migrations/versions/**', 'db/migrations/**'],
      ...['**/*.tfstate*', 'terraform apply', 'terraform destroy'],
      ...['yarn.lock', 'web/generated/**', '**/*.pb.go'],
    ]);
    expect(suggested([{ path: '**' }, { command: 'terraform apply' }])).toEqual(['**/*.tfstate*', 'terraform destroy']);
  });

  test("begin with the files' own bans, which are enforced without being written again or ever removed", () => {
    const text = [
      '# Shop',
      '- Never run `dropdb`.',
      '- Do not edit `web/generated/` by hand.',
      '- Never run `pytest` directly; use `uv run pytest`.',
      '- Test with `npm test`.',
      '- Running `dropdb shop` loses data.',
    ].join('\n');
    const root = repository({
      'AGENTS.md': text,
      'web/AGENTS.md': 'Never run `npm test`.\n',
      'web/generated/api.ts': tree['web/generated/api.ts'],
    });
    const before = snapshot(root);
    expect(runJson(root, ['guard']).suggestions).toMatchObject([
      { kind: 'your own rules', command: 'dropdb', evidence: ['AGENTS.md:2'] },
      { kind: 'your own rules', path: 'web/generated/**', evidence: ['AGENTS.md:3'] },
      { command: 'pytest', conflict: 'AGENTS.md:4' },
      { command: 'npm test', conflict: 'AGENTS.md:5' },
    ]);
    expect(runJson(root, ['guard', '--write']).edits.filter(({ path }) => path.endsWith('.md'))).toEqual([]);
    expect(runJson(root, ['guard', 'list']).guards.map(({ statedIn }) => statedIn)).toEqual([
      ['AGENTS.md'],
      ['AGENTS.md'],
    ]);
    guard(root, 'remove', '--all', '--write');
    expect(snapshot(root)).toEqual(before);
  });

  test('are commands to copy, and --write adds them all', () => {
    const root = repository(tree);
    expect(guard(root).stdout).toContain('agentbrief guard add --path "db/migrations/**" --existing-only --reason "It');
    guard(root, '--write');
    expect(runJson(root, ['guard'])).toMatchObject({ suggestions: [], guards: { length: 8 } });
  });
});
