import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { commitAll, git, repository, temporaryFolder, writeTree } from '../../support/tree.js';
import { checkpoint, committed, note, PASSES, read, resume, TASK } from './support.js';

/** On a branch of its own, with src/b.py uncommitted and src/a.py named in the next step. */
async function saved(request = {}) {
  const root = committed({ 'other.txt': 'other\n', 'web/AGENTS.md': '# Web\n' });
  git(root, 'checkout', '-qb', 'fix');
  commitAll(writeTree(root, { 'fix.txt': 'fix\n' }));
  writeTree(root, { 'src/b.py': 'work in progress\n' });
  await checkpoint(root, { next: 'Test `src/a.py`.', ...request });
  return root;
}

describe('no drift', () => {
  test.each<[string, (root: string) => unknown]>([
    ['nothing happens', () => {}],
    ['the same content is committed', commitAll],
    ['it is staged', (root) => git(root, 'add', '--all')],
    [
      'notes and other checkpoints are committed',
      async (root) => (await Promise.all([note(root), checkpoint(root, { name: 'other' })])) && commitAll(root),
    ],
    ['a file in play gets other line ends', (root) => writeTree(root, { 'src/b.py': 'work in progress\r\n' })],
  ])('when %s', async (_, happen) => {
    const root = await saved({ checks: [PASSES] });
    await happen(root);
    const { drift, messages } = resume(root, 'task');
    expect(drift).toEqual([]);
    expect(messages('intact')).toContain(`\`${PASSES}\` passed on the files as they are now`);
  });

  test('when the first commit holds what was saved', async () => {
    const root = repository({ 'a.txt': 'a\n' });
    await checkpoint(root);
    expect(resume(root).drift).toEqual([]);
    commitAll(root);
    expect(resume(root).drift).toEqual([]);
    commitAll(writeTree(root, { 'b.txt': 'b\n' }));
    expect(resume(root).drift).toEqual(['commits', 'files']);
  });

  test('when a deletion and a move are committed', async () => {
    const root = committed();
    rmSync(join(root, 'src/b.py'));
    git(root, 'mv', 'src/a.py', 'src/c.py');
    await checkpoint(root);
    commitAll(root);
    expect(resume(root).drift).toEqual([]);
  });

  test('when a scratch file appears and no check depends on it', async () => {
    const { drift, messages } = resume(writeTree(await saved(), { 'scratch.txt': '' }));
    expect([drift, messages('note')]).toEqual([[], ['1 untracked file: scratch.txt']]);
  });
});

