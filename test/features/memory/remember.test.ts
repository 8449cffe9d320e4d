import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Draft } from '../../../src/edit/draft.js';
import { planRemember } from '../../../src/features/memory/remember.js';
import { openRepository } from '../../../src/workspace/open.js';
import { runCli, runJson } from '../../support/cli.js';
import { GITHUB_TOKEN } from '../../support/keys.js';
import { git, repository } from '../../support/tree.js';
import { committed, read } from './support.js';

function after(text: string, decision: string, draft = new Draft(openRepository(repository({})))) {
  draft.writeText('AGENTS.md', text);
  planRemember(draft, '', decision);
  return draft.readText('AGENTS.md') ?? '';
}

test.each([
  ['# Rules', '# Rules\n\n## Decisions\n\n- Use Y.\n'],
  [
    '## Decisions\r\n* Old\r\n  one.  \r\n\r\n## Tests\r\n',
    '## Decisions\r\n* Old\r\n  one.  \r\n* Use Y.\r\n\r\n## Tests\r\n',
  ],
  ['## РЕШЕНИЯ\nProse.\n## Tests\n', '## РЕШЕНИЯ\nProse.\n\n- Use Y.\n\n## Tests\n'],
  ['```\n## Decisions\n```\n', '```\n## Decisions\n```\n\n## Decisions\n\n- Use Y.\n'],
  ['- use\n  `y`\n', '- use\n  `y`\n'],
])('%j', (text, expected) => {
  expect(after(text, 'Use Y.')).toBe(expected);
});

test.each([
  ['2026-12-24: Use Y.', 'Use Y.'],
  ['On 24.12.2026 we chose Y', 'we chose Y'],
  ['Use Y (2026-12-24).', 'Use Y.'],
  ['Support for X ends on 2027-04-30.', 'Support for X ends on 2027-04-30.'],
])('%s is saved as %s', (typed, saved) => {
  expect(after('', typed)).toBe(`## Decisions\n\n- ${saved}\n`);
});

test('only ever inserts, and only once', () => {
  const draft = new Draft(openRepository(repository({})));
  const lines = fc.array(fc.constantFrom('## Decisions', '# Title', '- item', '  more', 'prose', '', '---'));
  fc.assert(
    fc.property(lines, fc.constantFrom('Use Y.', '# not a heading', '<!-- y'), (parts, decision) => {
      const once = after(parts.join('\n'), decision, draft);
      const words = (text: string) => text.split('\n').filter((line) => line && line !== '## Decisions');
      expect(words(once).filter((line) => !line.includes(decision))).toEqual(words(parts.join('\n')));
      expect(once).toContain(decision);
      expect(after(once, decision, draft)).toBe(once);
    }),
  );
});

test('goes to the nearest file unless one above has it, and can be undone', () => {
  const root = committed({ 'AGENTS.md': '- Use X.\n', 'web/AGENTS.md': '# Web\n', 'web/app/a.ts': '' });
  const cwd = join(root, 'web/app');
  expect(runJson(cwd, ['remember', 'Use X'])).toMatchObject({ path: 'AGENTS.md', written: false });
  expect(runJson(cwd, ['remember', 'Use Y'])).toMatchObject({ path: 'web/AGENTS.md', written: true, warnings: [] });
  expect(read(root, 'web/AGENTS.md')).toContain('- Use Y');
  runJson(root, ['undo']);
  expect(runCli(cwd, ['remember', GITHUB_TOKEN]).status).toBe(2);
  expect(git(root, 'status', '--porcelain')).toBe('');
});

test.each([
  [{ 'AGENTS.md': `${'x'.repeat(32_760)}\n` }, 'codex is over its budget: it cuts AGENTS.md'],
  [{ 'web/AGENTS.md': `${'x'.repeat(32_750)}\n` }, 'codex is over its budget when started in web'],
  [{ 'agentbrief.json': '{"budgets":{"codex":5}}' }, 'tokens at start, of 5'],
  [{ 'CLAUDE.md': '# Own\n' }, 'AGENTS.md does not reach claude'],
])('warns: %#', (files, warning) => {
  expect(runCli(committed(files), ['remember', 'Use Y, because Z.'])).toMatchObject({
    status: 0,
    stderr: expect.stringContaining(warning),
  });
});
