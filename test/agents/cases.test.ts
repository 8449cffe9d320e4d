import { expect, test } from 'vitest';
import { listingsOf, trace } from '../../src/agents/trace.js';
import { openMachine } from '../../src/workspace/open.js';
import { realFolder } from '../../src/workspace/real-folder.js';
import { listedIn, loadingCases, markersIn, materialize } from '../support/cases.js';

// The cases were recorded on Linux: they hold links, and names that differ only in letter case.
test.runIf(process.platform === 'linux').for(loadingCases())('$id', (testCase) => {
  const { root, home, cwd, env } = materialize(testCase);
  const startFolder = realFolder(cwd);
  const reads = (testCase.touch ?? []).map((file) => `${root}/${file}`);
  const result = trace(testCase.agent, { workspace: openMachine(startFolder, { home, env }), startFolder }, reads);

  const predicted = { start: result.start, afterTouch: result.onTouch, afterCompact: result.afterCompact };
  const inOrder = (markers) => (testCase.unordered ? markers.toSorted() : markers);
  const { listed, ...phases } = testCase.observed ?? testCase.documented;
  if (listed) expect(listedIn(listingsOf(result).join())).toEqual(listed);
  for (const [phase, wanted] of Object.entries(phases)) {
    expect(inOrder(predicted[phase].flatMap(({ text }) => markersIn(text))), phase).toEqual(inOrder(wanted));
  }
});
