import { expect, test } from 'vitest';
import { resumeLines } from '../../../src/features/memory/report-resume.js';
import { createPaint } from '../../../src/text/paint.js';
import { writeTree } from '../../support/tree.js';
import { checkpoint, committed, entry, JOURNAL, resume } from './support.js';

function report(root: string) {
  const { checkpoint, note, observations, otherTasks, drift } = resume(root);
  const result = { checkpoint, note, observations, otherTasks, drift: drift.length > 0, commandsNotRun: [] };
  return resumeLines(result, createPaint(false), new Date()).join('\n');
}

test.each(['', 'The queue drains slowly. '.repeat(8)])(
  'the current state is given whole, and once: %#',
  async (start) => {
    const root = committed();
    await checkpoint(root, { state: `${start}Staging is down.` });
    expect(report(root).match(/Staging is down/g)).toHaveLength(1);
  },
);

test('drift comes with the way to accept it', async () => {
  const root = committed();
  await checkpoint(root);
  expect(report(root)).not.toContain('agentbrief checkpoint task');
  expect(report(writeTree(root, { 'src/b.py': '' }))).toContain('"agentbrief checkpoint task" saves');
});

test('a log in a typed note is cut short', () => {
  const text = report(committed({ [JOURNAL]: entry('2026-01-01', 'a').replace('Did a.', 'at run\n'.repeat(300)) }));
  expect(text).toContain('… and 292 more lines');
  expect(text.split('\n').length).toBeLessThan(20);
});
