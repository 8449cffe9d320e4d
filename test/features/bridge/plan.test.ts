import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { AGENT_IDS, type AgentId } from '../../../src/agents/ids.js';
import { trace } from '../../../src/agents/trace.js';
import { Draft } from '../../../src/edit/draft.js';
import { applyPlan } from '../../../src/edit/writer/apply.js';
import { type BridgeOptions, planBridge } from '../../../src/features/bridge/plan.js';
import { toStrategy } from '../../../src/features/bridge/strategies.js';
import { openMachine, openRepository } from '../../../src/workspace/open.js';
import { commitAll, git, repository, type Tree, temporaryFolder, writeTree } from '../../support/tree.js';

const TWO = { 'AGENTS.md': 'ROOT rule.\n', 'pkg/AGENTS.md': 'PKG rule.\n' };
const LINK = { symlink: 'AGENTS.md' };

function plan(root: string, team: readonly AgentId[], options: BridgeOptions = {}) {
  const draft = new Draft(openRepository(root));
  const machine = { workspace: openMachine(root, { home: `${root}-home`, env: {} }), cwd: root };
  return { draft, ...planBridge(draft, team, { links: true, machine, ...options }) };
}

/** Writes the plan, makes sure that a second one is empty, and gives each changed path with what it now is. */
function bridge(tree: Tree | string, team: readonly AgentId[], options?: BridgeOptions) {
  const root = typeof tree === 'string' ? tree : repository(tree);
  const { draft, left } = plan(root, team, options);
  applyPlan(root, { title: 'bridge', edits: draft.edits });
  expect(plan(root, team, options).draft.edits).toEqual([]);
  const changes = draft.edits.map(({ path, after }) => {
    if (after.kind === 'absent') return [path, null];
    return [path, after.kind === 'link' ? `-> ${after.target}` : after.bytes.toString()];
  });
  const gaps = left.map(({ agent, kind, path, startFolder }) => `${agent} ${kind} ${path} from ${startFolder || '.'}`);
  return { root, changes: Object.fromEntries(changes), left: gaps };
}

function told(root: string, agent: AgentId, start: string) {
  const launch = { workspace: openRepository(root), startFolder: start ? `${root}/${start}` : root };
  const session = trace(agent, launch, [`${root}/pkg/deep/a.ts`]);
  return [...session.start, ...session.onTouch].map(({ text }) => text).join('\n');
}

