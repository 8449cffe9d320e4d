import { describe, expect, test } from 'vitest';
import { check } from '../../src/library.js';
import { commandReports, staleLines } from '../references/commands/support.js';
import { runJson } from '../support/cli.js';
import { commitAll, repository } from '../support/tree.js';

const manifest = (names: string[], more = {}) =>
  JSON.stringify({ scripts: Object.fromEntries(names.map((name) => [name, 'true'])), ...more });
const block = (...lines: string[]) => ['```sh', ...lines, '```'].join('\n');

const FILES = {
  'package.json': manifest(['build', 'test:unit']),
  'web/package.json': manifest(['dev']),
  'api/package.json': manifest(['seed']),
  'examples/demo/package.json': manifest(['demo']),
};

describe.each([
  ['agents', 'vite.md'],
  ['skills', 'vite/SKILL.md'],
  ['commands', 'vite.md'],
])('a long text in .claude/%s with a command that never existed', (folder, name) => {
  const text = `---\nname: vite\ndescription: Builds\n---\n${'Keep bundles small. '.repeat(100)}\n\n${block('npm run build:ssr')}\n`;
  const severitiesIn = (more) => {
    const root = repository({ ...FILES, 'CLAUDE.md': 'Be brief.\n', 'web/src/main.ts': '', ...more });
    commitAll(root);
    return check({ cwd: root }).findings.map(({ severity }) => severity);
  };

  test.each([
    ['', []],
    ['The entry is `web/src/main.ts`.\n', ['warning']],
  ])('and %j gives %j, in place and behind a linked folder', (more, severities) => {
    expect(severitiesIn({ [`.claude/${folder}/${name}`]: text + more })).toEqual(severities);
    expect(severitiesIn({ [`kit/${name}`]: text + more, [`.claude/${folder}`]: { symlink: '../kit' } })).toEqual(
      severities,
    );
  });
});

test('the CLI gives the place, the scripts that exist and the likeliest of them', () => {
  const folder = repository({ ...FILES, 'AGENTS.md': '# Acme\n\nRun `npm run test:units` first.\n' });
  expect(runJson(folder, ['check']).findings).toMatchObject([
    {
      rule: 'stale-command',
      severity: 'error',
      file: 'AGENTS.md',
      line: 3,
      column: 6,
      message: '`npm run test:units`: package.json has no script "test:units"',
      help: 'did you mean "test:unit"? it has test:unit and build',
    },
  ]);
});

describe('the folder that a command runs in', () => {
  test.each([
    ['a folder below the file', 'Run `npm run dev`.', 'AGENTS.md'],
    ['the root', 'Run `npm run build`.', 'web/AGENTS.md'],
    ['a sibling that the heading names', '## The api\n\nRun `npm run seed`.', 'web/AGENTS.md'],
    ['a sibling that the row names', '| a | b |\n|-|-|\n| `npm run seed` | `api/` |', 'web/AGENTS.md'],
    ['an example that the text speaks of', 'In each example, run `npm run demo`.', 'AGENTS.md'],
    ['the root, on the line after a one-line cd', block('cd web && npm run dev', 'npm run build'), 'AGENTS.md'],
    ['the root, after a subshell', block('(cd web && npm run dev) && npm run build'), 'AGENTS.md'],
    [
      'each cd of a list',
      block('cd web', 'npm run dev', 'cd api', 'npm run seed', 'cd ..', 'npm run build'),
      'AGENTS.md',
    ],
    ['a folder that is not ours', block('cd ~/other', 'npm run gone'), 'AGENTS.md'],
    ['the project that a template makes', 'Run `npm run gone`.', 'templates/app/AGENTS.md'],
  ])('may be %s', (_about, text, path) => {
    expect(staleLines(text, FILES, path)).toEqual([]);
  });

  test.each([
    ['cd on its line', block('cd web && npm run build'), 'AGENTS.md', 'error'],
    ['cd above it', block('cd api', 'npm run seed', 'npm run dev'), 'AGENTS.md', 'error'],
    ['a sibling that nothing names', 'Run `npm run seed`.', 'web/AGENTS.md', 'warning'],
    ['an example that nothing names', 'Run `npm run demo`.', 'AGENTS.md', 'warning'],
  ])('is held to with %s', (_about, text, path, severity) => {
    const reports = commandReports({ ...FILES, [path]: text });
    expect(reports).toMatchObject([{ severity, help: expect.stringContaining('it is defined in') }]);
  });
});

