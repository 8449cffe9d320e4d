// Records test/cases again from the real agents. `git diff test/cases` then shows what a release has changed.
//
//   node scripts/record-cases.mjs [--latest] [-t PART_OF_ID]
import { spawnSync } from 'node:child_process';

const args = ['scripts/test-agents.mjs', 'record.test', ...process.argv.slice(2)];
const { status } = spawnSync(process.execPath, args, { env: { ...process.env, RECORD: '1' }, stdio: 'inherit' });
process.exitCode = status ?? 1;
