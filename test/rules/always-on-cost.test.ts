import { describe, expect, test } from 'vitest';
import { reportsOf } from '../support/findings.js';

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
