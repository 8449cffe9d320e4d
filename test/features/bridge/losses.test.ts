import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runCli } from '../../support/cli.js';
import { repository, type Tree, temporaryFolder, writeTree } from '../../support/tree.js';
import { alarms, alwaysRule, bridge, claudeRule, skill, told } from './support.js';

const RULE = '.cursor/rules/style.mdc';
const folder = (tree: Tree) =>
  writeTree(temporaryFolder(), { 'AGENTS.md': 'Root.\n', 'api/a.ts': '', 'docs/a b.md': '', 'docs/x.md': '', ...tree });
const read = (root: string, path: string) => readFileSync(join(root, path), 'utf8');

describe('a rule that moves to AGENTS.md', () => {
  const moved = (text: string) => {
    const root = folder({ [RULE]: text });
    bridge(root, ['cursor', 'codex']);
    return read(root, 'AGENTS.md');
  };

  test('keeps the other keys and the comments of its front matter', () => {
    const header =
      '# Ask infra first\ndescription: Use --force\nalwaysApply: true\nglobs: # none yet\nowners:\n  - infra';
    expect(moved(`---\n${header}\n---\n# Style\n`.replaceAll('\n', '\r\n'))).toBe(
      'Root.\n\n<!-- description: Use --force\n# Ask infra first\n# none yet\nowners:\n  - infra -->\n# Style\n',
    );
  });

  test('does not become a part of the section above', () => {
    expect(moved(alwaysRule('### Tabs\n'))).toBe('Root.\n\n## style\n\n### Tabs\n');
  });

  test.each(['<img src="UPdocs/x.md">', 'Read `UPdocs/x.md`.', '[a](UPdocs/a%20b.md)', '[a](UPdocs/x.md?raw=1#a//b)'])(
    'still leads to the file with %s',
    (line) => expect(moved(alwaysRule(`${line.replace('UP', '../../')}\n`))).toContain(line.replace('UP', '')),
  );

  test('still leads to a file that git ignores', () => {
    const root = repository({ '.gitignore': 'mine.md\n', [RULE]: alwaysRule('Read [yours](../../mine.md).\n') });
    bridge(root, ['cursor', 'codex']);
    expect(read(root, 'AGENTS.md')).toContain('[yours](mine.md)');
  });

  test.each([
    ['AGENTS.md ends in open code', 'Be brief.\n', { 'AGENTS.md': 'Root.\n\n```sh\nmake\n' }],
    ['it ends in an open comment', 'Be brief.\n\n<!-- later\n', {}],
    ['a link label is taken', 'See [it][1].\n\n[1]: https://a.example\n', { 'AGENTS.md': '[1]: https://b.example\n' }],
    ['a nested file links to it', 'Be brief.\n', { 'api/AGENTS.md': `See [style](../${RULE}).\n` }],
  ])('stays if %s', (_, body, tree) => {
    const root = folder({ ...tree, [RULE]: alwaysRule(body) });
    expect(bridge(root, ['cursor', 'codex']).paths).toEqual([]);
  });
});

