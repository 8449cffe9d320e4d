import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { type Check, formatCheck, parseCheck } from '../../../src/features/memory/format/check-line.js';
import { Checkpoint } from '../../../src/features/memory/format/checkpoint.js';
import { findDate } from '../../../src/features/memory/format/dates.js';
import { Headings } from '../../../src/features/memory/format/headings.js';
import { Journal } from '../../../src/features/memory/format/journal.js';

import { asProse } from '../../../src/features/memory/format/prose.js';
import { summariseNote } from '../../../src/features/memory/summaries.js';
import { repository } from '../../support/tree.js';
import { entry, JOURNAL, notesIn, resume, sample, TASK } from './support.js';

const headings = new Headings();

function latestOf(text: string) {
  const journal = new Journal(text, headings);
  return summariseNote(JOURNAL, journal, journal.newestFirst()[0]);
}

describe('saved samples', () => {
  test('a journal of format 1', () => {
    const [latest, earlier] = notesIn(repository({ [JOURNAL]: sample('notes-format-1.md') }));
    expect(earlier).toMatchObject({ date: '2026-12-24', blockers: "- Nobody knows the proxy's timeout." });
    expect(latest).toMatchObject({
      date: '2026-12-25',
      title: 'Retry limit',
      result: 'Uploads stop after five tries.',
      changedFiles: '- `src/retry.py`',
      decisions: '- Five tries, because the proxy gives up at six.',
      notTouched: '- The download path.',
      blockers: '',
      next: 'Add jitter.',
    });
    const { evidence } = resume(repository({ [JOURNAL]: sample('notes-format-1.md') }));
    expect(evidence.map(({ recorded }) => recorded)).toMatchObject([
      { command: 'npm test', outcome: 'passed', exitCode: 0, uncommitted: expect.stringMatching(/^\w{8}$/) },
      { command: 'npm run e2e', outcome: 'claimed' },
      { command: 'npm run load', outcome: 'not-run' },
    ]);
  });

  test('a checkpoint of format 1, whose hashes still match', () => {
    const files = { 'AGENTS.md': '# Uploader\n', 'src/retry.py': 'LIMIT = 5\n' };
    const { checkpoint, messages, evidence } = resume(
      repository({ ...files, [TASK]: sample('checkpoint-format-1.md') }),
    );
    expect(checkpoint).toMatchObject({
      status: 'active',
      date: '2026-12-25',
      branch: 'fix/retry',
      next: 'Add jitter.',
    });
    expect(checkpoint).toMatchObject({ boundaries: '- Ask before deploying.', rollback: 'Revert the branch.' });
    expect(messages('intact')).toEqual(['2 files in play: AGENTS.md and src/retry.py']);
    expect(evidence.at(-1)?.recorded).toMatchObject({ command: 'echo not deployed', output: 'not deployed' });
  });

  const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le');
  test.each([
    ['as typed', (text: string) => text],
    ['with CRLF and a BOM', (text: string) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['in UTF-16', utf16],
    ['with no-break and trailing spaces', (text: string) => text.replaceAll(' ', '\u00a0').replaceAll('\n', ' \n')],
  ])('typed files, %s', (_, save) => {
    expect(notesIn(repository({ [JOURNAL]: save(sample('notes-typed.md')) }))).toMatchObject([
      {
        date: '2026-12-24',
        title: 'Retry limit',
        result: 'Uploads stop after five tries.',
        next: 'Add jitter.',
        otherSections: [{ heading: 'Mood', text: 'hopeful' }],
      },
      { date: '2026-12-23', title: 'Find the cause', result: 'Uploads retry without end.', next: 'Add a limit.' },
    ]);
    const root = repository({
      [JOURNAL]: save(sample('notes-russian.md')),
      [TASK]: save(sample('checkpoint-russian.md')),
    });
    expect(notesIn(root)[0]).toMatchObject({
      title: 'Предел повторов',
      changedFiles: '- `src/retry.py`',
      checks: '- Тесты прошли.',
      decisions: '- Пять попыток.',
      notTouched: '- Скачивание.',
      blockers: '- Таймаут прокси.',
      next: 'Добавить разброс.',
    });
    expect(resume(root).checkpoint).toMatchObject({
      date: '2026-12-24',
      status: 'blocked',
      goal: 'Загрузка переживает сбой.',
      state: 'Предел добавлен.',
      sources: '- `src/retry.py`',
      done: '- Тесты прошли.',
      boundaries: '- Не выкатывать без спроса.',
      rollback: 'Откатить ветку.',
      next: 'Добавить разброс.',
    });
  });
});

test.each([
  '2026-12-24',
  '2026/12/24',
  '2026.12.24',
  '24.12.2026',
  '24.12.26',
  '24/12/2026',
  '12/24/2026',
  '24-Dec-2026',
  '24th December 2026',
  'Dec 24, 2026',
  '24 декабря 2026 г.',
  '2026-12-24T10:30:00Z',
  '[2026-12-24]',
  '**2026-12-24**',
])('the date %s', (date) => {
  expect(latestOf(`## ${date} - Title\nNext: x\n`)).toMatchObject({ date: '2026-12-24', title: 'Title' });
});

test.each(['03/04/2026', '31.02.2026', '2026-13-01'])('%s is not guessed at', (date) => {
  expect(findDate(date)).toMatchObject({ date: undefined });
});

test.each([
  '### Next step\nGo on.',
  '## NEXT STEP:\n\nGo on.',
  '### Next step: Go on.',
  '### 7. **Next step**\nGo on.',
  '**Next step**\n\nGo on.',
  '- __Next step__: Go on.',
  '* next step — Go on.',
  'Next step\n---------\nGo on.',
  '### Next step\n<!-- one step only -->\nGo on.',
  '```\nNext step: not this\n```\nNext step: Go on.',
])('the section %j', (section) => {
  expect(latestOf(`## 2026-12-24 — Title\n\n${section}\n`).next).toBe('Go on.');
});

test.each([
  ['oldest first', entry('2026-01-01', 'a') + entry('2026-01-02', 'b') + entry('2026-01-02', 'c')],
  ['newest first', entry('2026-01-02', 'c') + entry('2026-01-02', 'b') + entry('2026-01-01', 'a')],
  ['out of order', entry('2026-01-01', 'a') + entry('2026-01-03', 'c') + entry('2026-01-02', 'b')],
  ['by time of day', entry('2026-01-01 3:00 pm', 'c') + entry('2026-01-01 9:00', 'b')],
  ['by what the file says', `Latest entry on top.\n\n${entry('2026-01-01', 'c')}${entry('2026-01-01', 'b')}`],
  ['with a forgotten date', `${entry('2026-01-01', 'a')}## c\n\nResult: x\n`],
  ['below a dated title', `# Notes since 2027-01-01\n\n${entry('2026-01-01', 'c')}`],
  ['above a template', `${entry('2026-01-01', 'c')}## YYYY-MM-DD — title\n\nResult: what happened\n`],
])('the latest note, %s', (_, text) => {
  expect(latestOf(text).title).toBe('c');
});

test('headings from the config are read', () => {
  const config = JSON.stringify({ memory: { notes: 'docs/log.md', headings: { next: ['Weiter', 'Danach'] } } });
  const root = repository({ 'agentbrief.json': config, 'docs/log.md': '## 2026-01-01 — a\n\nDANACH: Testen.\n' });
  expect(resume(root).note?.next).toBe('Testen.');
});

const pieces = [
  '## 2026-01-01 — x',
  '### Next step',
  'Status: done',
  '```',
  '~~~',
  '<!--',
  '<script>',
  '-->',
  '===',
  '---',
  '<<<<<<< a',
  '>>>>>>> b',
  '- item',
  'words',
  '',
  '    code',
];
const awkwardText = fc
  .array(fc.constantFrom(...pieces), { maxLength: 8 })
  .map((lines) => ['Start', ...lines, 'End'].join('\n'));

test('any text is read back from its own section, and from no other', () => {
  fc.assert(
    fc.property(awkwardText, (text) => {
      const saved = Checkpoint.blank('task', headings)
        .withSection('status', 'active')
        .withSection('next', 'Go on.')
        .withSection('state', asProse(text));
      expect([saved.textOf('state'), saved.textOf('next'), saved.status]).toEqual([text, 'Go on.', 'active']);
    }),
    { numRuns: 400 },
  );
});

test('any command is read back from its line', () => {
  const command = fc.stringMatching(/^[a-z`][a-z `—:()"-]{0,20}[a-z`]$/);
  fc.assert(
    fc.property(command, fc.constantFrom('', 'web/app'), fc.nat(255), (text, folder, exitCode) => {
      const check: Check = {
        command: text,
        folder,
        outcome: exitCode ? 'failed' : 'passed',
        exitCode,
        commit: 'abc1234',
      };
      expect(parseCheck(formatCheck(check))).toEqual(check);
    }),
  );
});
