// Checks a small repository with the freshly built CLI, so that its code cache holds what a usual run needs.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export function writeCodeCache(writer) {
  const folder = mkdtempSync(join(tmpdir(), 'agentbrief-cache-'));
  // Without git the folder stays nearly empty, and the cache covers less.
  spawnSync(process.execPath, ['scripts/make-monorepo.mjs', folder, '--packages', '2'], { stdio: 'ignore' });
  try {
    execFileSync(process.execPath, [writer, 'check', folder], { stdio: ['ignore', 'ignore', 'inherit'] });
  } catch (error) {
    // The repository has faults on purpose.
    if (error.status !== 1) throw error;
  } finally {
    rmSync(folder, { recursive: true, force: true });
    rmSync(writer);
  }
}
