import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Document } from '../../src/document/document.js';
import { sentencesOf } from '../../src/document/sentences.js';
import { placesOf, reportsOf } from '../support/findings.js';

describe('sentences', () => {
  const split = (text: string) => sentencesOf(new Document(text)).map((sentence) => sentence.text);

  test('end at full stops outside code, in any script', () => {
    expect(split('# No. Not this\n\n- Run `git add . A`, e.g. Now. **Stop!** 好。是\n\n```\nNo.\n```')).toEqual([
      'Run `git add . A`, e.g. Now.',
      '**Stop!**',
      '好。',
      '是',
    ]);
  });

  test('are spans of the text, in order', () => {
    const piece = fc.constantFrom('A b', '. ', '`', '\n', '\r\n', '- ', '> ', '。', '**', '🙂', '\n\n');
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
        const document = new Document(pieces.join(''));
        let done = 0;
        for (const { start, end, text } of sentencesOf(document)) {
          expect(start).toBeGreaterThanOrEqual(done);
          expect(document.text.slice(start, end).trimEnd()).toBe(text);
          done = end;
        }
      }),
    );
  });
});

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

describe('conflict', () => {
  test.each([
    ['Always use pnpm. Never use npm.', 'Always use npm. Never use pnpm.'],
    ['Use `pnpm` for package management.', 'This project uses **yarn**.'],
    ['Package manager: pnpm', 'Use npm, not yarn.'],
    ['Use uv instead of pip or poetry.', 'Always use poetry to install dependencies.'],
    ['Never use npm or yarn.', 'Use yarn; keep the lock file.'],
    ['Always use semicolons.', '**IMPORTANT:** NEVER use semicolons!'],
    ['You must squash commits before merging.', 'Don’t squash commits before merging.'],
    ['Use default exports.', 'Do not use default exports.'],
    ['Only use pnpm.', 'Install dependencies with npm.'],
    ['必须使用分号。', '禁止使用分号。'],
  ])('%s / %s', (first, second) => {
    const tree = { 'AGENTS.md': `# Shop\n\n- ${first}\n\n## Coding conventions\n\n- ${second}\n` };
    expect(reportsOf('conflict', tree)).toMatchObject([{ severity: 'error', line: 7 }]);
  });

  test.each([
    '- Always use pnpm. Never use npm.\n- Use pnpm, not yarn.',
    '- Use pnpm.\n- Use uv.',
    '- Use spaces.\n- Use 2 spaces.',
    '**Python**\n\n- Use 4 spaces\n\n**TypeScript**\n\n- Use 2 spaces',
    '- Go\n  - Always use tabs\n- YAML\n  - Never use tabs',
    '- Use 4 spaces\n\nFor the frontend we differ.\n\n- Use 2 spaces',
    '- Use pnpm.\n- Use npm for publishing.\n- Use bun as the runtime.',
    '- Always use mocks in unit tests.\n- Never use mocks in integration tests.',
    '## Frontend\n\nAlways use pnpm.\n\n## Legacy\n\nAlways use npm.',
    'In Go:\n\n- Always use tabs.\n\nIn YAML:\n\n- Never use tabs.',
    'Always use pnpm.\n\nThe docs site is older. Use yarn.',
    'Always do this:\n\n    a\n\nNever do this:\n\n    b',
    'Always use pnpm.\n\n```md\nAlways use npm.\n```',
  ])('is not provable in %j', (text) => {
    expect(placesOf('conflict', { 'AGENTS.md': `# Shop\n\n${text}\n` })).toEqual([]);
  });

  test('is a warning between files that load together', () => {
    const tree = { 'AGENTS.md': 'Always use pnpm.\n', 'web/AGENTS.md': '# Web\n\nAlways use yarn.\n' };
    expect(reportsOf('conflict', tree)).toMatchObject([
      { file: 'web/AGENTS.md', severity: 'warning', message: 'this contradicts AGENTS.md:1, "Always use pnpm."' },
    ]);
    expect(placesOf('conflict', { ...tree, 'web/yarn.lock': '' })).toEqual([]);
    expect(placesOf('conflict', { 'CLAUDE.md': '@a.md\n\nUse npm.\n', 'a.md': 'Use pnpm.\n' })).toHaveLength(1);
  });

  test.each([
    ['Use tabs for indentation.', 'Use spaces for indentation.'],
    ['Indent with 2 spaces.', 'Use 4-space indentation.'],
    ['Use single quotes.', 'Use double quotes.'],
  ])('%s / %s is a warning within one file only', (first, second) => {
    expect(reportsOf('conflict', { 'AGENTS.md': `- ${first}\n- ${second}\n` })).toMatchObject([
      { severity: 'warning' },
    ]);
    expect(placesOf('conflict', { 'AGENTS.md': first, 'api/AGENTS.md': second })).toEqual([]);
  });

  test('needs one session that has both', () => {
    const [pnpm, yarn] = ['Always use pnpm.\n', 'Always use yarn.\n'];
    expect(placesOf('conflict', { 'a/AGENTS.md': pnpm, 'b/AGENTS.md': yarn })).toEqual([]);
    expect(placesOf('conflict', { 'AGENTS.md': pnpm, 'GEMINI.md': yarn })).toEqual([]);
  });
});
