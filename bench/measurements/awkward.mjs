// `check` on each awkward situation. A run that needs more than 512 MB of heap fails the measurement.
import { awkwardRepositories } from '../fixtures.mjs';
import { cliIn, compare, peakMemory } from '../timing.mjs';

const SMALL_HEAP = { NODE_OPTIONS: '--max-old-space-size=512' };

export default function* measure() {
  const commands = awkwardRepositories().map(({ name, folder }) => [
    name,
    { ...cliIn(folder, 'check'), env: SMALL_HEAP },
  ]);
  const results = Object.entries(compare(Object.fromEntries(commands), 3));
  const worstBy = (figure) => results.toSorted(([, a], [, b]) => b[figure] - a[figure])[0];

  const [slowest, { ms }] = worstBy('ms');
  yield { name: `slowest of ${results.length} situations`, value: ms / 1000, unit: 's', atMost: 5, detail: slowest };
  const [largest, result] = worstBy('megabytes');
  yield { ...peakMemory('highest peak memory', result), detail: largest };
}
