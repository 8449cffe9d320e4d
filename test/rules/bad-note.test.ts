import { expect, test } from 'vitest';
import { entry, JOURNAL, sample, TASK } from '../features/memory/support.js';
import { placesOf, reportsOf } from '../support/findings.js';
import { GITHUB_TOKEN } from '../support/keys.js';

const RULE = 'bad-note';
const good = entry('2026-01-01', 'a');
const log = 'at run (file.js:1:1)\n'.repeat(60);

test.each([
  { [JOURNAL]: sample('notes-format-1.md'), [TASK]: sample('checkpoint-format-1.md') },
  { [JOURNAL]: sample('notes-russian.md'), [TASK]: sample('checkpoint-russian.md') },
  { [JOURNAL]: sample('notes-typed.md'), [TASK]: 'Status: complete\nGoal: G\n' },
  { [JOURNAL]: `${good}### Changed files\n\n${'- `src/a.ts`\n'.repeat(80)}` },
  { 'CHECKPOINT.md': '# Model weights\n', 'SESSION_NOTES.archive.md': '## 2020-01-01 — bare\n' },
])('silent: %#', (tree) => {
  expect(placesOf(RULE, tree)).toEqual([]);
});

test.each([
  [JOURNAL, `${good}## 2026-01-02 — b\n\nWorked on things.\n`, 15, 'this note lacks "Result" and "Next step"'],
  [JOURNAL, good.replace('After a.', ''), 1, 'this note lacks "Next step"'],
  [JOURNAL, good.replace('Not run.', `\`\`\`\n${log}\`\`\``), 7, 'pasted log (62 lines)'],
  [JOURNAL, good.replace('Did a.', log), 3, 'pasted log (60 lines)'],
  [JOURNAL, `${good}### Result\n\nOf another note.\n`, 15, '"Result" comes twice'],
  [JOURNAL, entry('03/04/2026', 'a'), 1, '"03/04/2026" is not one certain day'],
  [JOURNAL, good.replace('Did a.', GITHUB_TOKEN), 5, 'a secret (GitHub token)'],
  [JOURNAL, `${good}<<<<<<< a\n=======\n>>>>>>> b\n`, 15, 'merge conflict'],
  [TASK, 'Goal: G\n', 1, 'this checkpoint lacks "Next step"'],
  [TASK, 'Goal: G\nNext: N\n\n```json agentbrief-state\n{\n```\n', 4, 'not valid JSON'],
])('finds: %#', (file, text, line, words) => {
  expect(reportsOf(RULE, { [file]: text })).toMatchObject([{ file, line, message: expect.stringContaining(words) }]);
});
