import { describe, expect, test } from 'vitest';
import { Document } from '../../src/document/document.js';
import { proceduresOf } from '../../src/references/prose/procedures.js';
import { placesOf, reportsOf } from '../support/findings.js';
import type { Tree } from '../support/tree.js';

const FILES = {
  'src/a.ts': '',
  'packages/billing/a.ts': '',
  'packages/billing/b.ts': '',
  'gen/a.ts': '',
  'a.lock': '',
};
const reportsOn = (rule: string, text: string, more: Tree = {}) =>
  reportsOf(
    rule,
    { ...FILES, 'AGENTS.md': `# Shop\n\n${text}\n`, ...more },
    rule === 'misplaced' ? ['cursor'] : undefined,
  );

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

describe('procedure', () => {
  const STEPS = ['Update the log.', '**Bump** it.', '`git tag v1`', 'Push the tag.', 'Announce it.'];
  const list = (steps = STEPS, from = 1) => steps.map((step, i) => `${i + from}. ${step}\n`).join('');

  test.each([
    ['Releasing', `## Releasing\n\n${list()}`],
    ['Release checklist', `## Release checklist\n\n${STEPS.map((step) => `- [ ] ${step}\n`).join('')}`],
    ['Deploying', `## Deploying\n\n${STEPS.map((step, i) => `Step ${i + 1}: ${step}\n`).join('')}`],
    ['Publishing', '## Publishing\n\n- First, bump.\n- Then tag.\n- Next, push.\n- Wait.\n- Finally, publish.\n'],
    ['To rotate the keys', `To rotate the keys:\n\n${list()}`],
    ['Deploy', `## Deploy\n\n${list(STEPS.slice(0, 2))}\n\`\`\`\nmake\n\`\`\`\n\n${list(STEPS.slice(2), 3)}`],
    [
      'Adding a provider',
      `## Adding a provider\n${STEPS.map((step, i) => `\n### Step ${i + 1}\n\n${step}\n`).join('')}`,
    ],
  ])('finds %s from its title to its last step', (title, text) => {
    const document = new Document(`Be brief.\n\n${text}\n## Style\n\nUse tabs.\n`);
    const found = proceduresOf(document).map((one) => [
      one.title,
      one.steps,
      document.text.slice(one.start, one.end).trim(),
    ]);
    expect(found).toEqual([[title, 5, text.trim()]]);
  });

  test('four steps are enough', () => {
    expect(proceduresOf(new Document(`## Releasing\n\n${list(STEPS.slice(1))}`))).toMatchObject([{ steps: 4 }]);
  });

  test.each([
    `## Releasing\n\n${list(STEPS.slice(2))}`,
    `## Before every release\n\n${list()}`,
    `## Style\n\n${list()}`,
    `## Releasing\n\n${STEPS.map((step) => `- ${step}\n`).join('')}`,
    `## Deployments\n\n${list(['Staging', 'Canary', 'Europe', 'Asia', 'America'])}`,
  ])('leaves %j alone', (text) => {
    expect(proceduresOf(new Document(text))).toEqual([]);
  });

  test('is a hint only where every session pays for it', () => {
    const text = `## Releasing\n\n${list()}`;
    const tree = { 'AGENTS.md': text, 'web/AGENTS.md': text, '.agents/skills/release/SKILL.md': text };
    expect(placesOf('procedure', tree)).toEqual(['AGENTS.md:1']);
  });
});

test.each([
  ['- Follow best practices.', 1],
  ['- **Always** write clean, maintainable code', 1],
  ['Use tabs. Write good code and follow industry best practices. Be careful!', 1],
  ['- Follow best practices: validate input at the boundary.', 0],
  ['Handle errors properly. That means wrapping them in AppError.', 0],
  ['- Be careful with the cache.\n- Follow the Rails best practices in the wiki.', 0],
  ['Avoid rules like these:\n\n- Follow best practices.', 0],
  ['- Follow React best practices.\n- Write good tests.\n- Add comments where appropriate.', 3],
  ['Use pnpm. Follow best practices. Run the tests.', 1],
  ['Use pnpm. Be careful. That means no force pushes.', 0],
  ['- Follow these best practices.\n- Use meaningful names: no single letters.', 0],
  ['## Follow best practices', 0],
])('vague in %j', (text, count) => {
  expect(reportsOn('vague', text)).toHaveLength(count);
});

