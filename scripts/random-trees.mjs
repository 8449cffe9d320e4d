// The long comparison of the loading models with the real agents, which takes most of an hour for all of them.
//
//   node scripts/random-trees.mjs [SEED] [TREES] [AGENT]
import { spawnSync } from 'node:child_process';

const [SEED = Date.now().toString(36), TREES = '100', agent] = process.argv.slice(2);
console.log(`seed ${SEED}, ${TREES} trees for ${agent ?? 'each agent'}`);
const args = [
  'scripts/test-agents.mjs',
  'differential',
  '--reporter',
  'verbose',
  ...(agent ? ['-t', `^${agent} `] : []),
];
const { status } = spawnSync(process.execPath, args, { env: { ...process.env, SEED, TREES }, stdio: 'inherit' });
process.exitCode = status ?? 1;
