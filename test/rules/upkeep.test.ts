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

test('too-long starts one past each limit, whatever the line ends', () => {
  const lines = (count: number) => 'A rule.\r\n'.repeat(count);
  const bytes = (count: number) => `${'a'.repeat(count - 1)}\r\n`;
  const tree = (extra: number) => ({
    'AGENTS.md': lines(150 + extra),
    'a/AGENTS.md': lines(200 + extra),
    'b/AGENTS.md': bytes(10_240 + extra),
  });
  expect(placesOf('too-long', tree(0))).toEqual([]);
  expect(placesOf('too-long', tree(1))).toEqual(['AGENTS.md:1', 'a/AGENTS.md:1', 'b/AGENTS.md:1']);
});

describe('always-on-cost', () => {
  const words = (count: number) => 'word '.repeat(count);

  test('is one hint for all agents that share the largest file', () => {
    const tree = (count: number) => ({ 'AGENTS.md': words(count), 'CLAUDE.md': '@AGENTS.md\n' });
    expect(reportsOf('always-on-cost', tree(7900), ['claude', 'opencode'])).toEqual([]);
    expect(reportsOf('always-on-cost', tree(8100), ['claude', 'opencode'])).toMatchObject([
      { file: 'AGENTS.md', severity: 'hint', agents: ['claude', 'opencode'] },
    ]);
  });

  test('leaves a binary file to the rule unreadable', () => {
    expect(reportsOf('always-on-cost', { 'CLAUDE.md': `\0${words(9000)}` })).toEqual([]);
  });

  test('estimates a very large start from a sample', () => {
    const tree = Object.fromEntries(Array.from({ length: 100 }, (_, i) => [`p${i}/AGENTS.md`, words(1000)]));
    expect(reportsOf('always-on-cost', tree, ['kiro'])[0]?.message).toContain('about 100k for kiro');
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
