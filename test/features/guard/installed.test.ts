// Runs the hooks as each agent would: the command from its settings, in its folder, with its kind of input.
import { spawnSync } from 'node:child_process';
import { chmodSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runCli } from '../../support/cli.js';
import { commitAll, git, repository, temporaryFolder } from '../../support/tree.js';

const patch = (path: string) => `*** Begin Patch\n*** Update File: ${path}\n@@\n-a\n+b\n*** End Patch`;
const call = (tool_name: string, tool_input: unknown) => ({ tool_name, tool_input });
const nestedRefusal = ({ stdout }) => stdout && JSON.parse(stdout).hookSpecificOutput?.permissionDecision === 'deny';

const AGENTS = {
  codex: {
    file: '.codex/hooks.json',
    commands: ({ hooks }) => [hooks.PreToolUse[0].hooks[0].command, hooks.PreToolUse[0].hooks[0].commandWindows],
    edit: (path) => call('apply_patch', { command: patch(path) }),
    shell: (command) => call('Bash', { command }),
    isRefusal: nestedRefusal,
  },
  claude: {
    file: '.claude/settings.json',
    commands: ({ hooks }) => Array(2).fill(hooks.PreToolUse[0].hooks[0].command),
    edit: (path) => call('NotebookEdit', { notebook_path: path }),
    shell: (command) => call('Bash', { command }),
    isRefusal: nestedRefusal,
  },
  kiro: {
    file: '.kiro/hooks/agentbrief-guard.json',
    commands: ({ hooks }) => [hooks[0].action.command],
    edit: (path) => call('delete_file', { targetFile: path }),
    shell: (command) => call('execute_bash', JSON.stringify({ command })),
    isRefusal: ({ status }) => status !== 0,
  },
  copilot: {
    file: '.github/hooks/agentbrief-guard.json',
    commands: ({ hooks }) => [hooks.preToolUse[0].bash, hooks.preToolUse[0].powershell],
    edit: (path) => ({ toolName: 'apply_patch', toolArgs: patch(path) }),
    shell: (command) => ({ toolName: 'bash', toolArgs: { command } }),
    isRefusal: ({ status, stdout }) => status !== 0 || (stdout && JSON.parse(stdout).permissionDecision === 'deny'),
  },
  cursor: {
    file: '.cursor/hooks.json',
    commands: ({ hooks }) => [hooks.preToolUse[0].command, hooks.beforeShellExecution[0].command],
    edit: (path) => ({ cursor_version: '3', ...call('Write', { path }) }),
    shell: (command) => ({ cursor_version: '3', hook_event_name: 'beforeShellExecution', command }),
    isRefusal: ({ status, stdout }) => status === 2 || (status === 0 && JSON.parse(stdout).permission === 'deny'),
  },
  gemini: {
    file: '.gemini/settings.json',
    commands: ({ hooks }) => Array(2).fill(hooks.BeforeTool[0].hooks[0].command),
    edit: (path) => call('replace', { file_path: path }),
    shell: (command) => call('run_shell_command', { command }),
    isRefusal: ({ status, stdout }) => status > 1 || (stdout && JSON.parse(stdout).decision === 'deny'),
  },
};

function guardedClone(...more: string[]) {
  const origin = repository({ 'gen/a': '', 'app/a': '' });
  runCli(origin, ['guard', 'add', '--path', 'gen', '--command', 'dropdb', '--reason', 'Ask Ops', '--write']);
  if (more.length > 0) runCli(origin, ['guard', ...more, '--write']);
  commitAll(origin);
  const clone = join(temporaryFolder(), "it's a $clone");
  git(origin, 'clone', '--quiet', '--config', 'core.autocrlf=true', '.', clone);
  return clone;
}

function commandsOf(agent: keyof typeof AGENTS, folder: string): string[] {
  return AGENTS[agent].commands(JSON.parse(readFileSync(join(folder, AGENTS[agent].file), 'utf8')));
}

function run(shell: string[], command: string, cwd: string, payload: object, env = {}) {
  const input = `\ufeff${JSON.stringify({ cwd, ...payload })}`;
  const [program = '', ...args] = shell;
  return spawnSync(program, [...args, command], {
    cwd,
    input,
    encoding: 'utf8',
    env: { PATH: process.env.PATH, ...env },
  });
}

