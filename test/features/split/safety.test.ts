import { posix } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Draft } from '../../../src/edit/draft.js';
import { applyMoves } from '../../../src/features/split/apply.js';
import { openPlan, planOf, proposeSplit } from '../../../src/features/split/plan.js';
import { openNamedSource, openSource } from '../../../src/features/split/source.js';
import { openRepository } from '../../../src/workspace/open.js';
import { repository } from '../../support/tree.js';

const FILES = { 'package.json': '{}', 'api/package.json': '{}', 'api/src/server.ts': '', 'tools/a.py': '' };
const API = '## API (`api/`)\n\n- Start in `api/src/server.ts`.\n- Validate all input.\n';
const RELEASE = '## How to release\n\n1. Bump it.\n2. Update the log.\n3. Tag it.\n4. Push the tag.\n';
const PYTHON = '## Python style\n\n- Use type hints.\n- Prefer pathlib.\n';

function split(text, files = {}, team = ['claude']) {
  const draft = new Draft(
    openRepository(repository({ ...FILES, ...files, 'AGENTS.md': `# Shop\n\nBe brief.\n\n${text}` })),
  );
  const proposal = proposeSplit(draft.workspace, openSource(draft, team));
  applyMoves(draft, team, [proposal]);
  return { draft, ...proposal };
}

test('after a move every path leads to the file that it led to before', () => {
  const folders = ['', 'a', 'a/b', 'a/a', 'a/b/a', 'c', 'a/c'];
  const all = folders.flatMap((folder) => ['x.ts', 'y.ts'].map((name) => posix.join(folder, name)));
  const above = (folder) => (folder === '.' ? ['.'] : [folder, ...above(posix.dirname(folder))]);
  const destinations = [
    { kind: 'folder', folder: 'a/b' },
    { kind: 'skill', name: 'steps', description: 'Steps.' },
    { kind: 'page', name: 'notes', when: 'asked' },
  ];
  const property = (files, home, spellings, to) => {
    const path = posix.join(home, 'AGENTS.md');
    // As a reader would: from the text's folder, and then from each one above it.
    const read = (folder, written) =>
      above(folder)
        .map((base) => posix.join(base, written))
        .find((each) => files.includes(each));
    const written = spellings.filter((each) => read(home, each));
    const items = written.map(
      (each, i) => `- Item ${i}: \`${each}\` and [it](${posix.relative(home, read(home, each))}).\n`,
    );
    const tree = Object.fromEntries([...files, 'a/b/z.ts'].map((file) => [file, '']));
    const draft = new Draft(
      openRepository(repository({ ...tree, [path]: `Be brief.\n\n## Part\n\nText.\n\n${items.join('')}` })),
    );
    const move = { lines: [3, 6 + items.length], title: 'Part', to, evidence: [] };
    const moved = applyMoves(
      draft,
      ['codex'],
      [{ source: openNamedSource(draft, ['codex'], path), moves: [move] }],
    ).paths.get(move);
    const found = [...draft.readText(moved).matchAll(/`(.*)` and \[it\]\((.*)\)/g)];
    const folder = posix.dirname(moved);
    const wanted = written.map((each) => read(home, each));
    expect(found.map(([, plain]) => read(to.kind === 'skill' ? '.' : folder, plain))).toEqual(wanted);
    expect(found.map(([, , link]) => posix.join(folder, link))).toEqual(wanted);
  };
  const some = (least) => fc.subarray(all, { minLength: least });
  fc.assert(fc.property(some(5), fc.constantFrom('.', 'a'), some(4), fc.constantFrom(...destinations), property), {
    numRuns: 40,
  });
});

test('two files never get one name, and text that was written from its folder is left as it is', () => {
  expect(
    split(`${API}- Keep \`api/package.json\` in step with \`package.json\`.\n`).draft.readText('api/AGENTS.md'),
  ).toContain('Keep `api/package.json` in step with `../package.json`.');
  const own =
    '## API (`api/`)\n\n- Start in `src/server.ts`.\n- Add scripts to `package.json`, not the root `package.json`.\n';
  expect(split(own).draft.readText('api/AGENTS.md')).toContain('to `package.json`, not the root `../package.json`');
});

describe('nothing moves', () => {
  test.for([
    ['into an ignored file', API, { '.gitignore': 'api/AGENTS.md', 'api/AGENTS.md': 'Mine.' }],
    ['into a file that would be ignored', API, { '.gitignore': '*/AGENTS.md' }],
    [
      'through a link to an ignored file',
      API,
      { '.gitignore': 'mine.md', 'mine.md': 'Mine.', 'api/AGENTS.md': { symlink: '../mine.md' } },
    ],
    ['into an ignored skill or rule', `${RELEASE}\n${PYTHON}`, { '.gitignore': '.claude/' }],
    ["into a skill's folder", API, { 'api/SKILL.md': '---\nname: api\n---\n' }],
    ['behind an override', API, { 'api/AGENTS.override.md': 'Other.' }],
    ['out of generated text', `<!-- tool:start -->\n\n${API}\n<!-- tool:end -->\n`, {}],
    ['out of a quoted manual', `<vendor_docs>\n\n${API}\n</vendor_docs>\n`, {}],
  ])('%s', ([, text, files]) => {
    expect(split(text, files).draft.edits).toEqual([]);
  });

  test('into an ignored file by a saved plan', () => {
    const plan = planOf([split(API)]);
    const { draft } = split(API, { '.gitignore': 'api/AGENTS.md' });
    expect(() => openPlan(draft, ['claude'], plan)).toThrow('move 1 of the plan: git ignores api/AGENTS.md');
  });
});

test.for([
  ['list', '* `web/AGENTS.md`: the shop\n', '* `api/AGENTS.md`: the rules for that folder\n'],
  [
    'table',
    '| For | Read |\n|---|---|\n| Web | [it](web/AGENTS.md) |\n',
    '| the rules for that folder | `api/AGENTS.md` |\n',
  ],
  ['paragraph', 'See web/AGENTS.md and docs/CLAUDE.md.\n', '\n- `api/AGENTS.md`: the rules for that folder\n'],
  ['list that has the file', '- `web/AGENTS.md`\n- [API](./api/AGENTS.md)\n', ''],
])("the root's own index is the only one: a %s", ([, index, added]) => {
  const rest = '\n## Git\n\nRebase.\n';
  expect(split(`## More\n\n${index}${rest}\n${API}`).draft.readText('AGENTS.md')).toBe(
    `# Shop\n\nBe brief.\n\n## More\n\n${index}${added}${rest}`,
  );
});

test('links from other instruction files follow a heading that moves', () => {
  const links = (to) => `See [a](../${to}#api-api), [b](/${to}#API-api) and [c](../AGENTS.md#shop).\r\n\r\n`;
  const example = '`[d](../AGENTS.md#api-api)`';
  const { draft } = split(API, { 'tools/AGENTS.md': links('AGENTS.md') + example });
  expect(draft.readText('api/AGENTS.md')).toContain('## API (`api/`)');
  expect(draft.readText('tools/AGENTS.md')).toBe(links('api/AGENTS.md') + example);
});
