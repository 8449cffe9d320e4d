import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Draft } from '../../../src/edit/draft.js';
import { applyMoves } from '../../../src/features/split/apply.js';
import { proposeSplit } from '../../../src/features/split/plan.js';
import { openSource } from '../../../src/features/split/source.js';
import { openRepository } from '../../../src/workspace/open.js';
import { runCli, runJson } from '../../support/cli.js';
import { snapshot } from '../../support/snapshot.js';
import { repository } from '../../support/tree.js';

const FILES = {
  'package.json': '{ "scripts": { "test": "vitest" } }',
  'docs/design.md': 'Design.\n',
  'packages/api/package.json': '{ "name": "@shop/api", "scripts": { "migrate": "node migrate.js" } }',
  'packages/api/src/routes/orders.ts': '',
  'packages/api/src/server.ts': '',
  'packages/api/migrations/001.sql': '',
  'packages/web/package.json': '{ "name": "@shop/web" }',
  'packages/web/src/App.tsx': '',
  'packages/web/src/log.ts': '',
  'tools/report.py': '',
};
const API =
  '## API\n\n- Add routes beside `packages/api/src/routes/orders.ts`.\n- Read [the design](docs/design.md) first.\n- Start `packages/api/src/server.ts` last.\n';
const RELEASE =
  '## How to release\n\n1. Bump the version.\n2. Update the changelog.\n3. Tag the commit.\n4. Push the tag.\n5. Publish the notes.\n';
const PYTHON = '## Python style\n\n- Use type hints.\n- Prefer pathlib.\n';
const TOP = '# Shop\n\nKeep functions small.\n\n';

function split(text: string, team = ['codex'], files = {}) {
  const draft = new Draft(openRepository(repository({ ...FILES, ...files, 'AGENTS.md': text })));
  const source = openSource(draft, team);
  const { moves, kept } = proposeSplit(draft.workspace, source);
  applyMoves(draft, team, [{ source, moves }]);
  return { draft, kept, places: moves.map(({ to }) => to.folder ?? `${to.kind}:${to.name}`) };
}

describe('what moves', () => {
  test.for([
    ['a section named after a package', API, 'packages/api'],
    ['a section with the path in its heading', '## Storefront (`packages/web/`)\n\nUse hooks.\n', 'packages/web'],
    [
      'a list item that says where it applies',
      '## Rules\n\n- Be brief.\n- In `packages/web`, use named exports.\n',
      'packages/web',
    ],
    [
      'paths written from a package',
      '## Backend\n\nKeep `src/server.ts` and `src/routes/orders.ts` thin. Run `npm run migrate`.\n',
      'packages/api',
    ],
    [
      'an item about a language',
      '## Rules\n\n- Be brief.\n- In TypeScript files, use named exports.\n',
      'rule:ts-files',
    ],
    [
      'a part of the product under another name',
      '## Frontend\n\nKeep `packages/web/src/App.tsx` thin.\n',
      'packages/web',
    ],
    ...[
      ['All code in `tools/` is formatted with black.', 'tools'],
      ['Migrations in `packages/api/migrations/` must be reversible.', 'packages/api/migrations'],
      ['`packages/api/src/server.ts` must not import the database.', 'packages/api'],
      ['**packages/web**: no default exports.', 'packages/web'],
      ['Every `*.sql` file starts with a comment.', 'rule:sql-files'],
      ['Components (`**/*.tsx`) must be pure.', 'rule:tsx-files'],
      ['Files matching `**/*.py` use type hints.', 'rule:py-files'],
      ['Python files use four spaces.', 'rule:py-files'],
    ].map(([item, place]) => [item, `## Rules\n\n- Be brief.\n- ${item}\n`, place]),
    ['a list with its lead-in', '## Rules\n\nBe brief.\n\nIn `tools/`:\n\n- Use Decimal.\n- Log it.\n', 'tools'],
    ['an item with its own list', '## Rules\n\n- For `packages/api`:\n  - Return JSON.\n- Be kind.\n', 'packages/api'],
    [
      'a section that names its files',
      '## Views\n\nThese rules apply to `**/*.tsx`:\n\n- Be pure.\n',
      'rule:tsx-files',
    ],
    ['a procedure', RELEASE, 'skill:release'],
  ])('%s', ([, text, place]) => {
    expect(split(TOP + text, ['cursor']).places).toEqual([place]);
  });
});

