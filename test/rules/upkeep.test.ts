import { describe, expect, test } from 'vitest';
import { placesOf, reportsOf } from '../support/findings.js';

const levelsOf = (rule: string, text: string) =>
  reportsOf(rule, { 'AGENTS.md': text }).map(({ severity, line }) => `${severity} ${line}`);

test.each([
  ['## 2026-04-06\n\nFixed the login.\n\n## 2026-04-08 — tests\n\nAdded tests.', ['warning 1']],
  ['Be brief.\n\n- **24.12.2026**: fixed the login\n- [Dec 25, 2026] WIP on refunds', ['warning 3']],
  ['## Progress\n\n| Day | What |\n|-|-|\n| 2026/4/6 | login |\n| 2026/4/8 | tests |', ['warning 5']],
  ['- 2026年4月6日 修复了登录\n- 2026年4月8日 完成了测试', ['warning 1']],
  ['## Recent updates\n\n### Chat history (2026-04-06)\n\nIt is saved.', ['hint 3']],
  ['## Session 2026-04-06\n\nFixed the login. Next: add a test.', ['hint 1']],
  ['- Fixed the login (2026-04-06)\n- Rolled back the cache on 2026-04-08.', ['warning 1']],
  ['2026-04-06: fixed the login.\n2026-04-08: added tests.', ['warning 1']],
  ['## Log\n\n- Apr 6: login\n- April 8: tests', ['warning 3']],
  ['## Status (2026-04-06)\n\nStable.', []],
  ['## Decisions\n\n- 2026-04-06: removed Redis for good\n- 2026-04-08: migrated to uv', []],
  ['- 2026-04-06 is the oldest API version.\n- 2027-01-31 ends support for it.', []],
  ['```md\n## 2026-04-06\nFixed a.\n## 2026-04-08\nFixed b.\n```', []],
])('journal in %j', (text, levels) => {
  expect(levelsOf('journal', text)).toEqual(levels);
});

test('imported notes are meant to be a journal', () => {
  const notes = '## 2026-04-06\n\nFixed a.\n\n## 2026-04-08\n\nFixed b.\n';
  const tree = { 'CLAUDE.md': '@SESSION_NOTES.md\n@rules.md\n', 'SESSION_NOTES.md': notes, 'rules.md': `${notes}\n` };
  expect(placesOf('journal', tree)).toEqual(['rules.md:1']);
});

test.each([
  ['# A\n\n<!-- Generated at 2026-04-06T09:41:07Z -->', ['warning 3']],
  ['Generated: 2026-04-06', ['hint 1']],
  ['Last updated: 2026-04-06', []],
  ['Headers read `Generated at 2026-04-06T09:41:07Z`.\n\n```\nUpdated: 2026-04-06 09:41\n```', []],
])('cache-buster in %j', (text, levels) => {
  expect(levelsOf('cache-buster', text)).toEqual(levels);
});

describe('the size hint', () => {
  const facts = (count: number) => 'The queue hands each order to one worker.\r\n'.repeat(count);
  const long = `# Shop\r\n\r\nBe brief.\r\n\r\n## Architecture\r\n\r\n${facts(150)}`;

  test('is one for the repository, and names what would move and the budget that moves it', () => {
    const tree = { 'AGENTS.md': long, 'CLAUDE.md': '@AGENTS.md\n', 'a/AGENTS.md': long };
    expect(reportsOf('too-long', tree, ['claude', 'codex'])).toMatchObject([
      {
        file: 'AGENTS.md',
        message: expect.stringContaining('few tasks need "Architecture"'),
        help: expect.stringMatching(/^agentbrief split --fit \d+ --start \. would save about 1\.\dk$/),
      },
    ]);
  });

  test.for([
    ['a short file', { 'AGENTS.md': long.replace(facts(150), facts(140)) }],
    ['a long file of which nothing can move', { 'AGENTS.md': long.replace('Architecture', 'Security') }],
    ['a long nested file or skill', { 'a/AGENTS.md': long, '.agents/skills/a/SKILL.md': long }],
    ['a configured budget', { 'AGENTS.md': long, 'agentbrief.json': '{ "budgets": { "codex": 9000 } }' }],
    ['a chain that has the hint near-limit', { 'AGENTS.md': long, 'a/AGENTS.md': facts(590) }],
  ])('is not given for %s', ([, tree]) => {
    expect(reportsOf('too-long', tree, ['codex'])).toEqual([]);
  });
});

describe('always-on-cost', () => {
  const words = (count: number) => 'word '.repeat(count);

  test('says nothing without a budget, and leaves a binary file to the rule unreadable', () => {
    expect(reportsOf('always-on-cost', { 'CLAUDE.md': words(9000) })).toEqual([]);
    const budget = { 'agentbrief.json': '{ "budgets": { "claude": 100 } }' };
    expect(reportsOf('always-on-cost', { ...budget, 'CLAUDE.md': `\0${words(9000)}` })).toEqual([]);
  });

  test('is an error past a configured budget, from any start folder', () => {
    const tree = (codex: number) => ({
      'AGENTS.md': words(40),
      'web/AGENTS.md': words(60),
      'agentbrief.json': JSON.stringify({ budgets: { codex } }),
    });
    expect(reportsOf('always-on-cost', tree(100))).toEqual([]);
    expect(reportsOf('always-on-cost', tree(99))).toMatchObject([
      {
        file: 'web/AGENTS.md',
        severity: 'error',
        message: 'a session in web starts with more tokens than the budget of 99: about 100 for codex',
      },
    ]);
  });
});
