import { describe, expect, test } from 'vitest';
import { placesOf, reportsOf } from '../support/findings.js';

const MERGE = `${'<'.repeat(7)} HEAD\n- Always use pnpm.\n=======\n- Always use npm.\n${'>'.repeat(7)} topic\n`;

test.for([
  ['AGENTS.md', `# Shop\n\n${MERGE}`, 3],
  ['AGENTS.md', `# Shop\n\n${MERGE}`.replaceAll('\n', '\r\n'), 3],
  ['AGENTS.md', `\`\`\`sh\n${MERGE}\`\`\`\n`, 2],
  ['.claude/agents/a.md', MERGE, 1],
])('an unresolved merge in %s is one finding', ([path, text, line]) => {
  expect(placesOf('conflict', { [path]: text })).toEqual([`${path}:${line}`]);
});

test('an example of the markers is none', () => {
  expect(placesOf('conflict', { 'AGENTS.md': `A conflict looks like this:\n\n\`\`\`\n${MERGE}\`\`\`\n` })).toEqual([]);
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
