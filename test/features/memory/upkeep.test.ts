import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { archiveNotes } from '../../../src/features/memory/archive.js';
import { Headings } from '../../../src/features/memory/format/headings.js';
import { Journal } from '../../../src/features/memory/format/journal.js';
import { mergeJournals } from '../../../src/features/memory/format/merge-journals.js';
import { resolveConflicts } from '../../../src/features/memory/merge.js';
import { searchMemory } from '../../../src/features/memory/search.js';
import { runCli, runJson } from '../../support/cli.js';
import { commitAll, git, writeTree } from '../../support/tree.js';
import { checkpoint, committed, entry, JOURNAL, note, notesIn, read, resume, storeAt } from './support.js';

const ARCHIVE = 'SESSION_NOTES.archive.md';
const [A, B, C] = ['a', 'b', 'c'].map((title, i) => entry(`2026-01-0${i + 1}`, title));
const titlesIn = (root: string, path?: string) => notesIn(root, path).map(({ title }) => title);

/** Does each on a branch of its own, and merges them until git stops. */
async function conflict(root: string, ours: () => unknown, theirs: () => unknown, style = 'merge') {
  git(root, 'checkout', '-qb', 'theirs');
  await theirs();
  commitAll(root);
  git(root, 'checkout', '-q', 'main');
  await ours();
  commitAll(root);
  expect(() => git(root, '-c', `merge.conflictStyle=${style}`, 'merge', 'theirs')).toThrow();
}

describe('merge', () => {
  const add = (root: string, title: string) => () =>
    note(root, { title, result: `Did ${title}.`, next: `After ${title}.` });
  function expectWhole(root: string, titles: string[]) {
    expect(notesIn(root).map(({ title, result, next }) => [title, result, next])).toEqual(
      titles.map((title) => [title, `Did ${title}.`, `After ${title}.`]),
    );
  }

  test.each([
    ['oldest first', A + B, 'merge', ['y', 'x', 'b', 'a']],
    ['newest first', B + A, 'diff3', ['y', 'x', 'b', 'a']],
    ['with CRLF', (A + B).replaceAll('\n', '\r\n'), 'merge', ['y', 'x', 'b', 'a']],
    ['in UTF-16', Buffer.from(`\ufeff${A}`, 'utf16le'), 'merge', ['y', 'x', 'a']],
    ['that both branches start', undefined, 'merge', ['y', 'x']],
  ])('a journal %s', async (_, text, style, titles) => {
    const root = committed(text ? { [JOURNAL]: text } : {});
    await conflict(root, add(root, 'x'), add(root, 'y'), style);
    await resolveConflicts(storeAt(root));
    expectWhole(root, titles);
    git(root, 'commit', '--no-edit');
    expect(git(root, 'status', '--porcelain')).toBe('');
  });

  test('what one side archived does not come back', async () => {
    const root = committed({ [JOURNAL]: A + B + C });
    await conflict(root, add(root, 'x'), () => add(root, 'y')().then(() => archiveNotes(storeAt(root), { keep: 1 })));
    await resolveConflicts(storeAt(root));
    expectWhole(root, ['y', 'x']);
    expect(titlesIn(root, ARCHIVE)).toEqual(['c', 'b', 'a']);
  });

  test.each([
    [
      'edited since',
      (root: string) => writeTree(root, { [JOURNAL]: read(root).replace('Did a.', 'Typed later.') }),
      'Typed later.',
    ],
    ['committed with its markers', commitAll, 'Did a.'],
  ])('a conflict that was %s', async (_, happen, result) => {
    const root = committed({ [JOURNAL]: A });
    await conflict(root, add(root, 'x'), add(root, 'y'));
    happen(root);
    expect(runCli(root, ['resume']).stderr).toContain('agentbrief memory merge');
    expect(runJson(root, ['memory', 'merge']).resolved).toMatchObject([{ path: JOURNAL, notes: 3 }]);
    expect(notesIn(root).map((it) => it.result)).toEqual(['Did y.', 'Did x.', result]);
  });

  test('two accounts of one task become two checkpoints', async () => {
    const root = committed();
    await checkpoint(root);
    commitAll(root);
    await conflict(
      root,
      () => checkpoint(root, { next: 'Ours.' }),
      () => checkpoint(root, { next: 'Theirs.', state: 'Far along.' }),
    );
    await resolveConflicts(storeAt(root));
    expect(resume(root, 'task').checkpoint).toMatchObject({ next: 'Ours.', state: '' });
    expect(resume(root, 'task-theirs').checkpoint).toMatchObject({ next: 'Theirs.', state: 'Far along.' });
  });

  test('merge=union is warned of, and setup turns it off', async () => {
    const root = committed({ '.gitattributes': '*.md merge=union' });
    expect((await note(root)).warnings).toEqual([expect.stringContaining('merge=union')]);
    runJson(root, ['memory', 'setup', '--write']);
    expect((await note(root)).warnings).toEqual([]);
  });

  test('every entry that neither side removed is there once and whole, whatever the order', () => {
    const fates = fc.array(
      fc.record({ day: fc.integer({ min: 1, max: 4 }), sides: fc.subarray(['base', 'ours', 'theirs']) }),
    );
    fc.assert(
      fc.property(fates, fc.boolean(), (drawn, isNewestFirst) => {
        const all = drawn.map(({ day, sides }, i) => ({ sides, text: entry(`2026-01-0${day}`, `n${i}`).trimEnd() }));
        const side = (name: string) => {
          const texts = all
            .filter(({ sides }) => sides.includes(name))
            .map(({ text }) => text)
            .sort();
          return new Journal(
            ['# Notes', `Words of ${name}.`, ...(isNewestFirst ? texts.reverse() : texts)].join('\n\n'),
            new Headings(),
          );
        };
        const merged = new Journal(mergeJournals(side('base'), side('ours'), side('theirs')), new Headings());
        const kept = all.filter(({ sides }) => (sides.includes('base') ? sides.length === 3 : sides.length > 0));
        expect(merged.entries.map((it) => merged.textOf(it)).sort()).toEqual(kept.map(({ text }) => text).sort());
        expect(merged.text).toMatch(/Words of ours\.\s+Words of theirs\./);
      }),
      { numRuns: 300 },
    );
  });
});

