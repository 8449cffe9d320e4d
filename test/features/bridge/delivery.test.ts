import { spawn, spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { RULE_PLACES } from '../../../src/agents/hook-delivery/places.js';
import { AGENT_IDS } from '../../../src/agents/ids.js';
import { AGENTS } from '../../../src/agents/registry.js';
import { trace } from '../../../src/agents/trace.js';
import { Draft } from '../../../src/edit/draft.js';
import { addDelivery } from '../../../src/features/bridge/delivery/plan.js';
import { openRepository } from '../../../src/workspace/open.js';
import { runCli, runJson } from '../../support/cli.js';
import { snapshot } from '../../support/snapshot.js';
import { commitAll, repository, type Tree, temporaryFolder, writeTree } from '../../support/tree.js';

const TEAM = ['codex', 'gemini', 'opencode'] as const;
const SCRIPTS = { hook: readFileSync('dist/hook.cjs', 'utf8'), rules: readFileSync('dist/hook-rules.cjs', 'utf8') };
const TREE = {
  'AGENTS.md': '# Shop\n',
  'api/AGENTS.md': 'API words.\n',
  'api/a.ts': '',
  'web/AGENTS.md': 'Web words.\n',
  'web/b.txt': '',
  '.cursor/rules/ts.mdc': '---\nglobs: **/*.ts\n---\nTS words.\n',
};
const [API, WEB, TS] = ['api/AGENTS.md', 'web/AGENTS.md', '.cursor/rules/ts.mdc'];

beforeEach(() => {
  const state = temporaryFolder();
  for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, state);
  return () => void vi.unstubAllEnvs();
});

function installed(tree: Tree = TREE) {
  const root = repository(tree);
  const draft = new Draft(openRepository(root));
  addDelivery(draft, TEAM, SCRIPTS);
  return writeTree(root, Object.fromEntries(draft.edits.map(({ path, after }) => [path, after.bytes])));
}

/** The installed script, loaded as opencode loads it. Returns the text for the model. */
function send(root: string, fields: object, agent = 'codex', start = root): string {
  const { deliver } = createRequire(import.meta.url)(join(root, '.agentbrief/guard.cjs'));
  const { stdout = '', stderr } = deliver(agent, JSON.stringify({ session_id: 's', cwd: start, ...fields }), start);
  expect(stderr).toBeUndefined();
  return stdout.startsWith('{') ? JSON.parse(stdout).hookSpecificOutput.additionalContext : stdout;
}

