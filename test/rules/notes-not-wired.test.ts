import { expect, test } from 'vitest';
import { entry, JOURNAL, TASK } from '../features/memory/support.js';
import { placesOf, reportsOf } from '../support/findings.js';

const RULE = 'notes-not-wired';
const notes = { [JOURNAL]: entry('2026-01-01', 'a') };
const task = { [TASK]: 'Goal: G\nNext step: N\n' };
const hook = (command: string) =>
  JSON.stringify({ hooks: { SessionStart: [{ hooks: [{ type: 'command', command }] }] } });

test.each([
  ['no notes', { 'AGENTS.md': '# Rules\n' }],
  ['an empty journal', { 'AGENTS.md': '# Rules\n', [JOURNAL]: '# Session notes\n' }],
  ['a finished task', { 'AGENTS.md': '# Rules\n', [TASK]: 'Status: complete\nGoal: G\n' }],
  ['a CHECKPOINT.md about something else', { 'AGENTS.md': '# Rules\n', 'CHECKPOINT.md': '# Model weights\n' }],
  [
    'a rule that names the journal',
    { ...notes, 'AGENTS.md': 'Read SESSION_NOTES.md first.\n', 'CLAUDE.md': '# Own\n' },
  ],
  ['a rule that names the command', { ...notes, ...task, 'CLAUDE.md': 'Run `agentbrief resume`.\n' }],
  ['an import', { ...notes, 'CLAUDE.md': '@SESSION_NOTES.md\n' }],
  ["opencode's instructions", { ...notes, 'opencode.json': '{"instructions":["SESSION_*.md"]}' }],
  ['a hook', { ...notes, '.claude/settings.json': hook('cat SESSION_NOTES.md') }],
  [
    "a hook's script",
    {
      ...notes,
      '.claude/settings.json': hook('sh "$CLAUDE_PROJECT_DIR"/bin/start.sh'),
      'bin/start.sh': 'tail SESSION_NOTES.md',
    },
  ],
])('silent with %s', (_, tree) => {
  expect(placesOf(RULE, tree)).toEqual([]);
});

test.each([
  ['notes and a task', { ...notes, ...task, 'AGENTS.md': '# Rules\n' }, JOURNAL, ['codex']],
  ['a task that the rule leaves out', { ...notes, ...task, 'AGENTS.md': 'Read SESSION_NOTES.md.\n' }, TASK, ['codex']],
  [
    "a rule in one agent's file",
    { ...notes, 'AGENTS.md': '# Rules\n', 'CLAUDE.md': 'Read SESSION_NOTES.md.\n' },
    JOURNAL,
    ['codex'],
  ],
  [
    'a mention that nobody loads',
    { ...notes, 'AGENTS.md': '# Rules\n', 'README.md': 'See SESSION_NOTES.md.\n' },
    JOURNAL,
    ['codex'],
  ],
])('one finding for %s', (_, tree, file, agents) => {
  expect(reportsOf(RULE, tree)).toMatchObject([{ file, line: 1, severity: 'warning', agents }]);
});
