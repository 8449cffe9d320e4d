// Generated repositories, kept between runs in the system's temporary folder. Leave them as you found them.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { projectFile } from './timing.mjs';

const CACHE = join(tmpdir(), 'agentbrief-bench');

/** A committed monorepo, and the faults planted in it. */
export function monorepo(packages) {
  const { folder, printed } = generated('scripts/make-monorepo.mjs', '--packages', String(packages));
  return { folder, planted: printed };
}

/** One small repository for each awkward situation. */
export function awkwardRepositories() {
  const { folder, printed } = generated('scripts/make-awkward.mjs');
  return printed.map(({ name }) => ({ name, folder: join(folder, name) }));
}

// The record is written last, so a run that was interrupted leaves nothing that the next one trusts.
function generated(script, ...args) {
  const hash = createHash('sha256').update(readFileSync(projectFile(script)));
  const record = join(CACHE, `${hash.update(args.join(' ')).digest('hex').slice(0, 16)}.json`);
  const known = existsSync(record) && JSON.parse(readFileSync(record, 'utf8'));
  if (known && existsSync(known.folder)) return known;
  mkdirSync(CACHE, { recursive: true });
  const folder = mkdtempSync(join(CACHE, 'tree-'));
  const printed = JSON.parse(execFileSync(process.execPath, [projectFile(script), folder, ...args]));
  writeFileSync(record, JSON.stringify({ folder, printed }));
  return { folder, printed };
}
