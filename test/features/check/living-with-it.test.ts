import { readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Draft } from '../../../src/edit/draft.js';
import { baselineText } from '../../../src/features/check/baseline.js';
import { type CheckOptions, checkProject, verdictOf } from '../../../src/features/check/verdict.js';
import { openProject } from '../../../src/rules/project.js';
import { openRepository } from '../../../src/workspace/open.js';
import { runCli } from '../../support/cli.js';
import { GITHUB_TOKEN, noise } from '../../support/keys.js';
import { commitAll, git, repository, type Tree, writeTree } from '../../support/tree.js';

const BASE = { 'package.json': '{"scripts": {"build": "tsc"}}', 'src/index.ts': '', 'src/kept.ts': '' };
const stale = (name: string) => `- The ${name} code lives in \`src/${name}.ts\`.\n`;
const project = (tree: Tree) => repository({ ...BASE, ...tree });
const verdict = (folder: string, options?: CheckOptions) => verdictOf(openProject(openRepository(folder)), options);
const faults = (folder: string, options?: CheckOptions) =>
  verdict(folder, options)
    .reports.filter(({ rule, severity }) => severity !== 'hint' && rule !== 'repeats-parent')
    .map(({ file, line }) => `${file}:${line}`);

describe('the config', () => {
  test('sets the level of a rule, and with it the exit code', () => {
    const folder = project({ 'AGENTS.md': stale('gone') });
    const statusWith = (level: string, ...flags: string[]) =>
      runCli(writeTree(folder, { 'agentbrief.json': JSON.stringify({ rules: { 'stale-path': level } }) }), flags)
        .status;
    expect(statusWith('error')).toBe(1);
    expect([statusWith('warning'), statusWith('warning', '--strict')]).toEqual([0, 1]);
    expect([statusWith('hint', '--strict'), statusWith('off', '--strict')]).toEqual([0, 0]);
  });

  test('ignores paths', () => {
    const folder = project({
      'AGENTS.md': stale('gone'),
      'vendor/AGENTS.md': stale('lost'),
      'vendor/src/a.ts': '',
      'agentbrief.json': '{"ignore": ["vendor"]}',
    });
    expect(faults(folder)).toEqual(['AGENTS.md:1']);
    expect(verdict(folder).files).toBe(1);
  });
});

describe('a comment', () => {
  const line = stale('gone').trimEnd();
  test.each([
    ['on the line', `${line} <!-- agentbrief-ignore -->\n${stale('lost')}`, [2]],
    ['above the line', `<!-- agentbrief-ignore stale-path -->\n\n${line}\n${stale('lost')}`, [4]],
    ['with rules and a reason', `<!--agentbrief-ignore secret, stale-path: made by the build-->\r\n${line}`, []],
    ['with a reason alone', `<!-- agentbrief-ignore: made by the build -->\n${line}`, []],
    ['for another rule', `<!-- agentbrief-ignore secret -->\n${line}`, [2]],
    ['in a shell block', '```sh\nnpm run gone # agentbrief-ignore\nnpm run lost\n```\n', [3]],
    ['shown as an example', `${line} Silence it with \`<!-- agentbrief-ignore -->\`.`, [1]],
    ['of another name', `<!-- agentbrief-ignore-file -->\n${line}`, [2]],
  ])('%s', (_, text, lines) => {
    expect(faults(project({ 'AGENTS.md': text }))).toEqual(lines.map((number) => `AGENTS.md:${number}`));
  });

  test('with a mistyped rule silences nothing, and is pointed out', () => {
    const { reports, notices } = verdict(project({ 'AGENTS.md': `<!-- agentbrief-ignore stale-paths -->\n${line}` }));
    expect(reports.map(({ rule }) => rule)).toContain('stale-path');
    expect(notices).toEqual([
      'AGENTS.md:1: the comment names the unknown rule "stale-paths"; did you mean stale-path?',
    ]);
  });
});

