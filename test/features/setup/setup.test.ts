import { spawnSync } from 'node:child_process';
import { readFileSync, renameSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { AGENT_IDS } from '../../../src/agents/ids.js';
import { CLI, runCli, runJson } from '../../support/cli.js';
import { snapshot } from '../../support/snapshot.js';
import { commitAll, git, repository, type Tree, writeTree } from '../../support/tree.js';

const URL = 'git+https://git.example.com/tools/agentbrief.git#v1';
const FILES: Tree = {
  'AGENTS.md': '# Shop\n\n- Write every query through `src/db.ts`.\n- The parser is `src/gone.ts`.\n',
  'src/db.ts': 'export const query = 1;\n',
  'package.json': JSON.stringify({ devDependencies: { agentbrief: URL } }),
};
const read = (root: string, path: string) => readFileSync(`${root}/${path}`, 'utf8');

function committed(more: Tree = {}) {
  const root = repository({ ...FILES, ...more });
  commitAll(root);
  return root;
}

describe('setup', () => {
  const everything = ['setup', '--agent', AGENT_IDS.join(), '--mcp', '--ci', 'github', '--write'];

  test('adds no finding, changes nothing the second time, and is undone byte for byte', () => {
    const root = committed({ 'AGENTS.md': '# Shop\n\n- Be brief.\n' });
    const before = snapshot(root);
    expect(runJson(root, everything)).toMatchObject({ written: true, unchecked: ['opencode', 'cline'] });
    expect(runJson(root, ['check']).findings.filter(({ severity }) => severity !== 'hint')).toEqual([]);
    expect(runJson(root, everything).edits).toEqual([]);
    const { steps } = parse(read(root, '.github/workflows/agentbrief.yml')).jobs.agentbrief;
    expect(steps.map(({ run }) => run)).toContain(`npm install --global --install-links ${URL}`);
    runCli(root, ['undo']);
    expect(snapshot(root)).toEqual(before);
  });

  test('says in its preview which rules it moves', () => {
    const root = committed({ '.cursor/rules/all.mdc': '---\nalwaysApply: true\n---\n- Name tests after behaviour.\n' });
    expect(runCli(root, ['setup', '--agent', 'codex,cursor']).stdout).toContain(
      'Moves the text of .cursor/rules/all.mdc',
    );
  });

  test("--remove gives the user's own settings back, and leaves the hook that memory needs", () => {
    const own = {
      '.codex/config.toml': '# Ours\r\nmodel = "x"\r\n',
      '.claude/settings.json':
        '{\n  "hooks": {\n    "Stop": [{ "hooks": [{ "type": "command", "command": "true" }] }]\n  }\n}\n',
    };
    const root = committed(own);
    const setUp = ['setup', '--agent', 'codex,claude', '--mcp', '--ci', 'github', '--write'];
    for (const args of [setUp, ['setup', '--remove', '--write']]) runJson(root, args);
    expect(Object.keys(own).map((path) => read(root, path))).toEqual(Object.values(own));
    expect(git(root, 'status', '--porcelain')).toBe('?? agentbrief.json');
    for (const args of [setUp, ['memory', 'setup', '--write'], ['setup', '--remove', '--write']]) runJson(root, args);
    expect(read(root, '.claude/settings.json').match(/\w+ --hook/g)).toEqual(['resume --hook', 'resume --hook']);
  });

  test.each([
    [['--ci', 'github'], 'give it with --url'],
    [['--ci', 'github', '--url', 'https://me:secret@git.example.com/a.git'], 'without a password'],
    [['--ci', 'github', '--url', 'agentbrief; id'], 'must be a git URL'],
  ])('refuses %j', (flags, cause) => {
    const { status, stderr } = runCli(committed({ 'package.json': '{"devDependencies":{"agentbrief":"^1"}}' }), [
      'setup',
      ...flags,
    ]);
    expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
  });
});

describe('the end-of-turn check', () => {
  function session(root: string) {
    runJson(root, ['setup', '--agent', 'claude,codex', '--write']);
    const hook = (command: string, payload: object) => {
      const input = JSON.stringify({ session_id: 'one', ...payload });
      const { status, stdout } = spawnSync(process.execPath, [CLI, command, '--hook', 'claude'], {
        cwd: root,
        input,
        encoding: 'utf8',
      });
      expect(status).toBe(0);
      return stdout && JSON.parse(stdout).reason;
    };
    return {
      start: (source = 'startup') => hook('resume', { source }),
      stop: (payload = {}) => hook('check', payload),
    };
  }

  test.each([false, true])('tells once what a move made false, and nothing older (committed: %s)', (isCommitted) => {
    const root = committed();
    const { start, stop } = session(root);
    const status = git(root, 'status', '--porcelain');
    expect([start(), stop(), git(root, 'status', '--porcelain')]).toEqual(['', '', status]);
    renameSync(`${root}/src/db.ts`, `${root}/src/store.ts`);
    if (isCommitted) commitAll(root);
    start('compact');
    expect(stop({ stop_hook_active: true })).toBe('');
    expect(stop()).toMatch(/left 1 fault.*\n- AGENTS\.md:3: src\/db\.ts does not exist\. Fix: .*src\/store\.ts/);
    expect(stop()).toBe('');
  });

  test('tells of a cut, and says nothing without a start, with a broken config or after a switch to an older branch', () => {
    const root = committed({ 'src/AGENTS.md': '- Be brief.\n'.repeat(200) });
    git(root, 'switch', '--quiet', '--create', 'old');
    git(root, 'mv', 'src/db.ts', 'src/store.ts');
    const date = '2020-01-01T00:00:00Z';
    const env = { ...process.env, GIT_COMMITTER_DATE: date, GIT_AUTHOR_DATE: date };
    spawnSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', 'commit', '-m', 'Move'], {
      cwd: root,
      env,
    });
    git(root, 'switch', '--quiet', 'main');
    const { start, stop } = session(root);
    expect(stop({ session_id: 'unseen' })).toBe('');
    start();
    git(root, 'switch', '--quiet', 'old');
    expect(stop()).toBe('');
    writeTree(root, { 'AGENTS.md': FILES['AGENTS.md'] + 'Words. '.repeat(4500) });
    expect(stop()).toMatch(/src\/AGENTS\.md:\d+: Codex cuts this file/);
    writeTree(root, { 'agentbrief.json': '{' });
    expect(stop()).toBe('');
  });
});
