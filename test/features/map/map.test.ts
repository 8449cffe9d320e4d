import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { costMapOf } from '../../../src/features/map/costs.js';
import { mapText } from '../../../src/features/map/report.js';
import { MapSurvey } from '../../../src/features/map/survey.js';
import { createPaint } from '../../../src/text/paint.js';
import { estimateTokens } from '../../../src/text/tokens.js';
import { openRepository } from '../../../src/workspace/open.js';
import { runCli, runJson } from '../../support/cli.js';
import { repository, temporaryFolder } from '../../support/tree.js';

const RULE = '- Validate every request before you use it.\n';
const rules = (bytes) => RULE.repeat(Math.ceil(bytes / RULE.length));
const mapOf = (tree, agents) => costMapOf(new MapSurvey(openRepository(repository(tree)), agents));
const textOf = (tree, agents, showsAll = false) => mapText(mapOf(tree, agents), showsAll, createPaint(false));
const many = (count, treeOf) => Object.assign({}, ...Array.from({ length: count }, (_, i) => treeOf(i)));

describe('the costs', () => {
  test('add up what each agent starts with in each folder', () => {
    const [top, api] = ['Use pnpm for everything.\n', 'Answer with typed errors.\n'];
    const { folders } = mapOf({ 'AGENTS.md': top, 'services/api/AGENTS.md': api }, ['codex', 'kiro']);
    const [a, b] = [estimateTokens(top), estimateTokens(api)];
    expect(folders.map(({ path, parent, costs }) => [path, parent, ...costs.map(({ tokens }) => tokens)])).toEqual([
      ['.', undefined, a, a + b],
      ['services/api', '.', a + b, b],
    ]);
    expect(folders[1].costs[0].budget).toEqual({ limit: 32_768, used: top.length + api.length });
  });

  test('name what is cut, dropped, doubled and passed over', () => {
    const tree = {
      'AGENTS.md': rules(30_000),
      'a/AGENTS.md': rules(5000),
      'a/b/AGENTS.md': RULE,
      'c/AGENTS.md': 'Hidden.\n',
      'c/AGENTS.override.md': 'Shown.\n',
      'CLAUDE.md': '@AGENTS.md\n',
    };
    const costs = Object.fromEntries(mapOf(tree, ['codex', 'copilot']).folders.map(({ path, costs }) => [path, costs]));
    expect(costs['.'][0]).toMatchObject({ cut: [], twice: [], missed: [] });
    expect(costs['a/b'][0]).toMatchObject({ cut: ['a/AGENTS.md', 'a/b/AGENTS.md'], missed: [] });
    expect(costs.c[0].missed).toEqual(['c/AGENTS.md']);
    expect(costs['.'][1].twice).toEqual(['AGENTS.md']);
  });

  test('count an AGENTS.md that an agent never reads as missed, but not the files of other agents', () => {
    const [{ costs }] = mapOf({ 'AGENTS.md': RULE, 'GEMINI.md': 'Be brief.\n' }, ['codex', 'gemini']).folders;
    expect(costs.map(({ missed }) => missed)).toEqual([[], ['AGENTS.md']]);
  });

  test('list links, imports, rules and skills with when they arrive', () => {
    const tree = {
      'AGENTS.md': 'See @docs/style.md\n',
      'CLAUDE.md': { symlink: 'AGENTS.md' },
      'docs/style.md': 'Use tabs.\n',
      '.claude/rules/go.md': '---\npaths: ["**/*.go"]\n---\nRun gofmt.\n',
      '.claude/skills/ship/SKILL.md': 'Tag it.\n',
    };
    const [{ files }] = mapOf(tree, ['claude']).folders;
    expect(files.map(({ path, kind, linksTo, agents }) => [path, kind, linksTo, agents[0]?.timing])).toEqual([
      ['.claude/rules/go.md', 'rule', undefined, 'read'],
      ['.claude/skills/ship/SKILL.md', 'skill', undefined, 'request'],
      ['AGENTS.md', 'instructions', undefined, 'start'],
      ['CLAUDE.md', 'instructions', 'AGENTS.md', 'start'],
      ['docs/style.md', 'import', undefined, 'start'],
    ]);
  });

  test('include a folder whose file has a name from the settings', () => {
    const tree = { '.gemini/settings.json': '{"context":{"fileName":"TEAM.md"}}', 'a/TEAM.md': RULE, 'b/x.md': RULE };
    const { folders } = mapOf(tree, ['gemini']);
    expect(folders.map(({ path }) => path)).toEqual(['.', 'a']);
  });
});

