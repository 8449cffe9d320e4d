// Runs the recorded cases on the real agents again. It is slow, so it runs only for scripts/record-cases.mjs.
import { readdirSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { releaseOf } from '../../src/features/verify/installed.js';
import { isDriven, wireOf } from '../../src/features/verify/wires.js';
import { type Case, casesIn } from '../support/cases.js';
import { observe } from './observe.js';
import { programOf, sharedEnvironment } from './support.js';

const FOLDER = new URL('../cases/', import.meta.url);
const recorded = readdirSync(FOLDER)
  .filter((file) => file.endsWith('.json'))
  .flatMap((file) => casesIn(file).map((testCase: Case) => ({ file, id: testCase.id, testCase })))
  .filter(({ testCase }) => testCase.observed && isDriven(testCase.agent));

test.runIf(process.env.RECORD).for(recorded)('$id', async ({ file, id, testCase }) => {
  const { agent, unordered } = testCase;
  const spell = (phases = {}) => Object.values(phases).map((markers) => (unordered ? markers.toSorted() : markers));
  const { observed, disagreements } = await observe(testCase);
  expect(observed, disagreements.join('\n')).toBeDefined();
  const isSame = JSON.stringify(spell(observed)) === JSON.stringify(spell(testCase.observed));
  // A new answer is stored only if it comes twice.
  if (!isSame) expect(spell((await observe(testCase)).observed)).toEqual(spell(observed));

  const options = { cwd: '.', env: sharedEnvironment(), timeoutMs: 60_000 };
  const version = await releaseOf(wireOf(agent), [programOf(agent)], options);
  if (isSame && version === testCase.version) return;
  const renewed = { ...testCase, ...(!isSame && { observed }), version };
  const cases = casesIn(file).map((other: Case) => (other.id === id ? renewed : other));
  writeFileSync(new URL(file, FOLDER), `${JSON.stringify(cases, null, 1)}\n`);
});
