import { describe, expect, test } from 'vitest';
import { AGENTS } from '../../src/agents/registry.js';
import { runJson } from '../support/cli.js';
import { commitAll, repository } from '../support/tree.js';
import { DRIVEN_AGENTS, runAgent, withAgentbrief } from './support.js';

function setUp(agents: readonly string[], ...flags: string[]) {
  const root = repository({
    'AGENTS.md': '# Rules\n\n- Write every query through `src/db.ts`.\n- The parser is `src/gone.ts`.\n',
    'src/AGENTS.md': '- Nested rule ZQ002.\n',
    'src/db.ts': 'export const query = 1;\n',
    '.gitignore': 'node_modules\n',
  });
  runJson(root, ['setup', '--write', '--agent', agents.join(), ...flags]);
  commitAll(root);
  return withAgentbrief(root);
}

// Set up for all, since some of them also run the others' hooks.
describe.each(DRIVEN_AGENTS.filter((agent) => AGENTS[agent].hooks?.continueTurn))('%s', (agent) => {
  test('is told once, as it is about to stop, what its move made false', async () => {
    const { turns } = await runAgent(agent, setUp(DRIVEN_AGENTS), [{ shell: 'mv src/db.ts src/store.ts' }], {
      isLive: true,
    });
    // Claude Code itself puts a hook's words into one request twice.
    const told = turns.map(({ text }) => [...new Set(text.match(/src\/\w+\.ts does not exist/g))]);
    expect(told).toEqual([[], [], ['src/db.ts does not exist']]);
  });

  test('hears nothing when its work made nothing false', async () => {
    const { turns } = await runAgent(agent, setUp(DRIVEN_AGENTS), [{ shell: 'echo a > src/new.ts' }], { isLive: true });
    expect(turns.map(({ text }) => text.includes('agentbrief:'))).toEqual([false, false]);
  });
});

test.each([
  ['gemini', 'mcp_agentbrief_instructions'],
  ['opencode', 'agentbrief_instructions'],
])('%s starts the MCP server from node_modules, and gets its answer', async (agent, tool) => {
  const { results } = await runAgent(agent, setUp([agent], '--mcp'), [{ tool, input: { files: ['src/db.ts'] } }], {
    isLive: true,
  });
  expect(results[0]).toContain('Nested rule ZQ002');
});
