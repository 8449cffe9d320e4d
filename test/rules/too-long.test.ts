import { describe, expect, test } from 'vitest';
import { reportsOf } from '../support/findings.js';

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
    [
      'a saving too small for a change',
      { 'AGENTS.md': `## Security\n\n${facts(100)}\n## Architecture\n\n${facts(60)}` },
    ],
    ['a long nested file or skill', { 'a/AGENTS.md': long, '.agents/skills/a/SKILL.md': long }],
    ['a configured budget', { 'AGENTS.md': long, 'agentbrief.json': '{ "budgets": { "codex": 9000 } }' }],
    ['a chain that has the hint near-limit', { 'AGENTS.md': long, 'a/AGENTS.md': facts(590) }],
  ])('is not given for %s', ([, tree]) => {
    expect(reportsOf('too-long', tree, ['codex'])).toEqual([]);
  });
});
