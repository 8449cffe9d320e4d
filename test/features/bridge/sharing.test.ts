import { existsSync, readFileSync, readlinkSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { AgentId } from '../../../src/agents/ids.js';
import { runCli } from '../../support/cli.js';
import { repository, type Tree, temporaryFolder, writeTree } from '../../support/tree.js';
import { alarms, alwaysRule, bridge, claudeRule, copilotRule, cursorRule, kiroRule, skill, told } from './support.js';

const RULED: AgentId[] = ['claude', 'kiro', 'copilot', 'copilot-vscode', 'cursor'];
const BODY = 'First MARK.\n\nSecond.\n\nThird.\n';
const [SOURCE, COPY] = ['.cursor/rules/api.mdc', '.claude/rules/api.md'];
const FILES = { 'AGENTS.md': 'Root.\n', 'api/a.ts': '', 'web/api/b.ts': '', 'web/c.ts': '', 'd.ts': '' };

const folder = (tree: Tree) => writeTree(temporaryFolder(), { ...FILES, ...tree });
const read = (root: string, path: string) => readFileSync(join(root, path), 'utf8');
const edit = (root: string, path: string, from: string, to: string) =>
  writeFileSync(join(root, path), read(root, path).replace(from, to));
const marks = (root: string, agent: AgentId, file: string) => told(root, agent, file).match(/MARK/g)?.length ?? 0;

describe('a scoped rule', () => {
  test.each([
    [SOURCE, cursorRule('api/**/*.ts', BODY)],
    [COPY, claudeRule('api/**/*.ts', BODY)],
    ['.github/instructions/api.instructions.md', copilotRule('api/**/*.ts', BODY)],
    ['.kiro/steering/api.md', kiroRule('api/**/*.ts', BODY).replaceAll('\n', '\r\n')],
  ])('written as %s reaches each agent once, for its files alone', (path, text) => {
    const root = folder({ [path]: text });
    // VS Code tries each pattern at any depth.
    expect(bridge(root, RULED).inexact.filter(({ agent }) => agent !== 'copilot-vscode')).toEqual([]);
    expect(read(root, path)).toBe(text);
    for (const agent of RULED)
      expect([agent, marks(root, agent, 'api/a.ts'), marks(root, agent, 'd.ts')]).toEqual([agent, 1, 0]);
    expect(alarms(root, RULED)).toEqual([]);
  });

  test('that only VS Code needs is renewed like any other', () => {
    const root = folder({
      [COPY]: claudeRule('api/**', BODY),
      '.github/instructions/b.instructions.md': copilotRule('web/**', 'B.\n'),
    });
    expect(bridge(root, RULED).repaired.map(({ mismatch }) => mismatch.kind)).not.toContain('stale');
    edit(root, COPY, 'Second', '2nd');
    bridge(root, RULED);
    for (const agent of RULED) expect(told(root, agent, 'api/a.ts').match(/2nd|Second/g)).toEqual(['2nd']);
  });

  test('costs Claude Code nothing extra, and keeps to the root where its source does', () => {
    const root = folder({ [SOURCE]: cursorRule('*.ts', BODY) });
    bridge(root, ['claude', 'cursor']);
    expect(read(root, COPY)).toContain(`# agentbrief: copy of ${SOURCE}`);
    expect(told(root, 'claude', 'd.ts')).toBe(`Root.\n${BODY.trim()}`);
    bridge(root, RULED);
    expect(marks(root, 'claude', 'web/c.ts')).toBe(0);
    for (const agent of RULED) expect([agent, marks(root, agent, 'd.ts')]).toEqual([agent, 1]);
  });

  test('in a package keeps to that package', () => {
    const root = folder({ [`web/${SOURCE}`]: cursorRule('api/**', BODY) });
    expect(bridge(root, RULED).inexact).toEqual([]);
    for (const agent of RULED)
      expect([marks(root, agent, 'web/api/b.ts'), marks(root, agent, 'api/a.ts')]).toEqual([1, 0]);
  });

  test('that a format cannot say exactly is pointed out, with the files', () => {
    const root = folder({ [COPY]: `---\npaths:\n  - "**/*.ts"\n  - "!d.ts"\n---\n${BODY}` });
    expect(bridge(root, ['claude', 'cursor']).inexact).toEqual([
      { path: SOURCE, source: COPY, agent: 'cursor', extra: ['d.ts'], missed: [] },
    ]);
  });

  test('keeps its links leading where they did, and overwrites nothing', () => {
    const root = folder({
      '.cursor/rules/a/b.mdc': cursorRule('api/**', 'See [it](../../../d.ts) and [that](api/a.ts).\n'),
      [SOURCE]: cursorRule('api/**', BODY),
      [COPY]: 'Something else, by hand.\n',
    });
    expect(bridge(root, ['claude', 'cursor']).paths).toEqual(['.claude/rules/a-b.md']);
    expect(read(root, '.claude/rules/a-b.md')).toContain('See [it](../../d.ts) and [that](api/a.ts).');
  });

  test('stays with the agents that a comment names', () => {
    const root = folder({ [SOURCE]: cursorRule('api/**', BODY) });
    bridge(root, ['claude', 'kiro', 'cursor']);
    edit(root, SOURCE, 'First', '<!-- agentbrief-only cursor, kiro -->\nFirst');
    expect(bridge(root, ['claude', 'kiro', 'cursor']).paths).toEqual([COPY, '.kiro/steering/api.md']);
    expect(existsSync(join(root, COPY))).toBe(false);
  });
});

describe('a copy', () => {
  const TEAM: AgentId[] = ['claude', 'kiro', 'cursor'];
  function bridged() {
    const root = folder({ [SOURCE]: cursorRule('api/**', BODY) });
    bridge(root, TEAM);
    return root;
  }

  test.each<[string, [string, string, string][], string]>([
    ['follows its source', [[SOURCE, 'Second', '2nd']], 'First MARK.\n\n2nd.\n\nThird.'],
    ['takes an edit back', [[COPY, 'Third', '3rd']], 'First MARK.\n\nSecond.\n\n3rd.'],
    [
      'is merged with its source and other copies',
      [
        [SOURCE, 'First', '1st'],
        [COPY, 'Third.\n', 'Third.\nFourth.\n'],
        ['.kiro/steering/api.md', 'Second', '2nd'],
      ],
      '1st MARK.\n\n2nd.\n\nThird.\nFourth.',
    ],
  ])('%s', (_name, edits, body) => {
    const root = bridged();
    for (const change of edits) edit(root, ...change);
    expect(alarms(root, TEAM)).toMatchObject([{ rule: 'out-of-step', file: SOURCE, help: 'run: agentbrief bridge' }]);
    bridge(root, TEAM);
    for (const agent of TEAM) expect(told(root, agent, 'api/a.ts')).toContain(body);
    expect(alarms(root, TEAM)).toEqual([]);
  });

  test.each([SOURCE, COPY])('shares new patterns that were written in %s', (path) => {
    const root = bridged();
    edit(root, path, 'api/**', 'web/**');
    bridge(root, TEAM);
    for (const agent of TEAM) expect([marks(root, agent, 'web/c.ts'), marks(root, agent, 'api/a.ts')]).toEqual([1, 0]);
  });

  test('that conflicts with its source changes nothing, and both are shown', () => {
    const root = repository({ ...FILES, [SOURCE]: cursorRule('api/**', BODY) });
    bridge(root, TEAM);
    edit(root, SOURCE, 'Second', 'Ours');
    edit(root, COPY, 'Second', 'Theirs');
    expect(bridge(root, TEAM).paths).toEqual([]);
    expect(runCli(root, ['bridge', '--agent', TEAM.join()]).stdout).toMatch(/conflict[\s\S]*-Ours\.\n +\+Theirs\./);
    expect(alarms(root, TEAM)).toMatchObject([{ file: COPY, help: expect.not.stringContaining('bridge') }]);
    edit(root, COPY, 'Theirs', 'Ours');
    bridge(root, TEAM);
    expect(alarms(root, TEAM)).toEqual([]);
  });

  test('whose source is gone goes too, unless it was edited', () => {
    const root = bridged();
    edit(root, COPY, 'Second', 'Mine');
    rmSync(join(root, SOURCE));
    expect(bridge(root, TEAM).paths).toEqual(['.kiro/steering/api.md']);
    expect(alarms(root, TEAM)).toMatchObject([{ file: COPY, message: expect.stringContaining('an edited copy') }]);
  });

  test('made by hand is adopted if it is equal, and then kept so', () => {
    const root = folder({
      [SOURCE]: cursorRule('api/**', BODY),
      '.claude/rules/other-name.md': claudeRule('api/**/*', BODY),
    });
    expect(bridge(root, ['claude', 'cursor']).paths).toHaveLength(1);
    edit(root, SOURCE, 'Second', '2nd');
    bridge(root, ['claude', 'cursor']);
    expect(told(root, 'claude', 'api/a.ts')).toContain('2nd');
  });

  test('in a checkout with other line ends is not taken for edited, and repeats no finding', () => {
    const root = folder({ [SOURCE]: cursorRule('api/**', 'Handlers are in `api/gone.ts`.\n') });
    bridge(root, TEAM);
    writeFileSync(join(root, COPY), read(root, COPY).replaceAll('\n', '\r\n'));
    expect(bridge(root, TEAM).paths).toEqual([]);
    expect(alarms(root, TEAM)).toMatchObject([{ rule: 'stale-path', file: SOURCE }]);
  });
});

describe('always-on text', () => {
  const TREE = { '.cursor/rules/a.mdc': alwaysRule('Keep to MARK.\n') };

  test('in a rule and a Copilot file reaches five agents once', () => {
    const team: AgentId[] = ['codex', 'claude', 'copilot', 'cursor', 'gemini'];
    const root = writeTree(temporaryFolder(), { ...TREE, '.github/copilot-instructions.md': 'Mind OTHER.\n' });
    bridge(root, team);
    for (const agent of team) expect(told(root, agent).match(/MARK|OTHER/g)).toEqual(['OTHER', 'MARK']);
    expect(readlinkSync(join(root, '.github/copilot-instructions.md'))).toBe('../AGENTS.md');
    expect(alarms(root, team)).toEqual([]);
  });

  test('is copied where every agent has rules, and moves for a guessed team only when asked', () => {
    const root = folder(TREE);
    expect(bridge(root, ['claude', 'cursor'], { isTeamInferred: true }).paths).toEqual(['.claude/rules/a.md']);
    bridge(root, ['claude', 'cursor'], { isTeamInferred: true, move: true });
    for (const agent of ['codex', 'claude', 'cursor'] as const) expect(marks(root, agent, 'd.ts')).toBe(1);
  });

  test.each<[string, Tree]>([
    ["past Codex's limit", { 'web/AGENTS.md': `${'x'.repeat(32_750)}\n` }],
    ['from under a reference', { 'AGENTS.md': 'See a.mdc.\n' }],
  ])('never moves %s', (_name, tree) => {
    expect(bridge(folder({ ...TREE, ...tree }), ['codex', 'cursor']).paths).toEqual([]);
  });

  test('that was added to a copy of AGENTS.md moves there when asked', () => {
    const root = folder({
      'AGENTS.md': '- Wrap every error.\n- Two.\n- Three.\n',
      'CLAUDE.md': '- Wrap every error.\n- Two.\n- Three.\n- MARK.\n',
    });
    bridge(root, ['codex', 'claude'], { move: true });
    expect([marks(root, 'codex', 'd.ts'), readlinkSync(join(root, 'CLAUDE.md'))]).toEqual([1, 'AGENTS.md']);
  });
});

describe('a skill', () => {
  const OWN = '.claude/skills/ship';
  const TEAM: AgentId[] = ['codex', 'claude', 'kiro', 'copilot', 'cursor', 'gemini', 'opencode'];
  const listed = (root: string, agent: AgentId) => told(root, agent).match(/^- ship|<name>ship/gm)?.length;

  test('is shared through one link for each folder', () => {
    const root = folder({ [`${OWN}/SKILL.md`]: skill('ship'), 'GEMINI.md': { symlink: 'AGENTS.md' } });
    expect(bridge(root, TEAM).paths).toEqual(['.agents/skills', '.kiro/skills']);
    for (const agent of TEAM) expect([agent, listed(root, agent)]).toEqual([agent, 1]);
  });

  test('gets a link of its own in a folder that has others, unless only people may start it', () => {
    const root = folder({
      [`${OWN}/SKILL.md`]: skill('ship'),
      '.claude/skills/deploy/SKILL.md': skill('deploy').replace('name', 'disable-model-invocation: true\nname'),
      '.agents/skills/trim/SKILL.md': skill('trim'),
    });
    expect(bridge(root, ['codex', 'claude']).paths).toEqual(['.agents/skills/ship', '.claude/skills/trim']);
  });

  test('without links is copied whole, and kept in step both ways', () => {
    const root = folder({ [`${OWN}/SKILL.md`]: skill('ship', BODY), [`${OWN}/run.sh`]: 'one\n' });
    const run = () => bridge(root, ['codex', 'claude'], { links: false });
    expect(run().paths).toEqual(['.agents/skills/ship/SKILL.md', '.agents/skills/ship/run.sh']);
    edit(root, `${OWN}/SKILL.md`, 'First', '1st');
    edit(root, '.agents/skills/ship/SKILL.md', 'Third', '3rd');
    edit(root, '.agents/skills/ship/run.sh', 'one', 'two');
    run();
    expect(read(root, `${OWN}/SKILL.md`)).toBe(skill('ship', '1st MARK.\n\nSecond.\n\n3rd.\n'));
    expect(read(root, `${OWN}/run.sh`)).toBe('two\n');
    rmSync(join(root, OWN), { recursive: true });
    expect(run().edits.map(({ after }) => after.kind)).toEqual(['absent', 'absent']);
  });
});