describe('the tree', () => {
  test('folds packages that are alike, and keeps the one that is cut in sight', () => {
    const packages = many(60, (i) => ({ [`packages/p${i}/AGENTS.md`]: rules(i === 41 ? 40_000 : 100 + 10 * i) }));
    const text = textOf({ 'AGENTS.md': RULE, ...packages }, ['codex']);
    expect(text).toMatch(/^├ packages\/\*\/ \(59\) +AGENTS\.md +\d+–\d+$/m);
    expect(text).toMatch(/^└ packages\/p41\/ +AGENTS\.md +[\d.]+k +cut$/m);
    expect(text).toContain('✗ codex cuts text off when started in packages/p41/');
  });

  test('fits a screen when no two folders are alike, and still counts them all', () => {
    const names = [
      'AGENTS.md',
      'CLAUDE.md',
      'GEMINI.md',
      '.claude/rules/a.md',
      '.claude/skills/s/SKILL.md',
      '.cursorrules',
    ];
    const tree = many(31, (i) =>
      Object.fromEntries(names.filter((_, bit) => (i + 1) & (1 << bit)).map((name) => [`p${i}/${name}`, `Rule ${i}.`])),
    );
    const rows = textOf(tree, ['claude']).match(/^[├└].*/gm);
    expect(rows).toHaveLength(9);
    expect(rows.at(-1)).toMatch(/^└ 23 other folders/);
  });

  test('gives every folder and file a row with --all', () => {
    const text = textOf(
      many(30, (i) => ({ [`p${i}/AGENTS.md`]: RULE })),
      ['codex'],
      true,
    );
    expect(text.match(/^[├└] p\d+\/ .*\n[│ ]+AGENTS\.md /gm)).toHaveLength(30);
  });

  test('lists the files of a small tree unasked', () => {
    const text = textOf({ 'AGENTS.md': RULE, 'CLAUDE.md': 'Be brief.\n' }, ['codex', 'claude']);
    expect(text).toMatch(new RegExp(`AGENTS\\.md +${RULE.length} +${estimateTokens(RULE)} +·$`, 'm'));
    expect(text).toMatch(/CLAUDE\.md +10 +· +\d+$/m);
  });

  test('says how to begin where there is nothing', () => {
    expect(textOf({ 'a.js': '' }, ['codex'])).toContain('agentbrief init');
  });
});

describe('the command', () => {
  test('prints the same whole map from any folder', () => {
    const root = repository({ 'AGENTS.md': RULE, 'api/AGENTS.md': RULE });
    const map = runJson(join(root, 'api'), ['map']);
    expect(map).toMatchObject({ schemaVersion: 1, agents: [{ agent: 'codex', basis: 'observed' }] });
    expect(map.folders.map(({ path }) => path)).toEqual(['.', 'api']);
  });

  test('replaces an earlier map, and another file only when told to', () => {
    const root = repository({ 'AGENTS.md': RULE, 'index.html': '<!doctype html>\n<p>Mine' });
    const refused = runCli(root, ['map', '--html', 'index.html']);
    expect(refused).toMatchObject({ status: 2, stderr: expect.stringMatching(/not an earlier map.*--force/) });
    expect(readFileSync(join(root, 'index.html'), 'utf8')).toContain('Mine');

    expect(runCli(root, ['map', '--html', 'index.html', '--force']).status).toBe(0);
    writeFileSync(join(root, 'AGENTS.md'), 'A newer rule.\n');
    const { file, bytes } = runJson(root, ['map', '--html', 'index.html']);
    const page = readFileSync(join(root, file));
    expect(page).toHaveLength(bytes);
    expect(String(page)).toContain('A newer rule.');
  });

  test('names the cause when it cannot write', () => {
    const root = repository({ 'AGENTS.md': RULE });
    const out = temporaryFolder();
    mkdirSync(join(out, 'folder'));
    symlinkSync('nowhere', join(out, 'link'));
    expect(runCli(root, ['map', '--html', join(out, 'folder'), '--force']).stderr).toContain('it is a folder');
    expect(runCli(root, ['map', '--html', join(out, 'link')]).stderr).toContain('not an earlier map');
  });
});
