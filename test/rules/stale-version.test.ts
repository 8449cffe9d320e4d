import { describe, expect, test } from 'vitest';
import { change, commitOf, history, reportsOfRule } from '../references/support.js';
import { repository, type Tree } from '../support/tree.js';

const reportsIn = (folder: string) => reportsOfRule('stale-version', folder);
const node = (fields: object) => ({ 'package.json': JSON.stringify(fields, null, 2) });
const fixesFor = (text: string, files: Tree) =>
  reportsIn(repository({ ...files, 'AGENTS.md': text })).map(({ fixes }) => fixes?.[0]?.edits[0]?.text);

test.each<[string, Tree, string]>([
  ['Needs Node 20 or later.', node({ engines: { node: '>=22' } }), '22'],
  ['Needs Node.js 22+.', { '.nvmrc': 'v20.11.0\n' }, '20'],
  ['- **Node.js**: v18', { '.tool-versions': 'nodejs 22.1.0\n' }, '22'],
  ['| Tool | Version |\n|---|---|\n| pnpm | 8.x |', node({ packageManager: 'pnpm@10.2.0' }), '10'],
  ['Built with Next.js 15 and Tailwind CSS v4.', node({ dependencies: { next: '16.0.3', tailwindcss: '^4.1' } }), '16'],
  ['Requires Python `>=3.9`.', { 'pyproject.toml': '[project]\nrequires-python = ">=3.11"' }, '3.11'],
  ['A Django 4.2 project.', { 'pyproject.toml': '[project]\ndependencies = ["Django>=5.1,<6"]' }, '5.1'],
  ['This needs Go 1.21+.', { 'go.mod': 'module a\n\ngo 1.25.0\n' }, '1.25'],
  ['MSRV: 1.70', { 'Cargo.toml': '[package]\nrust-version = "1.85"' }, '1.85'],
  ['Laravel 10 on PHP 8.3.', { 'composer.json': '{"require":{"php":"^8.2","laravel/framework":"^12.0"}}' }, '12'],
  ['A Rails 7 app.', { Gemfile: 'gem "rails", "~> 8.0.1"\n' }, '8'],
  ['Written in Java 17.', { 'build.gradle.kts': 'languageVersion = JavaLanguageVersion.of(21)' }, '21'],
  ['Requires JDK 11+.', { 'pom.xml': '<java.version>17</java.version>' }, '17'],
  ['Targets .NET 8.', { 'a/A.csproj': '<TargetFramework>net9.0</TargetFramework>' }, '9'],
  ['Supports macOS 13.0+.', { 'Package.swift': 'platforms: [.macOS(.v14)]' }, '14.0'],
])('%j contradicts %j', (text, files, version) => {
  expect(fixesFor(text, files)).toEqual([version]);
});

test.each<[string, Tree]>([
  ['Needs Node 20 or later.', { '.nvmrc': '24\n', ...node({ engines: { node: '>=20.11' } }) }],
  ['Needs Node 20.', { '.nvmrc': '24\n', '.github/workflows/a.yml': 'node-version: [20, 24]' }],
  [
    'Supports Python 3.10-3.13.',
    { 'pyproject.toml': '[project]\nrequires-python = ">=3.10"', '.python-version': '3.13' },
  ],
  [
    'Built with React 18.',
    { ...node({ dependencies: { react: '^19' } }), 'docs/package.json': '{"dependencies":{"react":"18.3.1"}}' },
  ],
  [
    'Refs are props since React 18. Do not use React 17. We migrated from React 16.',
    node({ dependencies: { react: '^19' } }),
  ],
  ['- sql.js: ~2-5x slower', node({ dependencies: { 'sql.js': '^1.13' } })],
  ['Prefer Go 1.22+ range syntax.', { 'go.mod': 'go 1.25\n' }],
  ['Do the next 3 steps. Vitest 340 tests pass.', node({ dependencies: { next: '16', vitest: '4' } })],
  ['Laravel 12, with the Laravel 10 layout.', { 'composer.json': '{"require":{"laravel/framework":"^12.0"}}' }],
  ['Built with React 18.', { 'examples/a/package.json': '{"dependencies":{"react":"19"}}' }],
])('%j agrees with %j', (text, files) => {
  expect(fixesFor(text, files)).toEqual([]);
});

describe('history', () => {
  const react = (version: string) => node({ dependencies: { react: version } });

  test('names the commit that ended the agreement, in any wording', () => {
    const start = { ...react('^18.1'), 'AGENTS.md': 'You might enjoy React 18.' };
    const folder = history(start, react('^18.2'), react('^19.0'), react('^19.1'), react('^19.2'));
    expect(reportsIn(folder)).toMatchObject([
      {
        message: 'this says React 18, but package.json has ^19.2',
        help: expect.stringContaining(commitOf(folder, 2)),
        fixes: [{ isCertain: false }],
      },
    ]);
    expect(reportsIn(change(history(start), react('^19')))[0]?.help).toContain('uncommitted');
  });

  const tests = (name: string) => node({ devDependencies: { [name]: '1' } });
  test.each([
    ['Tests use Jest.', {}, 1],
    ['## Stack\n\n- `jest`', {}, 1],
    ['We use Vitest instead of Jest.', {}, 0],
    ['Tests use Mocha.', {}, 0],
    ['Tests use Jest.', { 'a.js': "import { run } from 'jest';" }, 0],
  ])('finds a removed dependency in %j beside %j', (text, more, count) => {
    const folder = history({ ...tests('jest'), 'AGENTS.md': text }, { ...tests('vitest'), ...more });
    const help = expect.stringContaining(`removed from package.json ${commitOf(folder)}`);
    expect(reportsIn(folder)).toMatchObject(Array(count).fill({ help }));
  });
});
