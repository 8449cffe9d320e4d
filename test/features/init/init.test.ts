import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Draft } from '../../../src/edit/draft.js';
import { outsetOf, planInit } from '../../../src/features/init/plan.js';
import type { Answers } from '../../../src/features/init/sections.js';
import { openRepository } from '../../../src/workspace/open.js';
import { runCli, runJson } from '../../support/cli.js';
import { GITHUB_TOKEN } from '../../support/keys.js';
import { commitAll, repository, type Tree, writeTree } from '../../support/tree.js';

const manifest = (names: string[], more = {}) =>
  JSON.stringify({ scripts: Object.fromEntries(names.map((name) => [name, 'node x.js'])), ...more });

function plan(draft: Draft, answers: Answers = {}) {
  const result = planInit(draft, outsetOf(draft), { answers });
  return { ...result, text: draft.readText('AGENTS.md') ?? '' };
}

const init = (tree: Tree, answers?: Answers) => plan(new Draft(openRepository(repository(tree))), answers);

describe('the commands', () => {
  test.each<[string, Tree, string[]]>([
    [
      'pnpm',
      { 'package.json': manifest(['test', 'lint', 'odd']), 'pnpm-lock.yaml': '' },
      ['pnpm install', 'pnpm test', 'pnpm run lint'],
    ],
    ['bun', { 'package.json': manifest(['test']), 'bun.lock': '' }, ['bun install', 'bun run test']],
    [
      'the manager that CI calls, of two',
      {
        'package.json': manifest(['test']),
        'yarn.lock': '',
        'package-lock.json': '',
        '.github/workflows/ci.yml': 'run: npm ci',
      },
      ['npm install', 'npm test'],
    ],
    ["npm init's stub", { 'package.json': '{"scripts":{"test":"echo \\"Error: no test specified\\" && exit 1"}}' }, []],
    ['a declared runner', { 'package.json': '{"devDependencies":{"vitest":"4"}}' }, ['npm install', 'npx vitest run']],
    ['a broken manifest', { 'package.json': '{"scripts":{"test":' }, []],
    [
      'uv',
      {
        'uv.lock': '',
        'pyproject.toml':
          '[project.optional-dependencies]\nt = ["pytest>=8"]\n[dependency-groups]\ndev = ["mypy"]\nl = ["flake8"]',
      },
      ['uv sync', 'uv run --extra t pytest', 'uv run --group l flake8', 'uv run mypy .'],
    ],
    [
      'uv with a tool that is only configured',
      { 'uv.lock': '', 'pyproject.toml': '[tool.ruff]' },
      ['uv sync', 'uv run --with ruff ruff check .'],
    ],
    [
      'poetry',
      { 'pyproject.toml': '[tool.poetry.group.dev.dependencies]\npytest = "8"' },
      ['poetry install', 'poetry run pytest'],
    ],
    ['pip', { 'requirements.txt': 'flask\npytest==8\n' }, ['pip install -r requirements.txt', 'pytest']],
    [
      'Go under make',
      { 'go.mod': 'module a', Makefile: '.PHONY: lint\ntest:\ninstall:\n' },
      ['go build ./...', 'make test', 'go vet ./...'],
    ],
    ['just', { justfile: "build target:\ntest filter='':\nlint *args:\n" }, ['just test', 'just lint']],
    [
      'a Cargo workspace',
      { 'Cargo.toml': '[workspace]', 'a/Cargo.toml': '[package]\nname = "a"' },
      ['cargo build', 'cargo test', 'cargo clippy', 'cargo fmt --all'],
    ],
    ['Maven', { 'pom.xml': '', 'a/pom.xml': '' }, ['mvn package', 'mvn test']],
    ['Gradle', { 'build.gradle.kts': '', gradlew: '' }, ['./gradlew build', './gradlew test']],
    [
      'projects in folders',
      { 'web/package.json': manifest(['test', 'dev']), 'examples/a/package.json': manifest(['test']) },
      ['web: npm install', 'web: npm test'],
    ],
    [
      'a workspace that lists its own root',
      { 'package.json': manifest(['test'], { workspaces: ['**'] }) },
      ['npm install', 'npm test'],
    ],
    [
      'a workspace whose root runs the tests',
      { 'package.json': manifest(['test'], { workspaces: ['a'] }), 'a/package.json': manifest(['test']) },
      ['npm install', 'npm test'],
    ],
  ])('of %s', (_about, tree, expected) => {
    const { commands, findings, text } = init(tree);
    expect(
      commands
        .filter(({ job }) => job !== 'One test')
        .map(({ folder, line }) => (folder ? `${folder}: ${line}` : line)),
    ).toEqual(expected);
    for (const { line } of commands) expect(text).toContain(`\`${line}\``);
    expect(findings).toEqual([]);
  });

  const MAKE = { 'go.mod': 'module a\n\ngo 1.24\n', Makefile: 'build:\napp:\ntest:\ntest-slow:\nlint:\n' };
  const workflow = (steps: string, on = 'pull_request') =>
    `on: ${on}\njobs:\n  a:\n    steps:\n${steps.replace(/^/gm, '      - run: ')}\n`;
  const linesOf = (tree: Tree) => init(tree).commands.map(({ job, line }) => `${job}: ${line}`);

  test("of the guide come before CI's and the manifests', unless they no longer exist", () => {
    const guide =
      '# Contributing\n\nBuild the application:\n\n```sh\nmake app\n```\n\nThen `make test-slow` and `make fmt`. Never run `go vet ./...`.\n';
    const ci = workflow('go test -v -race -tags sqlite ./...\nmake lint MODE=$MODE\nmake build');
    expect(linesOf({ ...MAKE, 'CONTRIBUTING.md': guide, '.github/workflows/ci.yml': ci })).toEqual([
      'Build: make app',
      'Test: go test -race -tags sqlite ./...',
      'One test: go test -tags sqlite ./<package> -run <TestName>',
      'Lint: make lint',
    ]);
  });

  test('of a release or a scheduled job are passed over, and the guide shows how to run one test', () => {
    const tree = {
      'pyproject.toml': '[dependency-groups]\ndev = ["pytest"]',
      'uv.lock': '',
      '.github/CONTRIBUTING.md': '```\nuv run pytest tests/test_a.py::test_one\n```\n',
      '.github/workflows/release.yml': workflow('uv run pytest --release'),
      '.github/workflows/weekly.yml': workflow('uv run pytest --slow', 'schedule'),
    };
    expect(linesOf(tree)).toEqual([
      'Set up: uv sync',
      'Test: uv run pytest',
      'One test: uv run pytest tests/test_a.py::test_one',
    ]);
  });

  test('of a large monorepo stay few', () => {
    const { commands, text } = init(
      Object.fromEntries(Array.from({ length: 30 }, (_, i) => [`p${i}/go.mod`, 'module a'])),
    );
    expect(new Set(commands.map(({ folder }) => folder)).size).toBe(5);
    expect(text).toContain('The smaller projects');
  });
});