describe('the smallest right bridge', () => {
  test.each<[string, Tree, AgentId[], object]>([
    ['is none while no CLAUDE file is in the way', TWO, ['claude', 'copilot', 'cursor', 'opencode'], {}],
    ['stays when it is right', { ...TWO, 'CLAUDE.md': LINK, 'pkg/CLAUDE.md': LINK }, ['claude', 'copilot'], {}],
    [
      "keeps a working link, which a teammate's private file cannot turn off",
      { ...TWO, 'web/AGENTS.md': 'WEB rule.\n', 'CLAUDE.md': LINK },
      ['claude'],
      { 'pkg/CLAUDE.md': '-> AGENTS.md', 'web/CLAUDE.md': '-> AGENTS.md' },
    ],
    [
      'does not delete a working stub either',
      { ...TWO, 'CLAUDE.md': '@AGENTS.md\n' },
      ['claude', 'copilot'],
      { 'CLAUDE.md': '-> AGENTS.md', 'pkg/CLAUDE.md': '-> AGENTS.md' },
    ],
    ['adds a missing link', { ...TWO, 'CLAUDE.md': LINK }, ['claude'], { 'pkg/CLAUDE.md': '-> AGENTS.md' }],
    [
      'turns stubs into links',
      { ...TWO, 'CLAUDE.md': '@./AGENTS.md', 'pkg/CLAUDE.md': Buffer.from('\ufeff@AGENTS.md\r\n', 'utf16le') },
      ['claude'],
      { 'CLAUDE.md': '-> AGENTS.md', 'pkg/CLAUDE.md': '-> AGENTS.md' },
    ],
    [
      'fixes a copy, a broken link and a link that was checked out as text',
      { ...TWO, 'CLAUDE.md': 'ROOT rule.\r\n', 'pkg/CLAUDE.md': 'AGENTS.md', 'GEMINI.md': { symlink: 'gone.md' } },
      ['claude', 'gemini'],
      Object.fromEntries(['CLAUDE', 'pkg/CLAUDE', 'GEMINI', 'pkg/GEMINI'].map((at) => [`${at}.md`, '-> AGENTS.md'])),
    ],
    [
      'does not touch a hand-written CLAUDE.md',
      { ...TWO, 'CLAUDE.md': 'MINE.\n' },
      ['claude', 'copilot', 'cursor'],
      { '.claude/CLAUDE.md': '-> ../AGENTS.md', 'pkg/CLAUDE.md': '-> AGENTS.md' },
    ],
    [
      'takes out the imports that Copilot would double',
      { 'AGENTS.md': 'ROOT.\n', 'CLAUDE.md': '# Mine\r\n\r\n@AGENTS.md\r\n\r\nFollow @AGENTS.md closely.\r\n' },
      ['claude', 'copilot'],
      { 'CLAUDE.md': '# Mine\r\n\r\nFollow AGENTS.md closely.\r\n', '.claude/CLAUDE.md': '-> ../AGENTS.md' },
    ],
    [
      'keeps only what was added to a copy',
      { 'AGENTS.md': 'One.\nTwo.\n', 'CLAUDE.md': 'One.\nTwo.\nMINE.\n' },
      ['claude'],
      { 'CLAUDE.md': 'MINE.\n', '.claude/CLAUDE.md': '-> ../AGENTS.md' },
    ],
    [
      'keeps what differs in a copy, under its headings',
      {
        'AGENTS.md': '# AGENTS.md\n\nIntro.\n\n## Test\n\n- a\n- b\n\n## Build\n\nmake\n',
        'CLAUDE.md': '# CLAUDE.md\n\nIntro.\n\n## Test\n\n- a\n- b\n- MINE\n\n## Build\n\nmake\n',
      },
      ['claude'],
      { 'CLAUDE.md': '# CLAUDE.md\n\n## Test\n\n- MINE\n\n', '.claude/CLAUDE.md': '-> ../AGENTS.md' },
    ],
    [
      'imports into a hand-written GEMINI.md, and drops the setting that would double it',
      {
        'AGENTS.md': 'R.\n',
        'GEMINI.md': 'MINE.\n',
        '.gemini/settings.json': '{"context":{"fileName":"AGENTS.md"},"a":1}',
      },
      ['gemini', 'copilot'],
      { 'GEMINI.md': '@AGENTS.md\n\nMINE.\n', '.gemini/settings.json': '{"a":1}' },
    ],
    [
      'never replaces the real file behind AGENTS.md',
      { 'CLAUDE.md': 'R.\n', 'AGENTS.md': { symlink: 'CLAUDE.md' }, 'pkg/AGENTS.md': 'P.\n' },
      ['claude'],
      { 'pkg/CLAUDE.md': '-> AGENTS.md' },
    ],
    [
      'survives a private CLAUDE.local.md',
      { ...TWO, '.gitignore': 'CLAUDE.local.md', 'CLAUDE.local.md': 'PRIVATE.\n' },
      ['claude'],
      { 'CLAUDE.md': '-> AGENTS.md', 'pkg/CLAUDE.md': '-> AGENTS.md' },
    ],
    [
      'goes round a CLAUDE.md that git ignores',
      { 'AGENTS.md': 'R.\n', '.gitignore': '/CLAUDE.md', 'CLAUDE.md': 'PRIVATE.\n' },
      ['claude'],
      { '.claude/CLAUDE.md': '-> ../AGENTS.md' },
    ],
    [
      "drops the import in Copilot's own file",
      { 'AGENTS.md': 'R.\n', '.github/copilot-instructions.md': '@../AGENTS.md\nMINE.\n' },
      ['copilot'],
      { '.github/copilot-instructions.md': 'MINE.\n' },
    ],
    [
      'drops the old bridges that give Cursor a second copy',
      {
        'AGENTS.md': 'R.\n',
        '.cursorrules': 'R.\r\n',
        '.cursor/rules/mine.mdc': '---\nalwaysApply: true\n---\nMINE.\n',
      },
      ['cursor'],
      { '.cursorrules': null },
    ],
    ['moves no text into a file that git ignores', { 'CLAUDE.md': 'R.\n', '.gitignore': 'AGENTS.md' }, ['codex'], {}],
    ['leaves fixtures alone', { 'test/fixtures/a/AGENTS.md': 'R.\n' }, ['gemini'], {}],
  ])('%s', (_name, tree, team, changes) => {
    expect(bridge(tree, team)).toEqual({ root: expect.any(String), changes, left: [] });
  });

  test('for Copilot alone still serves the Claude Code whose file it changes', () => {
    const { root } = bridge({ ...TWO, 'CLAUDE.md': '@AGENTS.md\nMINE.\n' }, ['copilot']);
    for (const agent of ['claude', 'copilot'] as const)
      expect(told(root, agent, '').match(/ROOT|MINE/g)).toHaveLength(2);
  });

  test('states what no bridge can change', () => {
    expect(bridge(TWO, ['codex', 'kiro']).left).toEqual([
      'codex missed pkg/AGENTS.md from .',
      'kiro missed AGENTS.md from pkg',
      'kiro missed AGENTS.md from (any subfolder)',
    ]);
  });

  test('points out an AGENTS.md that no agent can read', () => {
    const root = repository({ 'AGENTS.md': Buffer.from('\ufeffR.', 'utf16le') });
    expect(plan(root, ['claude']).garbled).toEqual(['AGENTS.md']);
  });

  test('refuses an AGENTS.md that is too large for any agent', () => {
    expect(() => bridge({ 'AGENTS.md': 'x'.repeat(5 * 2 ** 20) }, ['claude'])).toThrow('over the limit of 4 MiB');
  });

  test('can be kept to some folders', () => {
    const tree = { ...TWO, 'other/AGENTS.md': 'O.\n', 'CLAUDE.md': LINK };
    expect(bridge(tree, ['claude'], { only: ['pkg'] }).changes).toEqual({ 'pkg/CLAUDE.md': '-> AGENTS.md' });
  });
});

