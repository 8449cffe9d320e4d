// What `verify` adds to an agent's own run. It needs the agents that `npm run test:agents` installs.
// REPOSITORY names the folder to start in; the default is a generated monorepo of 100,000 files.
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { buildSync } from 'esbuild';
import { monorepo } from '../fixtures.mjs';
import { cliIn, compare, projectFile } from '../timing.mjs';

const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'agentbrief');
const BIN = join(process.env.AGENTBRIEF_AGENTS || join(CACHE, 'agents'), 'node_modules/.bin');

// The same session against the same mock, with a new home, but in place and with no prediction.
const OWN_RUN = `
  import { mkdtempSync } from 'node:fs';
  import { recordSession } from './src/verify/session.ts';
  import { WIRES } from './src/verify/wires.ts';
  const [agent, program, parent] = process.argv.slice(2);
  const scratch = mkdtempSync(parent + '/run-');
  const place = { cwd: process.cwd(), home: scratch + '/home', scratch, env: { PATH: process.env.PATH } };
  recordSession(WIRES[agent], { ...place, program: [program], steps: [], timeoutMs: 120000 })
    .then(({ isComplete }) => { process.exitCode = isComplete ? 0 : 1; });`;

export default function* measure() {
  if (!existsSync(BIN)) {
    console.log('     skipped: "npm run test:agents" installs the agents');
    return;
  }
  const scratch = mkdtempSync(join(tmpdir(), 'agentbrief-bench-'));
  try {
    const ownRun = join(scratch, 'own-run.cjs');
    const stdin = { contents: OWN_RUN, resolveDir: projectFile('') };
    buildSync({ stdin, bundle: true, platform: 'node', mainFields: ['module', 'main'], outfile: ownRun });

    const cwd = process.env.REPOSITORY ?? monorepo(1000).folder;
    const env = { PATH: [BIN, process.env.PATH].join(delimiter), HOME: scratch };
    // These two leave a repository as it is, and can be told to run none of its hooks.
    for (const agent of ['codex', 'claude']) {
      const { verify, own } = compare(
        {
          verify: { ...cliIn(cwd, 'verify', '--agent', agent), env, statuses: [0] },
          own: { cwd, args: [ownRun, agent, join(BIN, agent), scratch] },
        },
        5,
      );
      const detail = `${Math.round(verify.ms)} ms against ${Math.round(own.ms)} ms`;
      yield { name: `${agent}, over its own run`, value: (verify.ms - own.ms) / 1000, unit: 's', atMost: 2, detail };
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