describe('archive', () => {
  test.each([A + B + C, C + B + A])('moves old notes word for word, and leaves all else', async (notes) => {
    const root = committed({ [JOURNAL]: `# Log\n\n## Now\n\nNext: Ship.\n\n${notes}## Links\n\nKeep me.\n` });
    expect(await archiveNotes(storeAt(root), { keep: 1, dryRun: true })).toMatchObject({ moved: 2, kept: 2 });
    expect(git(root, 'status', '--porcelain')).toBe('');
    await archiveNotes(storeAt(root), { keep: 1 });
    expect(read(root)).toBe(`# Log\n\n## Now\n\nNext: Ship.\n\n${C}## Links\n\nKeep me.\n`);
    expect(read(root, ARCHIVE)).toContain((A + B).trimEnd());
  });

  test('finishes a move that was killed halfway, without doubling', async () => {
    const root = committed({ [JOURNAL]: A + B + C, [ARCHIVE]: A });
    await archiveNotes(storeAt(root), { keep: 1 });
    expect([titlesIn(root), titlesIn(root, ARCHIVE)]).toEqual([['c'], ['b', 'a']]);
  });

  test('by date; list and search still find what moved', () => {
    const root = committed({ [JOURNAL]: A + B + C });
    expect(runJson(root, ['memory', 'archive', '--before', '02.01.2026'])).toMatchObject({ moved: 1, kept: 2 });
    expect(runCli(root, ['memory', 'list', '--limit', '2']).stdout).toMatch(
      /2026-01-03 +c +After c\..*the newest 2 of 3 notes/s,
    );
    expect(runJson(root, ['memory', 'search', 'DID', 'a.']).matches).toMatchObject([
      { path: ARCHIVE, line: 5, title: 'a' },
    ]);
  });
});

test('search needs every word, takes them literally, and covers checkpoints', async () => {
  const root = committed({ [JOURNAL]: entry('2026-01-01', 'Ёмкость (a+b)') + B });
  await checkpoint(root, { goal: 'Raise емкость.' });
  const titles = (...words: string[]) => searchMemory(storeAt(root), words).map(({ title }) => title);
  expect(titles('ЕМКОСТЬ')).toEqual(['task', 'Ёмкость (a+b)']);
  expect(titles('емкость (a+')).toEqual(['Ёмкость (a+b)']);
  expect(titles('.*')).toEqual([]);
});
