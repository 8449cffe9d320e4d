import { expect, test } from 'vitest';
import { placesOf } from '../support/findings.js';
import { levelsOf } from './support.js';

test.each([
  ['## 2026-04-06\n\nFixed the login.\n\n## 2026-04-08 — tests\n\nAdded tests.', ['warning 1']],
  ['Be brief.\n\n- **24.12.2026**: fixed the login\n- [Dec 25, 2026] WIP on refunds', ['warning 3']],
  ['## Progress\n\n| Day | What |\n|-|-|\n| 2026/4/6 | login |\n| 2026/4/8 | tests |', ['warning 5']],
  ['- 2026年4月6日 修复了登录\n- 2026年4月8日 完成了测试', ['warning 1']],
  ['## Recent updates\n\n### Chat history (2026-04-06)\n\nIt is saved.', ['hint 3']],
  ['## Session 2026-04-06\n\nFixed the login. Next: add a test.', ['hint 1']],
  ['- Fixed the login (2026-04-06)\n- Rolled back the cache on 2026-04-08.', ['warning 1']],
  ['2026-04-06: fixed the login.\n2026-04-08: added tests.', ['warning 1']],
  ['## Log\n\n- Apr 6: login\n- April 8: tests', ['warning 3']],
  ['## Status (2026-04-06)\n\nStable.', []],
  ['## Decisions\n\n- 2026-04-06: removed Redis for good\n- 2026-04-08: migrated to uv', []],
  ['- 2026-04-06 is the oldest API version.\n- 2027-01-31 ends support for it.', []],
  ['```md\n## 2026-04-06\nFixed a.\n## 2026-04-08\nFixed b.\n```', []],
])('journal in %j', (text, levels) => {
  expect(levelsOf('journal', text)).toEqual(levels);
});

test('imported notes are meant to be a journal', () => {
  const notes = '## 2026-04-06\n\nFixed a.\n\n## 2026-04-08\n\nFixed b.\n';
  const tree = { 'CLAUDE.md': '@SESSION_NOTES.md\n@rules.md\n', 'SESSION_NOTES.md': notes, 'rules.md': `${notes}\n` };
  expect(placesOf('journal', tree)).toEqual(['rules.md:1']);
});
