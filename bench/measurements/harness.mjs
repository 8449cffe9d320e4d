// What `agentbrief/harness` adds to the start of someone's agent: the import and one load.
import { pathToFileURL } from 'node:url';
import { monorepo } from '../fixtures.mjs';
import { compare, NODE_START, projectFile, ratio } from '../timing.mjs';

const USE = "if (!loadAgentsContext({ walkUp: true })) throw new Error('nothing was loaded');";

export default function* measure() {
  const cwd = monorepo(5).folder;
  const importing = `import { loadAgentsContext } from '${pathToFileURL(projectFile('dist/harness.js'))}'; ${USE}`;
  const requiring = `const { loadAgentsContext } = require(${JSON.stringify(projectFile('dist/harness.cjs'))}); ${USE}`;
  const { imported, required, node } = compare(
    {
      imported: { cwd, args: ['--input-type=module', '-e', importing] },
      required: { cwd, args: ['-e', requiring] },
      node: NODE_START,
    },
    31,
  );
  yield ratio('import and load, against node -e 0', imported, node, 2);
  yield ratio('require and load, against node -e 0', required, node, 2);
}