describe('the words around a command', () => {
  test.each([
    'Never run `npm run gone` or `npm run lost`.',
    'Use `npm run build` instead of `npm run gone`.',
    'There is no `npm run gone`.',
    '`npm run gone` was removed.',
    '**Do not run:**\n\n- `npm run gone`\n- `npm run lost`',
    'Run `npm run gone` if it exists.',
    'Add a script, such as `npm run gone`.',
    '~~`npm run gone`~~',
    '不要运行 `npm run gone`。',
    '`npm run gone` は使わない。',
    block('# Wrong', 'npm run gone'),
    block('cat <<EOF', 'npm run gone', 'EOF'),
    block('docker compose exec app npm run gone'),
    '```console\n$ npm run build\nnpm run gone\n```',
    '```yaml\nnpm run gone\n```',
    'You can npm run the scripts.',
  ])('excuse it in %j', (text) => {
    expect(staleLines(text, FILES)).toEqual([]);
  });

  test.each([
    'Do not commit without running `npm run gone`.',
    'Do not use `npm run build`; run `npm run gone`.',
    'If the page does not change, you need `npm run gone`.',
    'Use `npm run gone` (not `npm run build`).',
    '## Checks (no network)\n\n- `npm run gone`',
    '运行 `npm run gone` 构建。',
    'Before a release, npm run gone must pass.',
    block('# Build (no cache)', 'npm run gone'),
    "```\nDon't worry:\n\nthen\nnpm run gone\n```",
    '```console\n$ npm run gone <file>\n```',
  ])('leave it standing in %j', (text) => {
    expect(staleLines(text, FILES)).toEqual([expect.stringContaining('npm run gone')]);
  });
});

test("a skill's stale command is a warning, and a borrowed skill is not judged", () => {
  const skill = (more: string) => `---\nname: a\ndescription: b\n${more}---\nRun \`npm run gone\`.\n`;
  const reports = commandReports({
    ...FILES,
    'skills-lock.json': '{ "skills": { "installed": {} } }',
    '.agents/skills/ours/SKILL.md': skill(''),
    '.agents/skills/installed/SKILL.md': skill(''),
    '.agents/skills/licensed/SKILL.md': skill('license: MIT\n'),
  });
  expect(reports).toMatchObject([{ file: '.agents/skills/ours/SKILL.md', severity: 'warning' }]);
});

test('a skill may name the tools of other kinds of project', () => {
  const skill = '---\nname: a\ndescription: b\n---\nRun `make test`.\n';
  expect(commandReports({ ...FILES, '.agents/skills/ours/SKILL.md': skill })).toEqual([]);
});

test('a whole manifest that is gone is a warning, unless git ignores it', () => {
  const files = { ...FILES, 'AGENTS.md': 'Run `make test`, then `task add milk`.' };
  expect(commandReports(files)).toMatchObject([
    { severity: 'warning', message: expect.stringContaining('no Makefile') },
  ]);
  expect(commandReports({ ...files, '.gitignore': 'Makefile' })).toEqual([]);
});

test('past the limit of commands in a file, a hint says where checking ended', () => {
  const text = `${'- `npm run build`\n'.repeat(1000)}- \`npm run gone\``;
  expect(commandReports({ ...FILES, 'AGENTS.md': text })).toMatchObject([{ severity: 'hint', line: 1000 }]);
});

test('a manifest that does not parse gets a hint, and proves no command stale', () => {
  const reports = commandReports({ 'package.json': '{\n"scripts": {', 'AGENTS.md': 'Run `npm run gone`.' });
  expect(reports).toMatchObject([{ severity: 'hint', file: 'package.json', line: 2 }]);
});

describe('the package manager', () => {
  const PNPM = {
    ...FILES,
    'pnpm-lock.yaml': '',
    'web/package-lock.json': '',
    'api/package.json': '{ "name": "acme" }',
  };

  test.each([
    ['npm install', PNPM, 'warning'],
    ['yarn add left-pad', PNPM, 'warning'],
    ['npm run build', PNPM, 'hint'],
    ['npm ci', { 'package.json': manifest([], { packageManager: 'yarn@4.0.0' }), 'package-lock.json': '' }, 'warning'],
    ['poetry install', { 'pyproject.toml': '[project]\nname = "a"', 'uv.lock': '' }, 'warning'],
  ])('is wrong in `%s`', (command, files, severity) => {
    const reports = commandReports({ ...files, 'AGENTS.md': `Run \`${command}\`.` });
    expect(reports).toMatchObject([{ severity, message: expect.stringContaining('this project uses') }]);
  });

  test.each([
    'Run `npm install -g pnpm`.',
    'Our users run `npm install acme`.',
    'Run `cd web && npm ci`.',
    'In web, run `npm ci`.',
    'Run `pnpm install` or `npm install`.',
    'Never run `npm install`.',
    'Run `npm view acme`.',
  ])('is not wrong in %j', (text) => {
    expect(staleLines(text, PNPM)).toEqual([]);
  });

  test.each([
    ['npm run build', 'npm run build', {}, []],
    ['npm install', 'npm run build', {}, ['warning']],
    ['npm run build', 'npm publish', {}, ['hint']],
    ['npm run build', 'pnpm run build # not npm run build', {}, ['hint']],
    ['npm run build', 'npm run build', { 'web/package-lock.json': '' }, []],
    ['npm run build', 'cd web && npm run build', { 'web/package-lock.json': '' }, ['hint']],
    ['npm run build', 'npm test\n        working-directory: web', { 'web/package-lock.json': '' }, ['hint']],
  ])('in `%s`, where a workflow runs `%s` beside %j, gives %j', (command, step, more, severities) => {
    const workflow = `jobs:\n  a:\n    steps:\n      - run: ${step}\n  b:\n    uses: ./other.yml\n`;
    const files = { ...FILES, ...more, 'pnpm-lock.yaml': '', '.github/workflows/ci.yml': workflow };
    const reports = commandReports({ ...files, 'AGENTS.md': `Run \`${command}\`.` });
    expect(reports.map(({ severity }) => severity)).toEqual(severities);
  });
});