describe('drift', () => {
  const rebase = (root: string) => {
    commitAll(root);
    git(root, 'checkout', '-q', 'main');
    commitAll(writeTree(root, { 'main.txt': '' }));
    git(root, 'rebase', '-q', 'main', 'fix');
  };
  const moveAndRewrite = (root: string) => {
    git(root, 'mv', 'src/a.py', 'src/c.py');
    commitAll(root);
    commitAll(writeTree(root, { 'src/c.py': 'all new\n' }));
  };

  test.each<[string, (root: string) => unknown, string[], string]>([
    ['another branch', (root) => git(root, 'checkout', '-qb', 'next'), ['branch'], 'saved on fix, and you are on next'],
    ['a detached HEAD', (root) => git(root, 'checkout', '-q', '--detach'), ['branch'], 'a detached HEAD'],
    [
      'new commits',
      (root) => commitAll(root) && commitAll(writeTree(root, { 'other.txt': '' })),
      ['commits', 'files'],
      'fix has 2 new commits',
    ],
    ['a rebase', rebase, ['rebase', 'files'], 'fix was rebased'],
    ['a reset', (root) => git(root, 'reset', '-q', '--soft', 'HEAD~1'), ['rebase'], 'fix went back by 1 commit'],
    ['a changed file', (root) => writeTree(root, { 'src/b.py': 'else\n' }), ['changed'], 'src/b.py'],
    ['uncommitted work thrown away', (root) => git(root, 'checkout', '--', 'src/b.py'), ['changed'], 'src/b.py'],
    ['a changed file that was not in play', (root) => writeTree(root, { 'other.txt': '' }), ['files'], 'other.txt'],
    ['a file that is gone', (root) => rmSync(join(root, 'src/a.py')), ['gone'], 'src/a.py, named in your next step'],
    [
      'a rename that git has not seen',
      (root) => renameSync(join(root, 'src/b.py'), join(root, 'src/z.py')),
      ['moved'],
      'src/b.py → src/z.py',
    ],
    [
      'a staged rename',
      (root) => git(root, 'mv', 'src/a.py', 'c.py'),
      ['moved'],
      'src/a.py → c.py, named in your next step',
    ],
    ['a rename and then a rewrite', moveAndRewrite, ['commits', 'moved'], 'src/a.py → src/c.py'],
    ['changed instructions', (root) => writeTree(root, { 'AGENTS.md': '' }), ['instructions'], 'AGENTS.md'],
    [
      'new instructions',
      (root) => writeTree(root, { '.claude/rules/a.md': 'x' }),
      ['instructions'],
      '.claude/rules/a.md added',
    ],
    ['removed instructions', (root) => rmSync(join(root, 'AGENTS.md')), ['instructions'], 'AGENTS.md removed'],
  ])('%s', async (_, happen, kinds, words) => {
    const root = await saved();
    happen(root);
    const { drift, messages } = resume(root);
    expect(drift).toEqual(kinds);
    expect(messages('drift').join('\n')).toContain(words);
  });

  test('in files that were named from a subfolder', async () => {
    const root = committed({ 'README.md': 'Read me.\n' });
    await checkpoint(join(root, 'src'), { next: 'Split a.py.', sources: ['../README.md'] });
    git(writeTree(root, { 'README.md': '' }), 'mv', 'src/a.py', 'src/c.py');
    expect(resume(root).messages('drift')).toEqual(['src/a.py → src/c.py, named in your next step', 'README.md']);
  });

  test('a committed change that is undone on the disk leaves a check standing', async () => {
    const root = await saved({ checks: [PASSES] });
    commitAll(writeTree(root, { 'other.txt': 'else\n' }));
    expect(resume(writeTree(root, { 'other.txt': 'other\n' })).drift).toEqual(['commits']);
  });

  test('a check goes out of date, and saving again does not freshen it', async () => {
    const root = writeTree(await saved({ checks: [PASSES] }), { 'new_test.py': '' });
    expect(resume(root).messages('drift')).toEqual([`\`${PASSES}\` passed, but 1 file changed since. Run it again.`]);
    expect((await checkpoint(root)).warnings).toEqual([expect.stringContaining('ran on earlier files')]);
    expect(resume(root).drift).toEqual(['check']);
    expect((await checkpoint(root, { checks: [PASSES] })).warnings).toEqual([]);
    expect(resume(root).drift).toEqual([]);
    expect(read(root, TASK).match(/— passed/g)).toHaveLength(1);
  });

  test.each([[{}], [{ 'src/b.py': 'uncommitted\n' }]])(
    "the latest note's checks are compared too: %j",
    async (files) => {
      const root = writeTree(committed(), files);
      await note(root, { checks: [PASSES] });
      commitAll(root);
      expect(resume(root).messages('intact')).toHaveLength(1);
      expect(resume(writeTree(root, { 'src/b.py': 'else\n' })).drift).toEqual(['check']);
    },
  );

  test('in a second repository, which later saves keep', async () => {
    const [root, api] = [committed(), committed({ 'api.txt': '' })];
    await checkpoint(root, { repositories: [api], files: [`${api}/api.txt`] });
    await checkpoint(root, { next: 'Later.' });
    expect(read(root, TASK)).not.toContain(api);
    expect(resume(root).drift).toEqual([]);
    commitAll(writeTree(api, { 'api.txt': 'v2' }));
    expect(resume(root).drift).toEqual(['commits', 'changed']);
    rmSync(api, { recursive: true });
    expect(resume(root)).toMatchObject({
      drift: [],
      observations: expect.arrayContaining([expect.objectContaining({ status: 'unchecked', kind: 'repository' })]),
    });
  });

  test('a typed checkpoint is compared as far as it names a branch and a commit', () => {
    const root = committed();
    const head = git(root, 'rev-parse', '--short', 'HEAD');
    writeTree(root, { 'CHECKPOINT.md': `Branch: \`main\`\nCommit: ${head}\nNext step: Go on.\n` });
    expect(resume(root).drift).toEqual([]);
    commitAll(writeTree(root, { 'src/b.py': '' }));
    expect(resume(root).drift).toEqual(['commits', 'files']);
    expect(resume(writeTree(root, { 'CHECKPOINT.md': 'Branch: fix\nNext step: Go on.\n' })).drift).toEqual(['branch']);
  });
});