describe('what stays', () => {
  test.for([
    ['a tour of the repository', '## Layout\n\n- `packages/api/` is the server.\n- `packages/web/` is the shop.\n'],
    ['a rule for all that names one file', '## Logging\n\n- Use `packages/web/src/log.ts` for all logging.\n'],
    ...[
      '`packages/web/src/log.ts` must be used for all logging.',
      'All reports live in `tools/` and run nightly.',
      'New packages in `packages/` need a README.',
      '`packages/web` uses React.',
      '`package.json` must list every dependency.',
      'Files in `tools/` must not be edited.',
    ].map((item) => [item, `## Rules\n\n- Be brief.\n- ${item}\n`]),
    ['the commands of a folder', '## Commands\n\nIn `packages/api/`:\n\n- Migrate: `npm run migrate`\n'],
    ['a warning to keep out', '## Rules\n\n- In `packages/api/migrations/`, never edit old files.\n'],
    ['an item whose lead-in gives its meaning', 'These are wrong:\n\n- In `packages/web`, use default exports.\n'],
    [
      'a section about two packages',
      '## Checkout\n\nChange `packages/api/src/server.ts` and `packages/web/src/App.tsx` together.\n',
    ],
    [
      'how to test',
      '## Testing\n\nSee `packages/api/src/server.ts`, `packages/api/src/routes/orders.ts` and `packages/api/migrations/001.sql`.\n',
    ],
  ])('%s', ([, text]) => {
    expect(split(TOP + text).places).toEqual([]);
  });

  test('a rule about a kind of file, when an agent has no scoped rules', () => {
    const { places, kept } = split(TOP + PYTHON, ['codex', 'claude']);
    expect([places, kept.map(({ title }) => title)]).toEqual([[], ['Python style']]);
  });
});

test('moved text is verbatim but for its paths, and the root gets an index', () => {
  const { draft } = split(TOP + API);
  expect(draft.readText('packages/api/AGENTS.md')).toBe(
    '## API\n\n- Add routes beside `src/routes/orders.ts`.\n- Read [the design](../../docs/design.md) first.\n- Start `src/server.ts` last.\n',
  );
  expect(draft.readText('AGENTS.md')).toMatch(
    /^# Shop\n\nKeep functions small\.\n\n## Where .*`packages\/api\/AGENTS\.md`: API\n$/s,
  );
});

test('two passages about one kind of file share a rule, which ends in one line end', () => {
  const { draft } = split(
    `${TOP}## Rules\n\n- Be brief.\n- In Python files, use tabs.\n\n${PYTHON}\n## Git\n\nRebase.\n`,
    ['cursor'],
  );
  const rules = draft.edits.map(({ path }) => path).filter((path) => path.startsWith('.cursor/'));
  expect(rules).toHaveLength(1);
  expect(draft.readText(rules[0])).toMatch(/use tabs.*pathlib\.\n$/s);
});

test('the preview calls a rebased line no loss, and says that CLAUDE.md moves', () => {
  const { stdout } = runCli(repository({ ...FILES, 'CLAUDE.md': `${TOP}${API}\n${RELEASE}` }), ['split']);
  expect(stdout).toMatch(/^The text of CLAUDE.md first moves/m);
  expect(stdout).toContain('gets 3 lines with paths rewritten');
  expect(stdout).toMatch(/gains \d lines of \S+SKILL.md on request/);
  expect(stdout).not.toContain('loses');
});

test('imports, anchors and link definitions still lead where they led', () => {
  const section = '## Web (`packages/web/`)\n\nSee [design][d] and [the top](#shop).\n\n@docs/design.md\n';
  const { draft } = split(`${TOP}[d]: docs/design.md\n\nThen [web](#web-packagesweb).\n\n${section}`);
  const moved = draft.readText('packages/web/AGENTS.md');
  for (const part of ['[d]: ../../docs/design.md', '(../../AGENTS.md#shop)', '@../../docs/design.md'])
    expect(moved).toContain(part);
  expect(draft.readText('AGENTS.md')).toContain(
    '[d]: docs/design.md\n\nThen [web](packages/web/AGENTS.md#web-packagesweb).',
  );
});