test.each<[string, Tree, string | undefined]>([
  ['a description', { 'package.json': '{"description":"Bills for @acme/shop."}' }, 'Bills for `@acme/shop`.'],
  [
    'a README',
    { 'README.md': '# A\n\n[![ci](a.svg)](b)\n\nA fast **billing** API. It is good.\n' },
    'A fast billing API.',
  ],
  ["a generator's filler", { 'pyproject.toml': '[project]\ndescription = "Add your description here"' }, undefined],
  ['a description with a secret', { 'package.json': `{"description":"Log in with ${GITHUB_TOKEN}"}` }, undefined],
])('the purpose from %s', (_about, tree, purpose) => {
  expect(init(tree).text.split('\n')[2]).toBe(purpose ?? undefined);
});

test('it names the generated files, vendored code and dangerous scripts that are there', () => {
  const { text, findings } = init({
    'package.json': manifest(['deploy', 'db:migrate']),
    '.gitattributes': 'api/client.ts linguist-generated\ngone/** linguist-generated\n',
    'api/client.ts': '',
    'api/a.pb.go': '',
    'third_party/zlib/a.c': '',
  });
  expect(text).toContain('Never edit `api/client.ts` and `**/*.pb.go` by hand');
  expect(text).toContain('the vendored code in `third_party/`');
  expect(text).toContain('Ask before you run `npm run deploy` and `npm run db:migrate`.');
  expect(findings).toEqual([]);
});

