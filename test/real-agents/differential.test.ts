// Random trees, predicted against real. SEED and TREES choose them; SHRINK=1 makes each failure a small case.
import { describe, expect, test } from 'vitest';
import { randomCase } from '../support/random/recipes.js';
import { observe } from './observe.js';
import { shrink } from './shrink.js';
import { DRIVEN_AGENTS } from './support.js';

const { SEED = '1', TREES = '5', SHRINK } = process.env;
const seeds = Array.from({ length: Number(TREES) }, (_, i) => `${SEED}-${i + 1}`);

describe.runIf(process.platform === 'linux').each(DRIVEN_AGENTS)('%s', (agent) => {
  test.each(seeds)('agrees on tree %s', async (seed) => {
    let testCase = randomCase(agent, seed);
    let { observed, disagreements } = await observe(testCase);
    if (disagreements.length > 0 && SHRINK) {
      testCase = await shrink(testCase, async (smaller) => (await observe(smaller)).disagreements.length > 0);
      ({ observed, disagreements } = await observe(testCase));
    }
    expect(disagreements, JSON.stringify({ ...testCase, observed })).toEqual([]);
  });
});