describe('unenforced', () => {
  test.each([
    ['Never edit `gen/` by hand.', "--path 'gen/**'"],
    ['**Do not** modify files in gen/; run the generator.', "--path 'gen/**'"],
    ['`a.lock` is generated; never edit it.', "--path 'a.lock'"],
    ['Never edit or delete existing files under `packages/*/a.ts`.', "--path 'packages/*/a.ts' --existing-only"],
    ['`gen/` must never be edited.', "--path 'gen/**'"],
    ['Never write to `gen/`.', "--path 'gen/**'"],
    ['Files in `gen/` are generated. Never edit them.', "--path 'gen/**'"],
    ['- 🚫 **Never:** edit `gen/`', "--path 'gen/**'"],
    ['Never run `npm test`, `dropdb` or `make`.', "--command 'npm test' --command 'dropdb' --command 'make'"],
    ['Never edit `gen/` or `a.lock` by hand.', "--path 'gen/**' --path 'a.lock'"],
    ['Never force-push.', "--command 'git push --force'"],
    ['Never force-push to main.', "--command 'git push --force main'"],
    ['NEVER run `terraform apply`.', "--command 'terraform apply'"],
    ['Never run terraform apply.', "--command 'terraform apply'"],
    ["Don't use `git push --force` - it loses work.", "--command 'git push --force'"],
  ])('offers a guard for %j', (text, flags) => {
    expect(reportsOn('unenforced', text)).toMatchObject([{ line: 3, help: `run: agentbrief guard add ${flags}` }]);
  });

  test.each([
    'Never use `any`.',
    'Do not run `pint --test --format agent`, just run `pint`.',
    'Never edit generated files.',
    'Never run `terraform apply` unless asked.',
    'Do not run `npm test` from the root.',
    'When you review:\n\n- Never run `npm test`.',
    'Never edit `missing/`.',
    'Never write `gen/` in imports.',
    'Never force-push a branch that others use.',
  ])('has none for %j', (text) => {
    expect(reportsOn('unenforced', text)).toEqual([]);
  });

  test('reads each item under a title that says never', () => {
    const text =
      '## Never\n\n- Edit `gen/`\n- Run `npm publish`\n- Skip tests. Run `npm test`.\n\n## Do\n\n- Run `npm ci`';
    expect(reportsOn('unenforced', text).map(({ line }) => line)).toEqual([5, 6]);
  });

  const BANS = '- Never edit `gen/a.ts`.\n- Never run `git push --force`.';
  const json = JSON.stringify;
  const hook = (event: string) => ({
    '.claude/settings.json': json({
      hooks: { [event]: [{ hooks: [{ command: '"$CLAUDE_PROJECT_DIR"/ci/deny.sh' }] }] },
    }),
    'ci/deny.sh': "grep -E '\\bgit\\s+push.*--force' && exit 2",
  });

  test.each([
    [
      'guards',
      { '.agentbrief/guards.json': json({ version: 1, guards: [{ path: 'gen' }, { command: 'git push -f' }] }) },
      [],
    ],
    [
      'other guards',
      { '.agentbrief/guards.json': json({ version: 1, guards: [{ path: 'src' }, { command: 'git tag' }] }) },
      [3, 4],
    ],
    ['damaged guards', { '.agentbrief/guards.json': '{' }, []],
    [
      'deny rules',
      { '.claude/settings.json': json({ permissions: { deny: ['Edit(/gen/**)', 'Bash(git push:*)'] } }) },
      [],
    ],
    [
      'other rules',
      { '.claude/settings.json': json({ permissions: { allow: ['Bash(git push *)'], deny: ['Read(gen/**)'] } }) },
      [3, 4],
    ],
    ["opencode's permissions", { 'opencode.json': json({ permission: { edit: { 'gen/*': 'deny' } } }) }, [4]],
    [
      "Codex's rules",
      { '.codex/rules/a.rules': 'prefix_rule(pattern = ["git", "push"], decision = "forbidden")' },
      [3],
    ],
    ['a hook before tools', hook('PreToolUse'), [3]],
    ['a hook after tools', hook('PostToolUse'), [3, 4]],
  ])('with %s', (_, files, lines) => {
    expect(reportsOn('unenforced', BANS, files).map(({ line }) => line)).toEqual(lines);
  });
});