// Both remember findings and must recognise them after the same edits.
describe.each<[string, (folder: string) => CheckOptions]>([
  [
    'a baseline',
    (folder) => {
      const { project, reports } = verdict(folder);
      writeTree(folder, { 'agentbrief-baseline.json': baselineText(project.workspace, reports) });
      return {};
    },
  ],
  ['--since', (folder) => ({ since: commitAll(folder) })],
])('%s', (_, remember) => {
  const faultsAfter = (before: Tree, change: Tree | ((folder: string) => void)) => {
    const folder = project(before);
    expect(faults(folder)).not.toEqual([]);
    const options = remember(folder);
    if (typeof change === 'function') change(folder);
    else writeTree(folder, change);
    return faults(folder, options);
  };
  const OLD = { 'AGENTS.md': stale('gone') };

  test('reports only the new finding when lines have moved', () => {
    expect(faultsAfter(OLD, { 'AGENTS.md': `# Title\n\n${stale('lost')}${stale('gone')}` })).toEqual(['AGENTS.md:3']);
  });

  test('survives a reworded line and other line ends', () => {
    expect(faultsAfter(OLD, { 'AGENTS.md': '# Title\r\n\r\n* Look in `src/gone.ts` first.\r\n' })).toEqual([]);
  });

  test('reports another fault in the place of the old one', () => {
    expect(faultsAfter(OLD, { 'AGENTS.md': stale('lost') })).toEqual(['AGENTS.md:1']);
  });

  test('reports a copy of the line, in the same file or another', () => {
    expect(faultsAfter(OLD, { 'AGENTS.md': stale('gone').repeat(2) })).toEqual(['AGENTS.md:2']);
    expect(faultsAfter(OLD, { 'src/AGENTS.md': `# Source\n${stale('gone')}` })).toEqual(['src/AGENTS.md:2']);
  });

  test('follows a line into another file', () => {
    expect(faultsAfter(OLD, { 'AGENTS.md': '# Title\n', 'src/AGENTS.md': stale('gone') })).toEqual([]);
  });

  test('follows a renamed folder', () => {
    const tree = { 'api/AGENTS.md': stale('gone'), 'api/src/a.ts': '' };
    expect(faultsAfter(tree, (folder) => renameSync(join(folder, 'api'), join(folder, 'server')))).toEqual([]);
  });

  test('reports what a deletion makes stale in an untouched line, beside an old finding', () => {
    const folder = project({ 'AGENTS.md': '- Read `src/kept.ts` and `src/gone.ts`.\n' });
    const options = remember(folder);
    rmSync(join(folder, 'src/kept.ts'));
    expect(verdict(folder, options).reports.map(({ message }) => message)).toEqual([
      expect.stringContaining('src/kept.ts'),
    ]);
  });

  test('reports one secret that replaces another', () => {
    const withToken = (token: string) => ({ 'AGENTS.md': `Use ${token} to push.\n` });
    expect(faultsAfter(withToken(GITHUB_TOKEN), withToken(`ghp_${noise(36, undefined, 'other')}`))).toEqual([
      'AGENTS.md:1',
    ]);
  });

  test('accepts a cut that moves or shrinks, and not one that grows', () => {
    const long = (count: number, name = 'function') =>
      Array.from({ length: count }, (_, i) => `- Keep ${name} number ${i} short.\n`).join('');
    const before = { 'AGENTS.md': long(1200) };
    expect(faultsAfter(before, { 'AGENTS.md': `# Title\n\n${long(1150)}` })).toEqual([]);
    expect(faultsAfter(before, { 'AGENTS.md': long(1201) })).toHaveLength(1);
    expect(faultsAfter(before, { 'src/AGENTS.md': long(1, 'method') })).toHaveLength(1);
  });
});