const pwsh = spawnSync('pwsh', ['-NoProfile', '-Command', '(Get-Process -Id $PID).Path'], {
  encoding: 'utf8',
}).stdout?.trim();
const SH = ['/bin/sh', '-c'];
const SHELLS = [
  ...(process.platform === 'win32' ? [] : [{ name: 'sh', shell: SH, index: 0 }]),
  ...(pwsh ? [{ name: 'PowerShell', shell: [pwsh, '-NoProfile', '-Command'], index: 1 }] : []),
];

describe.each(SHELLS)('under $name', ({ shell, index }) => {
  const agents = (Object.keys(AGENTS) as (keyof typeof AGENTS)[]).filter((agent) => index === 0 || agent !== 'kiro');

  test('each hook in a fresh clone refuses what is guarded, and approves nothing', () => {
    const root = guardedClone();
    for (const agent of agents) {
      const { edit, shell: shellCall, isRefusal } = AGENTS[agent];
      const ask = (payload: object) => run(shell, commandsOf(agent, root)[index], root, payload);
      for (const answer of [ask(edit('gen/a')), ask(shellCall('dropdb shop'))]) {
        expect(isRefusal(answer), agent).toBe(true);
        expect(answer.stdout + answer.stderr, agent).toContain('Ask Ops');
      }
      const stdout = agent === 'cursor' ? '{}\n' : '';
      expect(ask(edit('app/a')), agent).toMatchObject({ status: 0, stdout, stderr: '' });
    }
  });

  test('the memory hooks of Cursor and Kiro run, and never fail', () => {
    const root = repository({ 'AGENTS.md': '', 'bin/agentbrief': '#!/bin/sh\necho "ran $*"\n' });
    chmodSync(join(root, 'bin/agentbrief'), 0o755);
    runCli(root, ['memory', 'setup', '--agent', 'cursor,kiro', '--write']);
    const hooksIn = (path: string) => JSON.parse(readFileSync(join(root, path), 'utf8')).hooks;
    const kiro = hooksIn('.kiro/hooks/agentbrief-memory.json')[0].action.command;
    // What cmd.exe reads otherwise than a POSIX shell.
    expect(kiro).not.toMatch(/[${};'`]|\/dev\/null/);
    const commands = { cursor: hooksIn('.cursor/hooks.json').sessionStart[0].command, ...(index === 0 && { kiro }) };
    for (const [agent, command] of Object.entries(commands)) {
      const { stdout } = run(shell, command, root, {}, { PATH: `${root}/bin:${process.env.PATH}` });
      expect(stdout.trim()).toBe(`ran resume --hook ${agent}`);
      expect(run(shell, command, root, {}, { PATH: '/usr/bin' })).toMatchObject({ status: 0, stdout: '' });
    }
  });

  test('without Node each hook warns, and refuses nothing', () => {
    const root = guardedClone();
    for (const agent of agents) {
      const answer = run(shell, commandsOf(agent, root)[index], root, AGENTS[agent].edit('app/a'), { PATH: root });
      expect(AGENTS[agent].isRefusal(answer), agent).toBeFalsy();
      expect(answer.stdout + answer.stderr, agent).toMatch(agent === 'cursor' ? /node/ : /the guard hook is off/);
    }
  });

  test('a hook finds its script from a subfolder', () => {
    const root = guardedClone('install', 'app');
    const app = join(root, 'app');
    for (const agent of agents.filter((id) => id !== 'copilot' && id !== 'cursor')) {
      const command = commandsOf(agent, agent === 'codex' ? root : app)[index];
      const { stdout, stderr } = run(shell, command, app, AGENTS[agent].edit('../gen/a'));
      expect(stdout + stderr, agent).toContain('Ask Ops');
    }
  });

  test("Claude Code's hook holds after the agent has left the repository", () => {
    const root = guardedClone();
    const payload = AGENTS.claude.edit(join(root, 'gen/a'));
    const answer = run(shell, commandsOf('claude', root)[index], temporaryFolder(), payload, {
      CLAUDE_PROJECT_DIR: root,
    });
    expect(nestedRefusal(answer)).toBe(true);
  });
});

describe.skipIf(process.platform === 'win32').each(['/bin/sh', 'bash'])('without Node, under %s', (program) => {
  test('a plain path guard still stops the edit tools, with its reason', () => {
    const root = guardedClone('add', '--path', '*.lock', '--path', "it's [a]/$b", '--path', 'app/*.ts');
    const shell = [spawnSync('sh', ['-c', `command -v ${program}`], { encoding: 'utf8' }).stdout.trim(), '-c'];
    const ask = (agent, payload, cwd = root) => run(shell, commandsOf(agent, root)[0], cwd, payload, { PATH: root });
    for (const agent of ['claude', 'codex', 'copilot', 'gemini'] as const) {
      const answer = ask(agent, AGENTS[agent].edit('gen/a'));
      expect(answer, agent).toMatchObject({ status: 2, stderr: expect.stringContaining('Ask Ops') });
    }
    const isRefused = (file_path: string) =>
      ask('claude', call('Write', { content: '"file_path":"gen/a" *', file_path }), join(root, 'app')).status === 2;
    const refused = [join(root, 'gen/new/b'), '../gen/a', 'a.lock', '../a/b/c.lock'];
    expect([...refused, 'gen/a', '../generator', 'a.locks', 'a/b.ts', '/gen/a'].filter(isRefused)).toEqual(refused);
    expect(ask('copilot', call('read_file', { filePath: 'gen/a' })).status).toBe(0);
  });
});

test.skipIf(process.platform === 'win32')("Copilot's hook answers VS Code too", () => {
  const root = guardedClone();
  const ask = (payload: object) => run(SH, commandsOf('copilot', root)[0], root, payload);
  expect(nestedRefusal(ask(call('replace_string_in_file', { filePath: join(root, 'gen/a') })))).toBe(true);
  expect(ask(call('read_file', { filePath: join(root, 'gen/a') })).stdout).toBe('');
});

describe.skipIf(process.platform === 'win32')("Claude Code's hook", () => {
  test('answers Cursor and Copilot, which run it too', () => {
    const root = guardedClone();
    const ask = (payload: object, env = {}) => run(SH, commandsOf('claude', root)[0], root, payload, env);
    const { edit, isRefusal } = AGENTS.cursor;
    expect([isRefusal(ask(edit('gen/a'))), isRefusal(ask(edit('app/a')))]).toEqual([true, false]);
    expect(isRefusal(ask(edit('app/a'), { PATH: root, CURSOR_VERSION: '3' }))).toBe(false);
    expect(nestedRefusal(ask(call('Edit', { path: 'gen/a' })))).toBe(true);
    expect(nestedRefusal(ask(call('Edit', patch('gen/a'))))).toBe(true);
  });

  test('warns when its input or its script is missing', () => {
    const root = guardedClone();
    const [command] = commandsOf('claude', root);
    const empty = spawnSync('sh', ['-c', command], {
      cwd: root,
      input: '',
      encoding: 'utf8',
      env: { PATH: process.env.PATH },
    });
    expect(JSON.parse(empty.stdout).systemMessage).toContain('could not judge');
    rmSync(join(root, '.agentbrief/guard.cjs'));
    expect(JSON.parse(run(SH, command, root, {}).stdout).systemMessage).toContain('the guard hook is off');
  });
});

test("opencode's plugin refuses in both of its versions", () => {
  const probe = `
    import plugin from './.opencode/plugins/agentbrief-guard.js';
    const one = (await plugin.server({ directory: process.cwd() }))['tool.execute.before'];
    let two;
    await plugin.setup({ tool: { hook: (_name, handler) => { two = handler; } } });
    const calls = [
      one({ tool: 'write' }, { args: { filePath: 'gen/a' } }),
      one({ tool: 'bash' }, { args: { command: 'rm a', workdir: 'gen' } }),
      two({ tool: 'shell', input: { command: 'dropdb' } }),
      one({ tool: 'read' }, { args: { filePath: 'gen/a' } }),
      two({ tool: 'edit', input: { path: 'app/a' } }),
    ];
    console.log((await Promise.allSettled(calls)).map(({ reason }) => /Ask Ops/.test(reason)).join());`;
  const { stdout } = spawnSync(process.execPath, ['--input-type=module', '-e', probe], {
    cwd: guardedClone(),
    encoding: 'utf8',
  });
  expect(stdout.trim()).toBe('true,true,true,false,false');
});

test('the copied script carries the licences of the libraries in it', () => {
  const script = readFileSync(join(guardedClone(), '.agentbrief/guard.cjs'), 'utf8');
  const unnamed = ['unbash', 'minimatch', 'ignore'].filter((name) => !new RegExp(`^${name} \\d`, 'm').test(script));
  expect(unnamed).toEqual([]);
});
