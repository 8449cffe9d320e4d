// `check` on generated monorepos: start-up, speed, memory, growth, and whether it finds just what was planted.
import { monorepo } from '../fixtures.mjs';
import { cliIn, compare, floorIn, NODE_START, peakMemory, ratio } from '../timing.mjs';

export default function* measure() {
  const small = compare({ check: cliIn(monorepo(5).folder, 'check'), node: NODE_START }, 15);
  yield ratio('5 packages, against node -e 0', small.check, small.node, 8);

  const { folder, planted } = monorepo(1000);
  const { check, floor, tenth } = compare(
    {
      check: cliIn(folder, 'check', '--format', 'json'),
      floor: floorIn(folder),
      tenth: cliIn(monorepo(100).folder, 'check', '--format', 'json'),
    },
    21,
  );
  yield ratio('1,000 packages, against scripts/floor.mjs', check, floor, 6);
  yield ratio('1,000 packages, against 100', check, tenth, 12);
  yield peakMemory('1,000 packages, peak memory', check, 400);

  const wanted = new Set(planted.map(({ kind, file, line }) => `stale-${kind} ${file}:${line}`));
  const found = JSON.parse(check.stdout)
    .findings.filter(({ rule }) => rule.startsWith('stale-'))
    .map(({ rule, file, line }) => `${rule} ${file}:${line}`);
  const right = new Set(found.filter((finding) => wanted.has(finding))).size;
  yield { name: '1,000 packages, planted faults found', value: right, atLeast: wanted.size };
  yield { name: '1,000 packages, other stale findings', value: found.length - right, atMost: 0 };
}
