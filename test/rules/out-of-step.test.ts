import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { AgentId } from '../../src/agents/ids.js';
import { pickTeam } from '../../src/config/team.js';
import { openRepository } from '../../src/workspace/open.js';
import { alarms, alwaysRule, bridge, claudeRule, cursorRule, skill } from '../features/bridge/support.js';
import { reportsOf } from '../support/findings.js';
import { GITHUB_TOKEN } from '../support/keys.js';
import { commitAll, repository, type Tree } from '../support/tree.js';

const SHARED = '- Wrap every error.\n- Write table tests.\n- Keep the router small.\n- Sign off each commit.\n';
const ROOT = { 'AGENTS.md': SHARED, 'api/a.ts': '', 'web/b.ts': '' };
const PAIR: AgentId[] = ['codex', 'claude'];

const found = (tree: Tree | string, agents?: AgentId[]) =>
  reportsOf('out-of-step', tree, agents).map(({ severity, file, message }) => `${severity} ${file}: ${message}`);

test('agents that get nothing are one warning', () => {
  const tree = { '.cursor/rules/a.mdc': alwaysRule('A.\n'), '.github/copilot-instructions.md': 'B.\n' };
  expect(found(tree, ['codex', 'claude', 'copilot', 'cursor', 'gemini'])).toContainEqual(
    expect.stringMatching(/^warning .*: Codex, Claude Code and Gemini CLI get no instructions at all/),
  );
  expect(found({ 'CLAUDE.md': SHARED }, PAIR)).toHaveLength(1);
});

describe('copies that have drifted', () => {
  test('are named with the newer one and the lines that differ, as the one finding', () => {
    const root = repository({ ...ROOT, 'CLAUDE.md': SHARED });
    commitAll(root);
    appendFileSync(join(root, 'CLAUDE.md'), '- Open a draft first.\n');
    expect(reportsOf('out-of-step', root)).toMatchObject([
      { line: 5, agents: ['codex'], message: expect.stringContaining('is newer: only here "Open a draft first."') },
    ]);
    commitAll(root);
    appendFileSync(join(root, 'AGENTS.md'), `- Use ${GITHUB_TOKEN}\n`);
    commitAll(root);
    const [only, ...others] = alarms(root).filter(({ rule }) => rule !== 'secret');
    expect([only?.message, others]).toEqual([expect.stringContaining('is older'), []]);
    expect(only?.message).not.toContain(GITHUB_TOKEN.slice(0, 12));
  });

  test.each<[string, Tree]>([
    [
      'rules',
      {
        '.cursor/rules/a.mdc': cursorRule('api/**', SHARED),
        '.claude/rules/a.md': claudeRule('api/**', `${SHARED}- More.\n`),
      },
    ],
    [
      'patterns',
      { '.cursor/rules/a.mdc': cursorRule('api/**', SHARED), '.claude/rules/a.md': claudeRule('web/**', SHARED) },
    ],
    [
      'skills',
      {
        '.agents/skills/a/SKILL.md': skill('a', SHARED),
        '.claude/skills/a/SKILL.md': skill('a', `${SHARED}- More.\n`),
      },
    ],
  ])('include %s', (_name, tree) => {
    expect(found({ ...ROOT, 'AGENTS.md': 'Root.\n', ...tree }, ['claude', 'cursor'])).toEqual([
      expect.stringMatching(/^warning/),
    ]);
  });
});

test('an import that an agent never expands is a warning, and in a sentence a hint', () => {
  const tree = (line: string) => ({ 'AGENTS.md': `${SHARED}\n${line}\n`, 'docs/voice.md': 'Be brief.\n' });
  expect(reportsOf('out-of-step', tree('@docs/voice.md'), PAIR)).toMatchObject([
    { severity: 'warning', line: 6, end: { column: 15 }, agents: ['codex'] },
  ]);
  expect(reportsOf('out-of-step', tree('For tone, see @docs/voice.md'), PAIR)).toMatchObject([{ severity: 'hint' }]);
});