describe('unchecked', () => {
  test('a check without git, also after another save', async () => {
    const root = temporaryFolder();
    await checkpoint(root, { checks: [PASSES] });
    await checkpoint(root);
    const { drift, messages } = resume(root);
    expect(drift).toEqual([]);
    expect(messages('unchecked')).toContainEqual(expect.stringContaining('cannot be compared'));
  });

  test('history that a shallow clone lacks', async () => {
    const origin = await saved({ checks: [PASSES] });
    commitAll(origin);
    const root = temporaryFolder();
    git(root, 'clone', '-q', '--depth=1', pathToFileURL(origin).href, '.');
    const { drift, messages } = resume(root);
    expect(drift).toEqual([]);
    expect(messages('unchecked')).toEqual([
      expect.stringContaining('shallow'),
      expect.stringContaining('cannot be compared'),
    ]);
  });

  test('history without git, where the files in play are still compared', async () => {
    const root = writeTree(temporaryFolder(), { 'a.txt': 'a' });
    await checkpoint(root, { next: 'Finish a.txt.' });
    expect(resume(root).messages('unchecked')).toEqual(['branch and commit: this is no git repository']);
    expect(resume(writeTree(root, { 'a.txt': 'b' })).drift).toEqual(['changed']);
  });
});

describe("a stranger's checkpoint", () => {
  function withState(root: string, repositories: object[], version = 1) {
    const state = JSON.stringify({ version, savedAt: '2026-01-01T00:00:00Z', repositories });
    return writeTree(root, { [TASK]: `Next step: Go on.\n\n\`\`\`json agentbrief-state\n${state}\n\`\`\`\n` });
  }

  test('cannot have files outside the repository read', () => {
    const outside = writeTree(temporaryFolder(), { 'a.txt': '' });
    const root = committed({ out: { symlink: outside } });
    const paths = [`${outside}/a.txt`, '../a.txt', 'out/a.txt', '.git/config'];
    const snapshot = {
      path: '.',
      branch: 'main',
      commit: git(root, 'rev-parse', 'HEAD'),
      files: paths.map((path) => `${'0'.repeat(16)} ${path}`),
    };
    const { drift, observations } = resume(withState(root, [snapshot]));
    expect(drift).toEqual([]);
    expect(observations).toContainEqual(expect.objectContaining({ status: 'unchecked', paths }));
  });

  test('learns nothing of a repository whose commits it does not know', () => {
    const root = committed();
    const neighbour = join(root, '../neighbour');
    renameSync(writeTree(committed(), { 'plans.txt': '' }), neighbour);
    const { observations } = resume(
      withState(root, [{ path: '../neighbour', branch: 'x', commit: 'a'.repeat(40) }, { path: neighbour }]),
    );
    expect(observations.map(({ status }) => status)).toEqual(['unchecked', 'unchecked']);
    expect(JSON.stringify(observations)).not.toMatch(/plans|main/);
  });

  test.each([
    [[{ path: '.', commit: '--output=written' }], 1, '"repositories.0.commit" is not valid'],
    [[], 2, 'needs a newer agentbrief'],
  ])(
    'with a state that cannot be read still gives its next step, and is not overwritten',
    async (repositories, version, cause) => {
      const root = withState(committed(), repositories, version);
      expect(resume(root).checkpoint?.next).toBe('Go on.');
      expect(resume(root).messages('unchecked')).toEqual([expect.stringContaining(cause)]);
      await expect(checkpoint(root)).rejects.toThrow(cause);
    },
  );

  test("runs no program from the repository's git config", async () => {
    const root = committed({ '.gitattributes': '*.py filter=trap\n' });
    await checkpoint(root);
    git(root, 'config', 'filter.trap.clean', 'touch ran; cat');
    expect(resume(writeTree(root, { 'src/b.py': 'c\n' })).drift).toEqual(['files']);
    expect(existsSync(join(root, 'ran'))).toBe(false);
  });
});
