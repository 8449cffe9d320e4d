// `diff` on the large monorepo, after an edit to the root file, which reaches every start folder.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { monorepo } from '../fixtures.mjs';
import { cliIn, compare, peakMemory, ratio } from '../timing.mjs';

export default function* measure() {
  const { folder } = monorepo(1000);
  const { check, diff, since } = withLongerRoot(folder, () =>
    compare({
      check: cliIn(folder, 'check'),
      diff: cliIn(folder, 'diff'),
      since: cliIn(folder, 'check', '--since', 'HEAD'),
    }),
  );
  yield ratio('1,000 packages, diff against check', diff, check, 3);
  yield peakMemory('1,000 packages, peak memory of diff', diff);
  yield ratio('1,000 packages, check --since against check', since, check);
}

function withLongerRoot(folder, action) {
  const file = join(folder, 'AGENTS.md');
  const saved = readFileSync(file, 'utf8');
  writeFileSync(file, `${saved}\n- Name every migration after the table that it changes.\n`);
  try {
    return action();
  } finally {
    writeFileSync(file, saved);
  }
}