test('it writes no stock rule, and only the conventions that history or a config proves', () => {
  const folder = repository({ '.nvmrc': 'v22.1.0\n', 'CONTRIBUTING.md': '# Be kind\n', 'db/migrations/0.sql': '' });
  const textNow = () => plan(new Draft(openRepository(folder))).text;
  expect(textNow().match(/^[^#\n].*/gm)).toEqual([
    '- Node 22.1.0 (`.nvmrc`)',
    'Read [CONTRIBUTING.md](CONTRIBUTING.md) before you open a pull request.',
  ]);
  for (let i = 1; i <= 20; i++)
    commitAll(writeTree(folder, { [`db/migrations/${i}.sql`]: '' }), `feat(db): add table ${i}`);
  expect(textNow()).toContain('Conventional Commits: `type(scope): summary`');
  expect(textNow()).toContain('Never edit a merged migration in `db/migrations/`');
});

test('it remembers --agent', () => {
  const folder = repository({ 'package.json': manifest(['test']) });
  runJson(folder, ['init', '--write', '--agent', 'claude,codex']);
  expect(runJson(folder, ['check']).agents).toEqual(['codex', 'claude']);
});

test('answers become sections, and a secret among them is refused', () => {
  const { text, unanswered } = init({}, { scope: '# Not a shop.', pitfalls: ['Slow\ntests.', 'Needs Docker.'] });
  expect(text).toContain('## What this is not\n\n\\# Not a shop.\n');
  expect(text).toContain('## Known pitfalls\n\n- Slow tests.\n- Needs Docker.\n');
  expect(unanswered).toEqual(['purpose', 'data', 'dependencies']);
  expect(() => init({}, { data: GITHUB_TOKEN })).toThrow('holds a secret');
});

test('a new file reaches the agents that read other names, and their own text stays', () => {
  const draft = new Draft(
    openRepository(repository({ 'CLAUDE.md': 'Be brief.\n', 'GEMINI.md': 'Be bold.\n', '.nvmrc': '22\n' })),
  );
  expect(plan(draft)).toMatchObject({ bridged: ['claude', 'gemini'], findings: [] });
  expect(draft.readText('CLAUDE.md')).toContain('Be brief.');
  expect(draft.readText('GEMINI.md')).toContain('Be bold.');
});

describe('an existing file', () => {
  test('gains only the sections that it lacks', () => {
    const existing = '# Acme\n\nOur shop.\n\n## 常用命令\n\nNone.\n\n**Guardrails**\n\n- Be kind.\n';
    const more = { 'CONTRIBUTING.md': '', '.nvmrc': '22\n', 'package.json': manifest(['test', 'deploy']) };
    expect(init({ 'AGENTS.md': existing, ...more }).added).toEqual(['versions', 'sources']);
    expect(() => init({ 'AGENTS.md': existing }, { purpose: 'A shop.' })).toThrow('already covers "Purpose"');
  });

  test('keeps every character and its line ends, and a second run changes nothing', () => {
    const base = openRepository(
      repository({ 'package.json': manifest(['test'], { description: 'The billing service.' }) }),
    );
    const line = fc.constantFrom(
      '# Acme',
      '## Commands',
      '## Notes',
      '',
      '- one',
      '> two',
      '    three',
      '| a | b |',
      'é 日本語',
    );
    const texts = fc.tuple(fc.array(line), fc.constantFrom('\n', '\r\n'));
    fc.assert(
      fc.property(texts, ([lines, lineEnd]) => {
        const existing = ['# Title', '', ...lines].join(lineEnd);
        const draft = new Draft(base);
        draft.writeText('AGENTS.md', existing);
        const { text } = plan(draft);
        expect(text.slice(0, existing.length)).toBe(existing);
        expect(text.replaceAll(lineEnd, '')).not.toMatch(/[\r\n]/);
        expect(plan(draft)).toMatchObject({ text, added: [] });
      }),
      { numRuns: 30 },
    );
  });

  test.each<[Tree, string]>([
    [{ 'AGENTS.md': '# A\n\n```sh\nls\n' }, 'ends inside a code block'],
    [{ 'agents.md': '# A\n' }, 'rename agents.md'],
    [{ 'AGENTS.md': Buffer.from([1, 0, 0, 0, 2, 0, 0]) }, 'not a text file'],
  ])('is left alone when it cannot be added to (%#)', (tree, message) => {
    expect(() => init({ ...tree, '.nvmrc': '22\n' })).toThrow(message);
  });
});

test('the CLI previews, writes a file that passes a strict check, and then has nothing to add', () => {
  const folder = repository({ 'package.json': manifest(['test', 'build']), 'README.md': '# A\n' });
  expect(runCli(folder, ['init']).stdout).toContain('+- Test: `npm test`');
  expect(() => readFileSync(join(folder, 'AGENTS.md'))).toThrow();
  expect(runJson(folder, ['init', '--write', '--pitfall', 'Needs Docker.'])).toMatchObject({ written: true });
  expect(readFileSync(join(folder, 'AGENTS.md'), 'utf8')).toContain('- Needs Docker.');
  expect(runCli(folder, ['check', '--strict']).status).toBe(0);
  expect(runJson(folder, ['init', '--write'])).toMatchObject({ written: false, edits: [] });
});
