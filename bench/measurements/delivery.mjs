// One call of the hook of `bridge --hooks`, which an agent waits for after each read, edit and shell command.
import { cpSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { monorepo } from '../fixtures.mjs';
import { compare, NODE_START, projectFile, ratio } from '../timing.mjs';

const RULES = 20;

export default function* measure() {
  for (const packages of [5, 1000]) {
    const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'agentbrief-bench-')));
    try {
      const cwd = join(scratch, 'repo');
      const file = setUp(monorepo(packages).folder, cwd);
      const args = ['.agentbrief/guard.cjs', 'codex', '--deliver', cwd];
      const inputFor = (session_id) =>
        JSON.stringify({ session_id, cwd, tool_name: 'Bash', tool_input: { command: `sed -n 1,80p ${file}` } });
      const call = { cwd, args, env: { TMPDIR: scratch, TEMP: scratch } };
      let sessions = 0;
      const first = {
        ...call,
        get input() {
          return inputFor(sessions++);
        },
      };
      const results = compare({ first, later: { ...call, input: inputFor('one') }, node: NODE_START }, 31);
      for (const words of ['AGENTS.md', 'Rule 0.']) {
        if (!results.first.stdout.includes(words)) throw new Error(`the answer lacks "${words}"`);
      }
      yield ratio(`a call that delivers, ${packages} packages, against node -e 0`, results.first, results.node, 2.5);
      yield ratio(`a later call, ${packages} packages, against node -e 0`, results.later, results.node, 2.5);
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
  }
}

/** Returns a file of a package. */
function setUp(source, cwd) {
  // The hook looks only along one path, so the packages' sources, which take minutes to copy, are left out.
  const filter = (path) => !/[\\/](?:\.git|src|tests?)$/.test(path);
  cpSync(source, cwd, { recursive: true, verbatimSymlinks: true, filter });
  mkdirSync(join(cwd, '.claude/rules'), { recursive: true });
  for (let i = 0; i < RULES; i++) {
    const text = `---\npaths: ["**/*.${i === 0 ? 'json' : `kind${i}`}"]\n---\nRule ${i}.\n`;
    writeFileSync(join(cwd, `.claude/rules/bench-${i}.md`), text);
  }
  cpSync(projectFile('dist/hook.cjs'), join(cwd, '.agentbrief/guard.cjs'));
  cpSync(projectFile('dist/hook-rules.cjs'), join(cwd, '.agentbrief/rules.cjs'));
  const paths = readdirSync(join(cwd, 'packages'), { recursive: true }).map((path) => path.replaceAll('\\', '/'));
  const instructions = paths.find((path) => /^[^.]+\/AGENTS\.md$/.test(path));
  return `packages/${instructions.replace('AGENTS.md', 'package.json')}`;
}