describe('without links', () => {
  test('a link that works stays', () => {
    const { changes } = bridge({ ...TWO, 'CLAUDE.md': LINK }, ['claude'], { links: false });
    expect(changes).toEqual({ 'pkg/CLAUDE.md': '@AGENTS.md\n' });
  });

  test('hand-written text becomes a rule, with its imports and links rebased', () => {
    const tree = { ...TWO, 'CLAUDE.md': 'See [a](docs/a.md#x) and @docs/a.md\n', 'docs/a.md': 'DOC.\n' };
    expect(bridge(tree, ['claude', 'gemini'], { links: false })).toMatchObject({
      left: [],
      changes: {
        'CLAUDE.md': null,
        '.claude/rules/claude-only.md': 'See [a](../../docs/a.md#x) and @../../docs/a.md\n',
        'GEMINI.md': '@AGENTS.md\n',
        'pkg/GEMINI.md': '@AGENTS.md\n',
      },
    });
  });

  test('a stub over a link that was checked out as text is pointed out', () => {
    const origin = repository({ 'AGENTS.md': 'R.\n', 'GEMINI.md': LINK });
    commitAll(origin);
    git(origin, 'clone', '--quiet', '--config', 'core.symlinks=false', '.', `${origin}-clone`);
    expect(plan(`${origin}-clone`, ['gemini'], { links: undefined }).falseLinks).toEqual(['GEMINI.md']);
  });

  test('is the default where git checks links out as text', () => {
    const root = repository(TWO);
    git(root, 'config', 'core.symlinks', 'false');
    expect(bridge(root, ['gemini'], { links: undefined }).changes['GEMINI.md']).toBe('@AGENTS.md\n');
  });
});