describe('a baseline', () => {
  test('of the first release, which has the size of a cut only in its message, does not accept more', () => {
    const message = 'Codex cuts this file here when started in the root: 33,000 bytes is over the budget of 32,768';
    const findings = [{ file: 'AGENTS.md', rule: 'truncated', message, lineHash: '0123456789ab', agents: ['codex'] }];
    const faultsAt = (bytes: number) =>
      faults(
        project({
          'AGENTS.md': 'word '.repeat(bytes / 5),
          'agentbrief-baseline.json': JSON.stringify({ version: 1, findings }),
        }),
      );
    expect([32_900, 33_000, 33_005].map(faultsAt)).toEqual([[], [], ['AGENTS.md:1']]);
  });

  test('holds in any order of lines, and is then written the same', () => {
    const lines = ['gone', 'lost', 'gone', 'index', 'missing'].map(stale).concat('\n', '- Be brief.\n');
    const folder = project({ 'AGENTS.md': lines.join('') });
    const first = verdict(folder);
    const saved = baselineText(first.project.workspace, first.reports);
    const base = openRepository(writeTree(folder, { 'agentbrief-baseline.json': saved }));
    fc.assert(
      fc.property(fc.shuffledSubarray(lines, { minLength: lines.length }), (shuffled) => {
        const draft = new Draft(base);
        draft.writeText('AGENTS.md', shuffled.join(''));
        const moved = openProject(draft.workspace);
        expect(checkProject(moved)).toMatchObject({ findings: [], suppressed: { byBaseline: 4 } });
        expect(baselineText(draft.workspace, verdictOf(moved, { baseline: false }).reports)).toBe(saved);
      }),
      { numRuns: 15 },
    );
  });

  test('saved by version 1 still matches, whatever the messages say by now', () => {
    const saved = readFileSync('test/samples/baseline-v1/agentbrief-baseline.json');
    const folder = project({ 'AGENTS.md': stale('gone') + stale('lost'), 'agentbrief-baseline.json': saved });
    expect(faults(folder)).toEqual(['AGENTS.md:2']);
  });

  test('is written, bypassed, found outdated and undone through the CLI, and holds no secret', () => {
    const folder = project({ 'AGENTS.md': `${stale('gone')}- Push with ${GITHUB_TOKEN}.\n` });
    expect(runCli(folder, ['check', '--update-baseline']).stdout).toContain('now accepts 2 findings');
    expect(readFileSync(join(folder, 'agentbrief-baseline.json'), 'utf8')).not.toContain(GITHUB_TOKEN.slice(4, 14));
    expect(runCli(folder, [])).toMatchObject({ status: 0, stdout: expect.stringContaining('2 accepted in') });
    expect(runCli(folder, ['--no-baseline']).status).toBe(1);
    writeTree(folder, { 'AGENTS.md': `- Push with ${GITHUB_TOKEN}.\n` });
    expect(runCli(folder, []).stdout).toContain('1 finding of the baseline is gone');
    expect(runCli(folder, ['undo']).status).toBe(0);
    expect(runCli(folder, []).status).toBe(1);
  });

  test.each([
    ['{"version": 2}', 'update agentbrief'],
    ['{"version": 1, "findings": {}}', '"findings" must be a list'],
  ])('%s is refused', (text, cause) => {
    expect(() => verdict(project({ 'agentbrief-baseline.json': text }))).toThrow(cause);
  });
});

describe('--since', () => {
  test('does not blame a branch for what the ref has fixed meanwhile', () => {
    const folder = project({ 'AGENTS.md': stale('gone') });
    commitAll(folder);
    git(folder, 'branch', 'feature');
    commitAll(writeTree(folder, { 'AGENTS.md': '# Fixed\n' }));
    git(folder, 'checkout', '--quiet', 'feature');
    expect(verdict(folder, { since: 'main' })).toMatchObject({ reports: [], suppressed: { bySince: 1 } });
  });

  test('works when the config was broken at the ref', () => {
    const folder = project({ 'AGENTS.md': stale('gone'), 'agentbrief.json': '{' });
    commitAll(folder);
    expect(faults(writeTree(folder, { 'agentbrief.json': '{}' }), { since: 'HEAD' })).toEqual([]);
  });

  test('names an unknown ref', () => {
    const folder = project({});
    commitAll(folder);
    expect(() => verdict(folder, { since: 'mian' })).toThrow('git does not know the commit "mian"');
  });
});

test('a path limits the report to what is in it or speaks for it from above', () => {
  const folder = project({
    'AGENTS.md': stale('gone'),
    'api/AGENTS.md': stale('lost'),
    'api/src/a.ts': '',
    'web/AGENTS.md': stale('missing'),
    'web/src/a.ts': '',
  });
  expect(faults(folder, { within: 'api' })).toEqual(['AGENTS.md:1', 'api/AGENTS.md:1']);
  expect(faults(folder, { within: 'web/AGENTS.md' })).toEqual(['web/AGENTS.md:1']);
});
