// `map` and its page on the large monorepo.
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { monorepo } from '../fixtures.mjs';
import { cliIn, compare, peakMemory, ratio } from '../timing.mjs';

export default function* measure() {
  const { folder } = monorepo(1000);
  const scratch = mkdtempSync(join(tmpdir(), 'agentbrief-map-'));
  const file = join(scratch, 'map.html');
  try {
    const { check, map, page } = compare({
      check: cliIn(folder, 'check'),
      map: cliIn(folder, 'map'),
      page: cliIn(folder, 'map', '--html', file),
    });
    yield ratio('1,000 packages, map against check', map, check);
    yield ratio('1,000 packages, map --html against check', page, check, 3);
    yield peakMemory('1,000 packages, peak memory of map --html', page);
    yield { name: '1,000 packages, size of the page', value: statSync(file).size / 1e6, unit: 'MB' };
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