describe('a chosen strategy', () => {
  test('import replaces links and keeps hand-written text, and what it misses is stated', () => {
    const tree = { ...TWO, 'CLAUDE.md': '---\na: 1\n---\nMINE.\n', 'pkg/CLAUDE.md': LINK };
    expect(bridge(tree, ['claude'], { strategy: 'import' })).toMatchObject({
      changes: { 'CLAUDE.md': '---\na: 1\n---\n@AGENTS.md\n\nMINE.\n', 'pkg/CLAUDE.md': '@AGENTS.md\n' },
      left: ['claude missed AGENTS.md from pkg', 'claude missed AGENTS.md from (any subfolder)'],
    });
  });

  test('import serves this machine once where git ignores every CLAUDE.md', () => {
    const { changes } = bridge({ 'AGENTS.md': 'R.\n', '.gitignore': 'CLAUDE.md' }, ['claude'], { strategy: 'import' });
    expect(changes).toEqual({ 'CLAUDE.md': '@AGENTS.md\n' });
  });

  test('symlink is used even where none is needed', () => {
    expect(Object.keys(bridge(TWO, ['claude'], { strategy: 'symlink' }).changes)).toHaveLength(2);
  });

  test('settings keeps comments, and refuses what it cannot parse', () => {
    const settings = '{\n  // mine\n  "context": { "fileName": ["X.md"] }\n}\n';
    expect(bridge({ ...TWO, '.gemini/settings.json': settings }, ['gemini'], { strategy: 'settings' }).changes).toEqual(
      {
        '.gemini/settings.json': settings.replace('"X.md"', '"X.md", "AGENTS.md"'),
      },
    );
    const broken = { ...TWO, '.gemini/settings.json': '{ oops' };
    expect(() => bridge(broken, ['gemini'], { strategy: 'settings' })).toThrow(/not valid JSON/);
    expect(Object.keys(bridge(broken, ['gemini']).changes)).toEqual(['GEMINI.md', 'pkg/GEMINI.md']);
  });

  test('may be spelt in the usual ways', () => {
    const spellings = ['Symlinks', 'link', 'import-stubs', 'stub', 'config', 'native', 'auto'];
    expect(spellings.map(toStrategy)).toEqual([
      'symlink',
      'symlink',
      'import',
      'import',
      'settings',
      'none',
      undefined,
    ]);
    expect(() => toStrategy('symlnk')).toThrow('did you mean symlink?');
  });
});

describe('CLAUDE.md files with no AGENTS.md', () => {
  test('move, and still reach Claude Code', () => {
    const { changes } = bridge({ 'CLAUDE.md': 'R.\r\n', 'pkg/.claude/CLAUDE.md': 'Read @../a.md\n' }, ['codex']);
    expect(changes).toEqual({
      'AGENTS.md': 'R.\r\n',
      'CLAUDE.md': '-> AGENTS.md',
      'pkg/CLAUDE.md': '-> AGENTS.md',
      'pkg/AGENTS.md': 'Read @a.md\n',
      'pkg/.claude/CLAUDE.md': null,
    });
  });

  test('leave stubs if asked to, even when Claude Code is not on the team', () => {
    const { changes } = bridge({ 'CLAUDE.md': 'R.\n' }, ['copilot'], { strategy: 'import' });
    expect(changes['.claude/CLAUDE.md']).toBe('@../AGENTS.md\n');
  });

  test('stay in a repository that has an AGENTS.md, unless asked', () => {
    const tree = { 'AGENTS.md': 'R.\n', 'CLAUDE.md': LINK, 'pkg/CLAUDE.md': 'MINE.\n' };
    expect(bridge(tree, ['claude']).changes).toEqual({});
    expect(bridge(tree, ['claude'], { move: true }).changes).toEqual({
      'pkg/AGENTS.md': 'MINE.\n',
      'pkg/CLAUDE.md': '-> AGENTS.md',
    });
  });
});