const bash = (command: string, tool_name = 'Bash') => ({ tool_name, tool_input: { command } });
const pathsIn = (text: string) => [...text.matchAll(/^# Instructions from (.+)$/gm)].map((match) => match[1]);

describe('the hook', () => {
  test('follows plain shell commands to the files that they read or change', () => {
    const root = installed();
    const expected = {
      'cd api && sed -n 1,9p a.ts | head': [TS, API],
      'wc -l < web/b.txt': [WEB],
      'bash -lc "cat w*/*.txt"': [WEB],
      'echo x > web/new.txt': [WEB],
      "apply_patch <<'E'\n*** Begin Patch\n*** Add File: c.ts\n+x\n*** End Patch\nE": [TS],
      'ls api/a.ts; echo web/b.txt; rg x api; cat api/missing.ts; npm test': [],
      'cat api/AGENTS.md': [],
    };
    for (const [command, paths] of Object.entries(expected)) {
      expect(pathsIn(send(root, { ...bash(command), session_id: command })), command).toEqual(paths);
    }
  });

  test('sends a text once, as it is by then, and again after a compaction or to a subagent', () => {
    const root = installed();
    const before = snapshot(root, []);
    expect(pathsIn(send(root, bash('cat api/a.ts')))).toEqual([TS, API]);
    expect(send(root, bash('cat api/a.ts'))).toBe('');
    expect(pathsIn(send(root, { ...bash('cat api/a.ts'), agent_id: 'helper' }))).toHaveLength(2);
    expect(snapshot(root, [])).toEqual(before);
    writeTree(root, { [TS]: '---\nglobs: web/**\n---\nNew words.\n' });
    send(root, { hook_event_name: 'PostCompact' });
    expect(pathsIn(send(root, bash('cat api/a.ts')))).toEqual([API]);
    expect(send(root, bash('cat web/b.txt'))).toContain('New words.');
  });

  test('leaves out what the agent has, copies, other agents’ own text, and all that is outside or no document', () => {
    const rule = (text: string) => `---\npaths: ["**/*.ts"]\n---\n${text}\n`;
    const root = installed({
      ...TREE,
      '../out.md': 'Outside.\n',
      '.env': 'KEY=1\n',
      'env.md': { symlink: '.env' },
      'docs/code.md': 'Quoted.\n',
      'docs/a.md': 'Imported. @../AGENTS.md\n',
      [API]:
        'See @../docs/a.md. Not @../../out.md @../.env @../env.md or `@../docs/code.md`\n```\n@../docs/code.md\n```\n',
      'api/deep/AGENTS.md': { symlink: '../../../out.md' },
      'api/deep/a.ts': '',
      '.claude/rules/same.md': rule('TS words.'),
      '.claude/rules/only.md': rule('<!-- agentbrief-only claude -->\nMine.'),
      '.claude/rules/claude-only.md': rule('Mine too.'),
      '.claude/rules/always.md': 'For AGENTS.md.\n',
      '.kiro/steering/copy.md': `---\n# agentbrief: copy of ${TS} (0123456789-01234567)\ninclusion: fileMatch\nfileMatchPattern: "**/*.ts"\n---\nOld.\n`,
      'opencode.json': '{ "instructions": [".cursor/rules/*.mdc", "./.claude/rules/same.md"] }',
    });
    const touch = bash('cat api/deep/a.ts');
    expect(pathsIn(send(root, touch))).toEqual(['.claude/rules/same.md', API, 'docs/a.md']);
    const read = { tool_name: 'read', tool_input: { filePath: 'api/a.ts' } };
    expect(pathsIn(send(root, read, 'opencode'))).toEqual(['docs/a.md']);
  });

  test('says what does not fit, and keeps what it could not send for a later call', () => {
    const long = Array.from({ length: 4000 }, (_, i) => `Line ${i + 1} of <many>.`).join('\n');
    const root = installed({ 'api/GEMINI.md': long, 'api/a.txt': '', 'api/b/GEMINI.md': 'Short.', 'api/b/a.txt': '' });
    const call = bash('cat api/b/a.txt', 'run_shell_command');
    const crowded = send(root, { ...call, tool_response: { llmContent: 'x'.repeat(63_600) } }, 'gemini');
    expect(crowded).toContain('no room here for api/GEMINI.md and api/b/GEMINI.md');
    const cut = send(root, call, 'gemini');
    const [, last, next] = /Line (\d+) of <many>\.\n\n\[api\/GEMINI\.md is too long.* line (\d+) on/.exec(cut) ?? [];
    expect(Number(next)).toBe(Number(last) + 1);
    expect(cut.replace(/[<>]/g, '&lt;').length).toBeLessThan(30_000);
    expect(pathsIn(send(root, call, 'gemini'))).toEqual(['api/b/GEMINI.md']);
  });

  test('sends a text to one of several calls that run at once', async () => {
    const root = installed();
    const outputs = [1, 2, 3].map(async () => {
      const child = spawn(process.execPath, ['.agentbrief/guard.cjs', 'codex', '--deliver', root], { cwd: root });
      child.stdin.end(JSON.stringify({ session_id: 's', ...bash('cat web/b.txt') }));
      return (await child.stdout.toArray()).join('');
    });
    expect((await Promise.all(outputs)).filter(Boolean)).toHaveLength(1);
  });

  test.skipIf(process.platform === 'win32')('runs from its entry in a subfolder, and never fails a call', () => {
    const root = installed();
    const { command } = JSON.parse(readFileSync(join(root, '.codex/hooks.json'), 'utf8')).hooks.PostToolUse[0].hooks[0];
    const run = (input: string, env = {}) =>
      spawnSync('/bin/sh', ['-c', command], {
        cwd: join(root, 'api'),
        input,
        encoding: 'utf8',
        env: { ...process.env, ...env },
      });
    const call = JSON.stringify(bash('cat a.ts'));
    for (const { status, stdout } of [
      run('{ broken'),
      run(call, { PATH: '' }),
      run(call, { TMPDIR: join(root, API) }),
    ]) {
      expect([status, stdout]).toEqual([0, '']);
    }
    expect(pathsIn(JSON.parse(run(call).stdout).hookSpecificOutput.additionalContext)).toEqual([TS]);
  });

  test('knows every agent’s folder of scoped rules', () => {
    const formats = AGENT_IDS.flatMap((id) => AGENTS[id].rules ?? []).filter(({ frontMatterOf }) =>
      frontMatterOf({ loads: 'match', globs: ['a'] }),
    );
    expect(new Set(RULE_PLACES.map(({ folder, suffix }) => folder + suffix))).toEqual(
      new Set(formats.map(({ folders, suffix }) => folders[0] + suffix)),
    );
  });
});

test('the script sends what the model predicts, and nothing that the agent has loaded', () => {
  const folders = ['', 'a/', 'a/b/', 'c/'];
  const sources = folders.flatMap((folder) => [`${folder}x.ts`, `${folder}y.sql`]);
  const rules = AGENT_IDS.flatMap((id) => AGENTS[id].rules ?? []);
  const entry = fc.tuple(
    fc.constantFrom(...folders),
    fc.constantFrom('AGENTS.md', 'AGENTS.md', 'AGENTS.override.md', 'GEMINI.md', 'CLAUDE.md', ...rules),
    fc.constantFrom('**/*.ts', '*.sql', 'a/**', 'b/*.{ts,sql}', undefined),
    fc.constantFrom('', '\n@doc.md', '\n@../doc.md', '\n@AGENTS.md'),
  );
  const session = fc.tuple(
    fc.constantFrom(...TEAM),
    fc.constantFrom('', '', 'a'),
    fc.array(fc.constantFrom(...sources), { minLength: 1, maxLength: 5 }),
  );
  let [sessions, sent] = [0, 0];
  const property = fc.property(
    fc.array(entry, { minLength: 4, maxLength: 14, size: 'max' }),
    fc.array(session, { minLength: 6, maxLength: 6 }),
    (entries, runs) => {
      const files = entries.map(([folder, kind, glob, tail], i) => {
        if (typeof kind === 'string') return [folder + kind, `Words ${i}.${tail}\n`];
        const yaml = kind.frontMatterOf({ loads: glob ? 'match' : 'always', globs: glob ? [glob] : [] });
        return [
          `${folder}${kind.folders[0]}/r${i}${kind.suffix}`,
          `${yaml ? `---\n${yaml}\n---\n` : ''}Rule ${i % 9}.\n`,
        ];
      });
      const docs = folders.map((folder) => [`${folder}doc.md`, `Doc of ${folder}.\n`]);
      const root = installed(Object.fromEntries([...sources.map((path) => [path, '']), ...docs, ...files]));
      const workspace = openRepository(root);
      for (const [agent, folder, names] of runs) {
        const startFolder = workspace.absolute(agent === 'gemini' ? '' : folder);
        const reads = names.map((name) => workspace.absolute(name));
        const session_id = sessions++;
        const answers = reads.map((path) => {
          const calls = {
            codex: bash(`cat '${path}'`),
            gemini: { tool_name: 'read_file', tool_input: { file_path: path } },
            opencode: { tool_name: 'read', tool_input: { filePath: path } },
          };
          return send(root, { ...calls[agent], session_id }, agent, startFolder);
        });
        const { start, onTouch } = trace(agent, { workspace, startFolder }, reads);
        const predicted = onTouch.filter(({ isFromHook }) => isFromHook);
        expect(answers.flatMap(pathsIn)).toEqual(predicted.map(({ path }) => workspace.relative(path)));
        for (const load of predicted) {
          expect(answers.join('\n')).toContain(load.text);
          const earlier = [...start, ...onTouch.slice(0, onTouch.indexOf(load))];
          expect(earlier.filter(({ file }) => file === load.file).map(({ path }) => path)).toEqual([]);
        }
        sent += predicted.length;
      }
    },
  );
  fc.assert(property, { seed: 16, numRuns: 15 });
  expect(sent).toBeGreaterThan(50);
});

describe('the commands', () => {
  const write = (root: string, ...args: string[]) =>
    expect(runCli(root, [...args, '--agent', TEAM.join(), '--write']).stderr).toBe('');
  const rulesFiring = (root: string, agents = 'codex,cursor') =>
    runJson(root, ['check', '--agent', agents]).findings.map(({ rule }) => rule);

  test('bridge says what the hook would add, and every view then knows of it', () => {
    const root = repository(TREE);
    commitAll(root);
    const textOf = (...args: string[]) => runCli(root, [...args, '--agent', 'codex']).stdout;
    expect(textOf('bridge')).toMatch(/With --hooks.*\n {2}codex: 2 nested files and 1 scoped rule\n/);
    expect(rulesFiring(root)).toEqual(expect.arrayContaining(['start-folder', 'out-of-step']));
    const outputs = [
      ['bridge', '--hooks', '--write'],
      ['context', 'api/a.ts'],
      ['why', API],
      ['map'],
      ['diff', 'HEAD'],
    ];
    for (const args of outputs) expect(textOf(...args), args[0]).toContain('approve the hook with /hooks');
    expect(rulesFiring(root)).toEqual([]);
    const [{ onTouch }] = runJson(root, ['context', 'api/a.ts', '--agent', 'codex']).agents;
    expect(onTouch).toMatchObject([
      { path: TS, hook: true },
      { path: API, hook: true },
    ]);
    expect(runJson(root, ['bridge', '--hooks', '--agent', 'codex']).edits).toEqual([]);
    rmSync(join(root, '.agentbrief/guard.cjs'));
    expect(rulesFiring(root)).toContain('start-folder');
  });

  test.each(['guard', 'delivery'])('guards and delivery work together, and after the %s goes', (first) => {
    const root = repository({ ...TREE, '.gemini/settings.json': '{ "ui": {} }\n' });
    write(root, 'bridge');
    const before = snapshot(root);
    write(root, 'guard', 'add', '--command', 'terraform apply');
    const guarded = snapshot(root);
    const { PreToolUse } = JSON.parse(readFileSync(join(root, '.codex/hooks.json'), 'utf8')).hooks;
    write(root, 'bridge', '--hooks');
    expect(JSON.parse(readFileSync(join(root, '.codex/hooks.json'), 'utf8')).hooks.PreToolUse).toEqual(PreToolUse);
    const removals = [
      () => write(root, 'bridge', '--no-hooks'),
      () => write(root, 'guard', 'remove', '--command', 'terraform apply'),
    ];
    const [one, other] = first === 'guard' ? removals.toReversed() : removals;
    one();
    if (first === 'guard') expect(pathsIn(send(root, bash('cat web/b.txt')))).toEqual([WEB]);
    else expect(snapshot(root)).toEqual(guarded);
    expect(rulesFiring(root, TEAM.join())).not.toContain('guard-off');
    other();
    expect(snapshot(root)).toEqual(before);
  });

  test('split makes a scoped rule for a team that has only the hook', () => {
    const section =
      '## SQL files\n\n- In `*.sql` files, write keywords in upper case.\n- End each statement with a semicolon.\n- Name every constraint.\n';
    const root = installed({
      'AGENTS.md': '# Shop\n\nRun the tests.\n\n',
      'a/1.sql': '',
      'b/2.sql': '',
      'x.ts': '',
      'y.ts': '',
      'z.ts': '',
    });
    appendFileSync(join(root, 'AGENTS.md'), section);
    write(root, 'split');
    expect(existsSync(join(root, '.claude/rules'))).toBe(true);
    expect(send(root, bash('cat a/1.sql'))).toContain('Name every constraint.');
  });
});