test('an item takes its heading along, and is added to a file that exists', () => {
  const files = { 'packages/web/AGENTS.md': '# Web\r\n\r\nOld rule.' };
  const { draft } = split(
    `${TOP}## Deprecated\n\n- One.\n- In \`packages/web\`, use classes.\n- Three.\n`,
    ['codex'],
    files,
  );
  expect(draft.readText('packages/web/AGENTS.md')).toBe(
    '# Web\r\n\r\nOld rule.\r\n\r\n## Deprecated\r\n\r\n- In `packages/web`, use classes.\r\n',
  );
  expect(draft.readText('AGENTS.md')).toContain('## Deprecated\n\n- One.\n- Three.\n');
});

test('no line is lost and a second run finds nothing, in any order and with any line end', () => {
  const parts = [
    API,
    RELEASE,
    PYTHON,
    '## Rules\n\n- Be kind.\n- In `packages/web`, use named exports.\n',
    '## Git\n\n```sh\n# not a heading\ngit pull\n```\n',
    '### Notes\n\nA loose paragraph.\n',
  ];
  const wordsOf = (text) => text.split(/\r\n|\r|\n/).map((line) => line.replace(/`[^`]*`|\]\([^)]*\)/g, '').trim());
  fc.assert(
    fc.property(
      fc.shuffledSubarray(parts, { minLength: 1 }),
      fc.constantFrom('\n', '\r\n', '\r'),
      (chosen, lineEnd) => {
        const text = (TOP + chosen.join('\n')).replaceAll('\n', lineEnd);
        const { draft } = split(text, ['cursor']);
        const written = [draft.readText('AGENTS.md'), ...draft.edits.map(({ after }) => after.bytes.toString())];
        expect(written.flatMap(wordsOf)).toEqual(expect.arrayContaining(wordsOf(text)));
        expect(written.join('').replaceAll(lineEnd, '')).not.toMatch(/[\r\n]/);
        expect(proposeSplit(draft.workspace, openSource(draft, ['cursor'])).moves).toEqual([]);
      },
    ),
    { numRuns: 30 },
  );
});

describe('the command', () => {
  const shop = () => repository({ ...FILES, 'AGENTS.md': [TOP + API, PYTHON, RELEASE].join('\n') });

  test('each agent gets the scoped rule once and finds the skill; undo restores every byte', () => {
    const root = shop();
    const before = snapshot(root);
    const team = ['--agent', 'claude,kiro,copilot,cursor'];
    expect(runCli(root, ['split', ...team]).stdout).toContain('for Kiro nested files save nothing');
    expect(snapshot(root)).toEqual(before);

    expect(runCli(root, ['split', ...team, '--write']).status).toBe(0);
    for (const { agent, start, onTouch, onRequest } of runJson(root, ['context', 'tools/report.py', '--text', ...team])
      .agents) {
      const count = (entries, words) => entries.filter(({ text }) => text.includes(words)).length;
      expect([count(start, 'pathlib'), count(onTouch, 'pathlib'), count(onRequest, 'Push the tag')], agent).toEqual([
        0, 1, 1,
      ]);
    }
    expect(runCli(root, ['check', '--strict', ...team]).status).toBe(0);
    expect(runJson(root, ['split', ...team]).edits).toEqual([]);
    runCli(root, ['undo']);
    expect(snapshot(root)).toEqual(before);
  });

  test('a saved plan can be corrected, and is refused once it no longer fits', () => {
    const root = shop();
    runCli(root, ['split', '--save-plan', 'plan.json']);
    const plan = JSON.parse(readFileSync(`${root}/plan.json`, 'utf8'));
    const apply = (move) => {
      writeFileSync(`${root}/plan.json`, JSON.stringify({ ...plan, moves: [{ ...plan.moves[0], ...move }] }));
      return runCli(root, ['split', '--plan', 'plan.json', '--write']);
    };
    expect(apply({ to: { kind: 'folder', folder: '../out' } }).stderr).toContain('is no folder below');
    expect(apply({ lines: [5, 999] }).stderr).toContain('has no lines 5 to 999');
    expect(apply({ to: { kind: 'folder', folder: 'tools/' } }).status).toBe(0);
    expect([existsSync(`${root}/tools/AGENTS.md`), existsSync(`${root}/packages/api/AGENTS.md`)]).toEqual([
      true,
      false,
    ]);
    expect(apply({})).toMatchObject({ status: 2, stderr: expect.stringContaining('has changed since') });
  });

  test('it says when not to split', () => {
    expect(runJson(shop(), ['split']).cautions.join('\n')).toMatch(
      /no scoped rules in codex.*This is small.*Codex started at the root/s,
    );
  });
});
