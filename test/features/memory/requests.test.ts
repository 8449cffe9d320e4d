import { expect, test } from 'vitest';
import { checkpointFields, noteFields, readFields } from '../../../src/features/memory/requests.js';

test('a key may be spelt as the heading of its section', () => {
  expect(readFields(noteFields, [{ blockersAndUnknowns: 'B', next_step: 'N', 'Not touched': 'T' }])).toEqual({
    blockers: ['B'],
    next: 'N',
    notTouched: ['T'],
  });
  const typed = { currentState: 'S', sources_of_truth: ['T'], doneAndItsEvidence: 'D', boundariesAndBlockers: 'B' };
  expect(readFields(checkpointFields, [typed])).toEqual({ state: 'S', sources: ['T'], done: ['D'], boundaries: ['B'] });
});
