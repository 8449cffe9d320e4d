import { chmodSync, existsSync, lstatSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runCli, runJson } from '../../support/cli.js';
import { GITHUB_TOKEN } from '../../support/keys.js';
import { commitAll, git, temporaryFolder, writeTree } from '../../support/tree.js';
import { committed, entry, JOURNAL, note, notesIn, PASSES, read, resume, sample } from './support.js';

test('records the changed files and how each check ended', async () => {
  const root = committed();
  const commit = git(root, 'rev-parse', '--short=12', 'HEAD');
  await note(root, {
    checks: [PASSES, 'exit 3'],
    claimed: [{ command: 'make e2e', claim: 'passed' }],
    notRun: ['make load'],
  });
  git(root, 'mv', 'src/a.py', 'src/c.py');
  writeTree(root, { 'src/b.py': 'new\n', 'new file.txt': '' });
  await note(root);
  const [second, first] = notesIn(root);
  expect(first.checks.split('\n')).toEqual([
    `- \`${PASSES}\` — passed (exit 0) at ${commit}`,
    `- \`exit 3\` — failed (exit 3) at ${commit}`,
    '- `make e2e` — claimed, not verified: passed',
    '- `make load` — not run',
  ]);
  expect(second.changedFiles).toBe('- `src/b.py`\n- `src/c.py` (moved from `src/a.py`)\n- `new file.txt` (added)');
  expect(read(root)).toContain('### Checks\n\nNot run.');
});

test('--since adds what was committed', async () => {
  const root = committed();
  commitAll(writeTree(root, { 'src/b.py': 'new\n' }));
  expect((await note(root, { since: 'HEAD~1' })).changedFiles).toEqual(['src/b.py']);
  await expect(note(root, { since: 'nowhere' })).rejects.toThrow('does not know the commit');
});

describe('existing text stays as it is', () => {
  test('newest first, with CRLF, in UTF-16', async () => {
    const old = sample('notes-typed.md').replaceAll('\n', '\r\n');
    const root = committed({ [JOURNAL]: Buffer.from(`\ufeff${old}`, 'utf16le') });
    await note(root);
    const text = readFileSync(join(root, JOURNAL), 'utf16le');
    expect(text.replace(/## 2026-12-25.*Go on\.\r\n\r\n(?=## 24\.12)/s, '')).toBe(`\ufeff${old}`);
    expect(text).not.toMatch(/[^\r]\n/);
  });

  test('oldest first, in Russian, without a last line end', async () => {
    const old = sample('notes-russian.md').trimEnd();
    const root = committed({ [JOURNAL]: old });
    await note(root);
    expect(read(root).startsWith(`${old}\n\n## 2026-12-25 — Title\n\n### Результат\n\nDone.`)).toBe(true);
  });

  test.skipIf(process.platform === 'win32')('through a link, with its mode', async () => {
    const root = committed({ 'docs/log.md': entry('2026-01-01', 'a'), [JOURNAL]: { symlink: 'docs/log.md' } });
    chmodSync(join(root, 'docs/log.md'), 0o640);
    await note(root);
    expect((await note(root)).changedFiles).toEqual([]);
    expect(lstatSync(join(root, JOURNAL)).isSymbolicLink()).toBe(true);
    expect(statSync(join(root, 'docs/log.md')).mode & 0o777).toBe(0o640);
    expect(notesIn(root)).toHaveLength(3);
  });
});

describe('refuses, and writes nothing', () => {
  const log = 'at run (file.js:1:1)\n'.repeat(200);
  test.each([
    [{ result: `Use ${GITHUB_TOKEN}` }, 'the result holds a secret (GitHub token)'],
    [{ title: GITHUB_TOKEN }, 'the title holds a secret'],
    [{ checks: ['touch ran', `curl -u ${GITHUB_TOKEN}`] }, 'a check holds a secret'],
    [{ blockers: [log] }, 'has 200 lines, and the limit is 30 lines or 4,000 characters'],
    [{ result: 'x'.repeat(4001) }, 'has 4,001 characters'],
  ])('%#', async (request, message) => {
    const root = committed();
    await expect(note(root, request)).rejects.toThrow(message);
    expect(git(root, 'status', '--porcelain')).toBe('');
  });

  test.each([
    [`${entry('2026-01-01', 'a')}\`\`\`\nnever closed\n`, 'ends in a code block'],
    ['<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n', 'agentbrief memory merge'],
  ])('a journal that cannot take a note: %#', async (text, message) => {
    const root = committed({ [JOURNAL]: text });
    await expect(note(root)).rejects.toThrow(message);
    expect(git(root, 'status', '--porcelain')).toBe('');
  });

  test('a link that leaves the repository', async () => {
    const outside = join(temporaryFolder(), 'notes.md');
    await expect(note(committed({ [JOURNAL]: { symlink: outside } }))).rejects.toThrow('leads out of');
    expect(existsSync(outside)).toBe(false);
  });
});

test('makes private paths relative, and warns of personal data', async () => {
  const root = committed();
  const result = `See ${root}/src/a.py, /home/kim/notes.txt and /Users/ravi/x.log. Ask kim.lee@gmail.com`;
  const { warnings } = await note(join(root, 'src'), { result });
  expect(notesIn(root)[0]).toMatchObject({
    result: 'See src/a.py, ~/notes.txt and ~/x.log. Ask kim.lee@gmail.com',
  });
  expect(warnings).toEqual([expect.stringContaining('email address')]);
});

test('works without git', async () => {
  const root = temporaryFolder();
  await note(root, { checks: [PASSES] });
  expect(resume(root).messages('unchecked')).toEqual([expect.stringContaining('cannot be compared')]);
});

describe('the command', () => {
  test('takes everything as JSON', () => {
    const root = committed();
    const checks = [PASSES, { command: 'exit 1', status: 'passed' }];
    const input = JSON.stringify({
      title: 'T',
      result: 'R',
      next_step: 'N',
      decision: 'D',
      'not-touched': ['U'],
      blockers: ['B'],
      checks,
    });
    const { checks: recorded } = runJson(root, ['note', '--stdin'], { input });
    expect(recorded.map(({ outcome }) => outcome)).toEqual(['passed', 'claimed']);
    expect(notesIn(root)).toMatchObject([
      { title: 'T', result: 'R', next: 'N', decisions: '- D', notTouched: '- U', blockers: '- B' },
    ]);
  });

  test.each([
    [['T', '--result', 'R'], '{"next":"N"}', '--next is missing'],
    [['T', '--result', 'R', '--next', 'a', '--next', 'b'], '', 'only one next step'],
    [['--stdin'], '{"title":', 'needs one JSON object'],
    [['--stdin'], '{"reslut":"R"}', 'did you mean "result"?'],
    [['--stdin'], '{"next":["a","b"]}', '"next" is not valid'],
  ])('%j with %s exits 2', (args, input, message) => {
    expect(runCli(committed(), ['note', ...args], { input })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });

  test('stops a check that hangs, and masks what a failed one printed', () => {
    const root = committed({ 'hang.js': `console.log('${GITHUB_TOKEN}'); setInterval(() => {}, 1000);` });
    const { status, stderr } = runCli(root, [
      'note',
      'T',
      '--result',
      'R',
      '--next',
      'N',
      '--check',
      'node hang.js',
      '--timeout',
      '2',
    ]);
    expect(status).toBe(0);
    expect(stderr).toContain('stopped after 2 s');
    expect(stderr).not.toContain(GITHUB_TOKEN);
    expect(read(root)).toContain('failed (exit 124)');
  });
});
