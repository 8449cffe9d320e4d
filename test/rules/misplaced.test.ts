import { describe, expect, test } from 'vitest';
import { placesOf } from '../support/findings.js';
import { reportsOn } from './support.js';

describe('misplaced', () => {
  test.each([
    ['- In `packages/billing/`, keep amounts in cents.', 'packages/billing/'],
    ['When working in packages/billing, round half up.', 'packages/billing/'],
    ['- Code under `packages/billing/` must not import React.', 'packages/billing/'],
    ['- Use integer cents in `packages/billing`.', 'packages/billing/'],
    ['## Money (`packages/billing/`)\n\n- Use cents.\n- Never round twice.', 'packages/billing/'],
    [
      '## Billing\n\n- Keep `packages/billing/a.ts` pure.\n- Use `packages/billing/b.ts` to round.',
      'packages/billing/',
    ],
    ['When working in the `gen` directory, use tabs.', 'gen/'],
    ['- In Python files, use type hints.', '*.py files'],
    ['- `**/*.tsx`: use named exports.', '*.tsx files'],
    ['- All `*.sql` files must use lower-case keywords.', '*.sql files'],
    ['- When editing `.tsx` files, prefer named exports.', '*.tsx files'],
  ])('%j is about %s', (text, subject) => {
    expect(reportsOn('misplaced', text)).toMatchObject([
      { line: 3, message: expect.stringContaining(`about ${subject}`) },
    ]);
  });

  test.each([
    '- `packages/billing/` holds the invoices.',
    '- Put new invoice types in `packages/billing/`.',
    '- For `packages/billing/`, see its own guide.',
    '- Files in `gen/` are generated, so never edit them.',
    '- When changing `packages/billing/`, run `src/a.ts` too.',
    '- In `src/`, use named exports.',
    '- In `missing/`, use named exports.',
    '## Commands\n\n- In `packages/billing/`: `npm test` (unit), `npm run lint`',
    'In the parent directory, use make.',
    '- In general, use named exports.',
  ])('%j belongs in the root', (text) => {
    expect(reportsOn('misplaced', text)).toEqual([]);
  });

  test('a rule about a kind of file is left alone when an agent has no scoped rules', () => {
    expect(placesOf('misplaced', { 'AGENTS.md': '- In Python files, use type hints.' }, ['codex'])).toEqual([]);
  });

  test('a copy of the README is one hint, and a shared first line or a link is none', () => {
    const lines = [...'abcd'].map((name) => `Shop sells the product ${name} to small businesses.\n\n`);
    const readme = { 'README.md': lines.join('') };
    expect(reportsOn('misplaced', lines.join(''), readme)).toMatchObject([{ line: 3, severity: 'hint' }]);
    expect(reportsOn('misplaced', `${lines[0]}Be brief.`, readme)).toEqual([]);
    expect(placesOf('misplaced', { ...readme, 'AGENTS.md': { symlink: 'README.md' } })).toEqual([]);
  });
});