test("a copy's new patterns leave the comments of the source", () => {
  const root = folder({ '.claude/rules/a.md': claudeRule('api/**', 'Text.\n').replace('**"', '**" # the server') });
  bridge(root, ['claude', 'cursor']);
  writeFileSync(join(root, '.cursor/rules/a.mdc'), read(root, '.cursor/rules/a.mdc').replace('api/', 'docs/'));
  bridge(root, ['claude', 'cursor']);
  expect(read(root, '.claude/rules/a.md')).toMatch(/docs\/.*\n# the server\n/);
});

test('a copy with a comment of its own outlives its source', () => {
  const root = folder({ '.claude/rules/a.md': claudeRule('api/**', 'Text.\n') });
  bridge(root, ['claude', 'cursor']);
  writeFileSync(join(root, '.cursor/rules/a.mdc'), read(root, '.cursor/rules/a.mdc').replace('globs', '# Mine\nglobs'));
  rmSync(join(root, '.claude/rules/a.md'));
  expect(bridge(root, ['claude', 'cursor']).paths).toEqual([]);
});

test.each([true, false])('a lone file that moves up keeps its links, and those to it (links: %s)', (links) => {
  const root = writeTree(temporaryFolder(), {
    'docs/x.md': '',
    '.claude/CLAUDE.md': 'MARK: see [a](../docs/x.md), [b](docs/x.md) and `../docs/x.md`.\n',
    'api/CLAUDE.md': 'See [the root](../.claude/CLAUDE.md).\n',
  });
  bridge(root, ['claude', 'codex'], { links });
  expect(read(root, 'AGENTS.md')).toBe('MARK: see [a](docs/x.md), [b](docs/x.md) and `docs/x.md`.\n');
  expect(existsSync(join(root, '.claude/CLAUDE.md'))).toBe(true);
  expect(told(root, 'claude').match(/MARK/g)).toHaveLength(1);
});

test("a skill's copy at another depth links to the same files, also after an edit", () => {
  const [source, copy] = ['.claude/skills/ops/ship/SKILL.md', '.agents/skills/ship/SKILL.md'];
  const text = skill('ship', 'See [x](../../../../docs/x.md) and [own](a.md).\n');
  const root = folder({ [source]: text, '.claude/skills/ops/ship/a.md': 'A.\n' });
  bridge(root, ['claude', 'codex'], { links: false });
  expect(read(root, copy)).toContain('See [x](../../../docs/x.md) and [own](a.md).');
  writeFileSync(join(root, copy), `${read(root, copy)}\n[More](../../../api/a.ts)\n`);
  bridge(root, ['claude', 'codex'], { links: false });
  expect(read(root, source)).toBe(`${text}\n[More](../../../../api/a.ts)\n`);
});

test('check --fix repairs the copies of a rule with it', () => {
  const root = repository({
    'api/old.ts': 'export const a = 1;\n',
    '.claude/rules/a.md': claudeRule('api/**', 'Read `api/old.ts` first.\n'),
  });
  bridge(root, ['claude', 'cursor']);
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], { cwd: root });
  git('add', '-A');
  git('commit', '-m', 'Share');
  git('mv', 'api/old.ts', 'api/new.ts');
  git('commit', '-m', 'Rename');
  runCli(root, ['check', '--fix']);
  expect(read(root, '.cursor/rules/a.mdc')).toContain('Read `api/new.ts` first.');
  expect(alarms(root, ['claude', 'cursor'])).toEqual([]);
  // A fix of one mention does not hide a broken link beside it.
  writeFileSync(join(root, 'AGENTS.md'), 'See `api/new.ts` and [this](api/old.ts).\n');
  expect(alarms(root, ['cursor'])).toMatchObject([{ rule: 'stale-path', file: 'AGENTS.md' }]);
});

test.skipIf(process.platform === 'win32')("a skill's scripts can be run from its copy, and the other way", () => {
  const [source, copy] = ['.claude/skills/ship', '.agents/skills/ship'];
  const root = folder({ [`${source}/SKILL.md`]: skill('ship'), [`${source}/a.sh`]: 'a', [`${source}/b.txt`]: 'b' });
  const runs = (path: string) => existsSync(join(root, path)) && (statSync(join(root, path)).mode & 0o100) !== 0;
  chmodSync(join(root, source, 'a.sh'), 0o755);
  bridge(root, ['claude', 'codex'], { links: false });
  writeFileSync(join(root, copy, 'c.sh'), 'c', { mode: 0o755 });
  bridge(root, ['claude', 'codex'], { links: false });
  expect([`${copy}/a.sh`, `${copy}/b.txt`, `${source}/c.sh`].map(runs)).toEqual([true, false, true]);
});

test('a copy that has drifted and hides AGENTS.md is one finding', () => {
  const shared = 'Use pnpm for all.\n\nKeep commits small.\n\nWrite tests first.\n\nName things well.\n\n';
  const root = folder({
    'AGENTS.md': `${shared}Never push to main.\n`,
    'CLAUDE.md': `${shared}Ask before a release.\n`,
  });
  expect(alarms(root, ['claude', 'codex']).map(({ rule, severity }) => [rule, severity])).toEqual([
    ['shadowed', 'error'],
  ]);
  expect(alarms(root).map(({ rule }) => rule)).toEqual(['out-of-step']);
});
