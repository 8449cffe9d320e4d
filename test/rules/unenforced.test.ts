import { describe, expect, test } from 'vitest';
import { reportsOn } from './support.js';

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
