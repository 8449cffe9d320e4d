import { describe, expect, test } from 'vitest';
import { placesOf, reportsOf } from '../support/findings.js';

describe('repeats-parent', () => {
  const RULE = 'Run the full test suite before opening a pull request.';

  test('sees through emphasis, case and wrapping, and names the original', () => {
    const tree = {
      'AGENTS.md': `# Shop\n\nBe brief. ${RULE}\n`,
      'web/app/AGENTS.md':
        '# Web\r\n\r\n- Use hooks.\r\n- **run** the full test suite\r\n  before opening a pull request\r\n',
    };
    expect(reportsOf('repeats-parent', tree)).toMatchObject([
      { file: 'web/app/AGENTS.md', line: 4, message: 'AGENTS.md:3 already says this', agents: ['codex'] },
    ]);
  });

  test.each(['- Never commit secrets.', '1. Always squash before you merge.'])('finds %j', (rule) => {
    expect(placesOf('repeats-parent', { 'AGENTS.md': rule, 'a/AGENTS.md': `# A\n\n${rule}` })).toEqual([
      'a/AGENTS.md:3',
    ]);
  });

  test('makes one finding of a passage, and of a copy', () => {
    const rules = [...'abcde'].map((name) => `- Keep module ${name} free of side effects.\n`);
    const root = rules.join('');
    const tree = { 'AGENTS.md': root, 'a/AGENTS.md': rules.slice(1).join(''), 'b/AGENTS.md': rules.join('- Own.\n') };
    expect(placesOf('repeats-parent', tree)).toEqual(['a/AGENTS.md:1', 'b/AGENTS.md:1']);
  });

  test.each([
    ['siblings', { 'a/AGENTS.md': RULE, 'b/AGENTS.md': `# B\n\n${RULE}` }],
    ['a whole copy, which is loaded twice', { 'AGENTS.md': RULE, 'a/AGENTS.md': RULE }],
    ["another agent's root", { 'CLAUDE.md': RULE, 'a/AGENTS.md': `# A\n\n${RULE}` }],
    ['a scoped rule', { '.claude/rules/a.md': `---\npaths: ["a/**"]\n---\n${RULE}`, 'a/CLAUDE.md': RULE }],
    ['a template', { 'AGENTS.md': RULE, 'templates/a/AGENTS.md': `# A\n\n${RULE}` }],
    ['a step', { 'AGENTS.md': RULE, 'a/AGENTS.md': `1. Build it.\n2. ${RULE}` }],
    ['a rule with a condition above', { 'AGENTS.md': `When you touch the API:\n\n- ${RULE}`, 'a/AGENTS.md': RULE }],
    ['an opposite list', { 'AGENTS.md': `## Don't\n\n- ${RULE}`, 'a/AGENTS.md': RULE }],
    [
      'a path that each folder has',
      {
        'AGENTS.md': 'Export everything from `src/index.ts` by name.',
        'a/AGENTS.md': '# A\n\nExport everything from `src/index.ts` by name.',
        'src/index.ts': '',
        'a/src/index.ts': '',
      },
    ],
  ])('leaves %s alone', (_, tree) => {
    expect(placesOf('repeats-parent', tree)).toEqual([]);
  });
});
