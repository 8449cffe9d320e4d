import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { commitAll, git, repository, type Tree } from '../../support/tree.js';
import { block, reportsIn } from './support.js';

const FILES: Tree = {
  '.gitignore': 'public/assets/\nsettings.yml\n',
  'README.md': '',
  'config.yml.example': '',
  'docs/setup.md': '',
  'public/logo.svg': '',
  'scripts/build.sh': '',
  'src/index.ts': '',
  'src/app/[id]/page.tsx': '',
  'src/util/format.ts': '',
  'src/util/parse.ts': '',
  'tests/unit/test_format.py': '',
  'tools/lint.py': '',
  'packages/api/src/routes/users.ts': '',
  'packages/api/src/server.ts': '',
  'packages/web/src/main.ts': '',
  'core/src/main/java/com/acme/Main.java': '',
  'core/src/main/java/com/acme/Store.java': '',
};

/** The stale paths of a text as it spells them, each after its line. */
function staleIn(text: string, file = 'AGENTS.md', more: Tree = {}) {
  const reports = reportsIn(repository({ ...FILES, ...more, [file]: text }));
  const lines = text.split('\n');
  return reports
    .map(({ line, column }) => `${line} ${/^[^\s`)]+/.exec(lines[line - 1]?.slice(column - 1) ?? '')}`)
    .sort();
}

describe('reports', () => {
  test.each([
    ['a code span', 'The parser lives in `src/gone.ts`.', ['1 src/gone.ts']],
    ['a path whose first folder is gone too', 'See `lib/missing.ts`.', ['1 lib/missing.ts']],
    ['a folder', 'Handlers are in `src/handlers/` and `src/jobs`.', ['1 src/handlers/', '1 src/jobs']],
    ['prose', 'Edit src/gone.ts first.', ['1 src/gone.ts']],
    ['a link', 'Read [the guide](docs/guide.md#top).', ['1 docs/guide.md#top']],
    ['a link to a file that is elsewhere', 'Read [this](setup.md).', ['1 setup.md']],
    ['a table', '| Part | Tests |\n|---|---|\n| `src/` | `tests/e2e/` |', ['3 tests/e2e/']],
    [
      'a pattern',
      'Jobs: `src/util/*Job.ts`, `src/**/*.vue`, `src/**/*.tsx`.',
      ['1 src/**/*.vue', '1 src/util/*Job.ts'],
    ],
    [
      'a script',
      block('sh', './scripts/build.sh', './scripts/ship.sh', 'python sync.py'),
      ['3 ./scripts/ship.sh', '4 sync.py'],
    ],
    ['a script after cd', block('sh', 'cd packages/api', 'node src/server.ts', 'node src/seed.ts'), ['4 src/seed.ts']],
    ['a cd, and nothing after it', block('sh', 'cd frontend', 'node src/seed.ts'), ['2 frontend']],
    [
      'a folder that a tool is sent to',
      '`make -C deploy`, `go test ./src/store/...`',
      ['1 ./src/store/...', '1 deploy'],
    ],
    ['a name in an inventory', '## `src/util/`\n\n- `format.ts`: dates\n- `money.ts`: cents', ['4 money.ts']],
    ['one that only another package has', '## `packages/api/`\n\nStart at `src/main.ts`.', ['3 src/main.ts']],
    ['other letter case', 'See `docs/Setup.md`.', ['1 docs/Setup.md']],
    ['backslashes', 'See `src\\util\\format.ts` and `src\\util\\gone.ts`.', ['1 src\\util\\gone.ts']],
    ['a real folder in brackets', 'See `src/app/[id]/layout.tsx`.', ['1 src/app/[id]/layout.tsx']],
    ['after a clause about something else', 'When you create a route, update `src/routes.ts`.', ['1 src/routes.ts']],
    ['what must not be edited', 'Never edit `src/schema.ts` by hand.', ['1 src/schema.ts']],
    ['what makes something', '- `src/report.ts` - generates the report', ['1 src/report.ts']],
    ['Chinese', '调度逻辑位于 `src/scheduler.ts`。', ['1 src/scheduler.ts']],
    ['Japanese', '作成する前に、`docs/rules.md` を読む。', ['1 docs/rules.md']],
    ['Russian', 'Парсер находится в `src/парсер.ts`.', ['1 src/парсер.ts']],
  ])('%s', (_, text, expected) => {
    expect(staleIn(text)).toEqual(expected);
  });

  test('a broken link as an error, and other paths as warnings', () => {
    const reports = reportsIn(repository({ ...FILES, 'AGENTS.md': '[a](docs/a.md)\n\nSee `src/util/formats.ts`.' }));
    expect(reports).toMatchObject([
      { severity: 'error', message: 'the link to docs/a.md leads to no file', agents: ['codex'] },
      { severity: 'warning', line: 3, column: 6, help: expect.stringContaining('src/util/format.ts') },
    ]);
  });
});

describe('stays silent on', () => {
  test.each([
    ['a folder named nearby', '## `packages/api/`\n\nStart at `src/server.ts`.'],
    ['shortened names', '`users.ts`, `routes/users.ts`, `api/users.ts`, `core/Main.java`, `core/.../Main.java`'],
    [
      'modules and symbols',
      '`src/util/format`, `util/parse`, `src/util.Format`, `tools/lint.main`, `src/util/DateParser`',
    ],
    [
      'what is no path',
      'and/or, src/tests, Next.js, `Auth.js`, `origin/main`, `net/http`, `tools/list`, `go.uber.org/mock/`',
    ],
    ['routes', '`/v1/users`, `/docs/intro`, `GET /public/a.json`, `/app/main.js`, [a](/docs/intro)'],
    [
      'placeholders',
      '`src/<name>.ts`, `src/{id}/a.ts`, `src/my-widget.ts`, `tests/test_file.py`, `path/to/a.ts`, `*.spec.ts`',
    ],
    ['ignored files', '`public/assets/app.js`, `public/assets/`, and see `docs/settings.yml`'],
    [
      'what builds and people make',
      '`dist/index.js`, `src/generated/a.ts`, `src/.env`, `docs/a.local.md`, `.claude/settings.json`',
    ],
    ['what lies outside', '`../other/src/a.ts`, [a](../../issues). In `~/.acme/`, see `profiles/main.json`.'],
    ['another repository', 'Pages are in `content/index.md` of that repo.'],
    ['examples', 'Name it by its job, e.g. `src/invoice.ts`, `src/order.ts`.\n\n## Example\n\n- `src/cart.ts`'],
    ['files to make', 'Create `src/cart.ts`.\n\nThen fill `src/cart.ts`. Read `docs/plan.md` if it exists.'],
    ['what is gone', '`src/legacy.ts` was removed. Use `src/util/`, not `src/helpers/`. There is no `src/lib/`.'],
    [
      'the same in other languages',
      '例如 `src/a1.ts`。\n\n`src/b1.ts` を作成する。\n\n`src/c1.ts` wurde entfernt.\n\nCrear `src/d1.ts`.',
    ],
    [
      'what commands write',
      block('sh', 'mkdir src/jobs', 'cd src/jobs', 'tsc --outFile src/a.js > docs/b.txt', 'git switch docs/c'),
    ],
    ['a clone', block('sh', 'git clone "$URL"', 'cd acme')],
    ['any one test', block('sh', '# Run a single test', 'pytest tests/unit/test_cart.py')],
    ['a missing import', 'Read @docs/gone.md and #[[file:docs/gone.md]].'],
  ])('%s', (_, text) => {
    expect(staleIn(text)).toEqual([]);
  });
});

describe('tree diagrams', () => {
  test('each entry under a missing folder needs an edit too', () => {
    const tree = [
      'acme/',
      '├── src/',
      '│   ├── jobs/   # cron',
      '│   │   └── mail.ts',
      '│   ├── ...',
      '│   └── index.ts',
      '├── dist/',
      '└── README.md',
    ];
    expect(staleIn(block('', ...tree))).toEqual(['4 jobs/', '5 mail.ts']);
  });

  test.each([
    ['indented', ['src/', '  util/', '    format.ts', '    index.ts'], ['5 index.ts']],
    ['ASCII', ['.', '|-- src/', '|   `-- main.ts', '`-- docs/'], ['4 main.ts']],
    ['rooted in a package', ['src/', '├── routes/', '├── server.ts', '└── jobs.ts'], ['5 jobs.ts']],
    ['with levels left out', ['core/', '├── Main.java', '└── Store.java'], []],
    ['of a folder outside', ['~/.acme/', '├── src/', '└── state.json'], []],
    ['of another project', ['my-plugin/', '├── src/', '│   └── plugin.ts', '└── README.md'], []],
    ['of something else', ['Request', '├── Router', '└── Handler'], []],
  ])('%s', (_, tree, expected) => {
    expect(staleIn(block('text', ...tree))).toEqual(expected);
  });
});

describe('where the file stands', () => {
  test("a package's file names paths from its folder and the root, not from other packages", () => {
    const text = '`src/server.ts`, `docs/setup.md`, `../web/src/main.ts`\n\n`src/main.ts`';
    expect(staleIn(text, 'packages/api/AGENTS.md')).toEqual(['3 src/main.ts']);
  });

  test('a skill answers only for its own files and for deep paths', () => {
    const text = 'See `docs/adr.md`, `lib/a.ts`, `references/a.md`, `references/b.md`, `src/util/gone.ts`.';
    const more = { '.agents/skills/a/references/a.md': '' };
    expect(staleIn(text, '.agents/skills/a/SKILL.md', more)).toEqual(['1 references/b.md', '1 src/util/gone.ts']);
  });

  test('a template describes another project', () => {
    expect(staleIn('See `src/gone.ts`.', 'templates/app/AGENTS.md')).toEqual([]);
  });
});

describe('what counts as there', () => {
  const linesIn = (folder: string) => reportsIn(folder).map(({ line }) => line);

  test('not a tracked file or folder that is deleted from the disk', () => {
    const folder = repository({
      ...FILES,
      'AGENTS.md': '- `src/index.ts`\n- `src/util/`\n- `src/util/*.ts`\n- `src/`',
    });
    commitAll(folder);
    rmSync(join(folder, 'src/index.ts'));
    rmSync(join(folder, 'src/util'), { recursive: true });
    expect(linesIn(folder)).toEqual([1, 2, 3]);
  });

  test('a file outside a sparse checkout, and anything in a submodule', () => {
    const folder = repository({ ...FILES, 'AGENTS.md': '`docs/setup.md`, `libs/shared/a.c`,\n`src/gone.ts`' });
    const commit = commitAll(folder);
    git(folder, 'update-index', '--add', '--cacheinfo', '160000', commit, 'libs/shared');
    git(folder, 'sparse-checkout', 'set', 'src');
    expect(linesIn(folder)).toEqual([2]);
  });

  test('either Unicode form, and a path through a link', () => {
    const files = { 'src/cafe\u0301/menu.ts': '', lib: { symlink: 'src' } };
    const text = '`src/caf\u00e9/menu.ts` `lib/index.ts`\n`lib/gone.ts`';
    expect(linesIn(repository({ ...FILES, ...files, 'AGENTS.md': text }))).toEqual([2]);
  });
});