describe('what reaches part of the team', () => {
  const SKILLS = { ...ROOT, '.claude/skills/a/SKILL.md': skill('a'), '.claude/skills/b/SKILL.md': skill('b') };

  test('is one warning for a named team, and else a hint', () => {
    expect(found(SKILLS, PAIR)).toEqual([
      'warning .claude/skills/a/SKILL.md: Codex does not get this skill, nor 1 other (b)',
    ]);
    expect(reportsOf('out-of-step', SKILLS)).toMatchObject([{ severity: 'hint' }]);
  });

  test('names --move for a nested file', () => {
    expect(reportsOf('out-of-step', { ...ROOT, 'api/CLAUDE.md': 'Mine.\n' }, PAIR)).toMatchObject([
      { severity: 'warning', help: 'run: agentbrief bridge --move' },
    ]);
  });

  test.each<[string, Tree]>([
    ['an agent has no scoped rules', { ...ROOT, '.claude/rules/a.md': claudeRule('api/**', 'A.\n') }],
    ['git ignores the folder', { ...SKILLS, '.gitignore': '.agents/\n.codex/\n' }],
    ['an agent would refuse the skill', { ...ROOT, '.claude/skills/a/SKILL.md': 'No front matter.\n' }],
  ])('is a hint that does not name plain bridge where %s', (_name, tree) => {
    expect(reportsOf('out-of-step', tree, PAIR)).toMatchObject([
      { severity: 'hint', help: expect.not.stringMatching(/bridge(?! --hooks)/) },
    ]);
  });
});

test.each<[string, Tree]>([
  ['what a file adds after an import', { 'CLAUDE.md': `@AGENTS.md\n\n${SHARED}- Use plan mode.\n` }],
  [
    'a copy that only names another agent',
    { 'AGENTS.md': `# AGENTS.md\n${SHARED}Tell Codex.\n`, 'CLAUDE.md': `# CLAUDE.md\n${SHARED}Tell Claude Code.\n` },
  ],
  ['a copy that is meant to differ', { 'CLAUDE.md': `<!-- agentbrief-only claude -->\n${SHARED}- More.\n` }],
  ['a skill for one agent', { '.claude/skills/a/SKILL.md': skill('a', '<!-- agentbrief-only claude -->\n') }],
  ['a rule about its own agent', { '.cursor/rules/style.mdc': cursorRule('.cursor/rules/*.mdc', 'Be short.\n') }],
  ['a rule that AGENTS.md holds too', { '.cursor/rules/a.mdc': alwaysRule(SHARED) }],
  ['a rule that only points to AGENTS.md', { '.cursor/rules/a.mdc': alwaysRule('Follow AGENTS.md.\n') }],
  ['a skill that ships in a Python package', { 'lib/__init__.py': '', 'lib/.agents/skills/a/SKILL.md': skill('a') }],
  ['a sample', { 'examples/a/CLAUDE.md': 'Mine.\n', 'examples/a/.claude/skills/a/SKILL.md': skill('a') }],
])('is silent on %s', (_name, tree) => {
  expect(found({ ...ROOT, ...tree }, [...PAIR, 'cursor'])).toEqual([]);
});

describe('one cause is one finding', () => {
  test('for a stub in each package', () => {
    const stubs = ['', 'a/', 'b/', 'c/'].flatMap((at) => [
      [`${at}AGENTS.md`, `Rule of ${at}.\n`],
      [`${at}CLAUDE.md`, '@AGENTS.md\n'],
    ]);
    expect(reportsOf('loaded-twice', Object.fromEntries(stubs), ['claude', 'copilot'])).toMatchObject([
      { file: 'AGENTS.md', message: expect.stringContaining('likewise a/AGENTS.md, b/AGENTS.md and 1 more') },
    ]);
  });

  test('and a file that only points to the one that hides it is no loss', () => {
    const hidden = (text: string) => reportsOf('shadowed', { 'CLAUDE.md': SHARED, 'AGENTS.md': text }, PAIR);
    expect(hidden('# Agents\n\nSee [CLAUDE.md](CLAUDE.md). It is the single source of truth.\n')).toEqual([]);
    expect(hidden('See CLAUDE.md.\n\nNever push to main.\n')).toHaveLength(1);
  });

  test('and where git ignores the place for a link, the help says so', () => {
    const root = repository({ ...ROOT, 'CLAUDE.md': 'Mine.\n', '.gitignore': '.claude/\n' });
    bridge(root, ['claude', 'copilot']);
    expect(alarms(root, ['claude', 'copilot'])).toMatchObject([
      { help: expect.stringContaining('git ignores .claude/CLAUDE.md') },
    ]);
  });
});

test('a GEMINI.md among specs does not put Gemini CLI on the team', () => {
  const teamOf = (path: string) => pickTeam(openRepository(repository({ ...ROOT, [path]: 'Notes.\n' }))).agents;
  expect([teamOf('specs/001-login/GEMINI.md'), teamOf('api/GEMINI.md')]).toEqual([['codex'], ['codex', 'gemini']]);
});
