// One call of the guard's hook, which an agent waits for before each edit and each shell command.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { compare, NODE_START, projectFile, ratio } from '../timing.mjs';

const GUARDS = [
  ['--path', 'db/migrations', '--existing-only'],
  ['--path', '*.tfstate', '--path', 'src/generated/**', '--path', 'package-lock.json'],
  ['--command', 'terraform apply', '--command', 'git push --force'],
];
const CALLS = [
  ['an edit that passes', 'Edit', { file_path: 'src/a.ts' }, false],
  ['an edit of an old migration', 'Edit', { file_path: 'db/migrations/1.sql' }, true],
  ['a shell line that passes', 'Bash', { command: 'rm -rf dist && npm test 2>&1 | tee test.log' }, false],
  ['a guarded command', 'Bash', { command: 'cd infra && A=1 sh -c "terraform apply"' }, true],
];

export default function* measure() {
  const cwd = realpathSync(mkdtempSync(join(tmpdir(), 'agentbrief-bench-')));
  try {
    setUp(cwd);
    const calls = CALLS.map(([name, tool_name, tool_input]) => [
      name,
      { cwd, args: ['.agentbrief/guard.cjs', 'claude'], input: JSON.stringify({ cwd, tool_name, tool_input }) },
    ]);
    const results = compare({ ...Object.fromEntries(calls), node: NODE_START }, 41);
    for (const [name, , , isRefused] of CALLS) {
      const { stdout } = results[name];
      if (isRefused ? !stdout.includes('"deny"') : stdout !== '') throw new Error(`${name} got the answer "${stdout}"`);
      yield ratio(`${name}, against node -e 0`, results[name], results.node, 2);
    }
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

function setUp(cwd) {
  const run = (program, ...args) => execFileSync(program, args, { cwd, stdio: 'pipe' });
  mkdirSync(join(cwd, 'db/migrations'), { recursive: true });
  writeFileSync(join(cwd, 'db/migrations/1.sql'), '');
  run('git', 'init');
  for (const guard of GUARDS) run(process.execPath, projectFile('dist/cli.js'), 'guard', 'add', ...guard, '--write');
  run('git', 'add', '--all');
  run('git', '-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', 'commit', '--no-gpg-sign', '-m', 'Start');
}