describe('the resources of a Kiro custom agent', () => {
  const STEERING = {
    'AGENTS.md': 'R.\n',
    'README.md': 'Read me.\n',
    '.kiro/steering/always.md': 'A.\n',
    '.kiro/steering/manual.md': '---\ninclusion: manual\n---\nM.\n',
  };

  test.each([
    ['a.json', '{"resources": ["file://AGENTS.md", "file://README.md"]}', '{"resources": ["file://README.md"]}'],
    ['a.json', '{"resources": ["file://.kiro/steering/always.md"]}', '{"resources": []}'],
    [
      'a.json',
      '{"resources": ["skill://x", "file://.kiro/steering/**/*.md"]}',
      '{"resources": ["skill://x", "file://.kiro/steering/manual.md"]}',
    ],
    [
      'a.md',
      '---\nresources:\n  - file://AGENTS.md\n  # mine\n  - file://README.md\n---\nP.\n',
      '---\nresources:\n  # mine\n  - file://README.md\n---\nP.\n',
    ],
    ['a.md', '---\nresources:\n- file://AGENTS.md\nname: a\n---\n', '---\nresources: []\nname: a\n---\n'],
    ['a.md', '---\nresources: ["file://AGENTS.md", \'b\']\n---\n', "---\nresources: ['b']\n---\n"],
  ])('%s: %j', (name, before, after) => {
    const path = `.kiro/agents/${name}`;
    expect(bridge({ ...STEERING, [path]: before }, ['kiro']).changes).toEqual({ [path]: after });
  });

  test('go despite the setting against inheriting, which Kiro ignores', () => {
    const tree = {
      ...STEERING,
      '.kiro/agents/a.json': '{"resources": ["file://AGENTS.md"]}',
      '.kiro/settings/cli.json': '{"chat.disableInheritingDefaultResources": true}',
    };
    expect(bridge(tree, ['kiro']).changes).toEqual({ '.kiro/agents/a.json': '{"resources": []}' });
  });
});

test('from any mix of old bridges, each text arrives once and no hand-written line is lost', () => {
  const old = (folder: string, name: string) => {
    const own = `OWN-${folder}-${name}`;
    const copy = TWO[`${folder}AGENTS.md`];
    return fc.constantFrom(undefined, LINK, '', '@AGENTS.md\n', copy, own, `@AGENTS.md\n\n${own}`, `${copy}\n${own}\n`);
  };
  const files = fc.record(
    Object.fromEntries(
      ['', 'pkg/'].flatMap((at) => ['CLAUDE', 'GEMINI'].map((name) => [`${at}${name}.md`, old(at, name)])),
    ),
  );
  const settings = fc.constantFrom(undefined, '{"context": {"fileName": ["AGENTS.md", "GEMINI.md"]}}');
  fc.assert(
    fc.property(files, settings, (chosen, setting) => {
      const entries = Object.entries({ ...chosen, '.gemini/settings.json': setting });
      const tree = { ...TWO, 'pkg/deep/a.ts': '', ...Object.fromEntries(entries.filter(([, is]) => is !== undefined)) };
      const { root } = bridge(writeTree(temporaryFolder(), tree), AGENT_IDS);
      expect(readFileSync(join(root, 'AGENTS.md'), 'utf8')).toBe(TWO['AGENTS.md']);
      for (const agent of ['claude', 'copilot', 'gemini', 'cursor', 'opencode'] as const) {
        for (const start of ['', 'pkg', 'pkg/deep']) {
          const text = told(root, agent, start);
          expect(text.match(/ROOT|PKG/g)?.sort(), `${agent} from ${start}`).toEqual(['PKG', 'ROOT']);
          const own = JSON.stringify(chosen).match(new RegExp(`OWN-[a-z/]*-${agent.toUpperCase()}`, 'g')) ?? [];
          for (const line of own) expect(text).toContain(line);
        }
      }
    }),
    { numRuns: 25 },
  );
});

test('a change to import stubs leaves no link behind', () => {
  const links = { '.claude/CLAUDE.md': { symlink: '../AGENTS.md' }, 'pkg/CLAUDE.md': LINK };
  const { changes } = bridge({ ...TWO, ...links, 'CLAUDE.md': 'Own.\n' }, ['claude'], {
    strategy: toStrategy('import'),
  });
  expect(changes).toEqual({
    'CLAUDE.md': '@AGENTS.md\n\nOwn.\n',
    '.claude/CLAUDE.md': null,
    'pkg/CLAUDE.md': '@AGENTS.md\n',
  });
});
