import { delimiter, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { wholeTextOf } from '../../src/features/verify/listings.js';
import { wireOf } from '../../src/features/verify/wires.js';
import { runJson } from '../support/cli.js';
import { commitAll, repository, writeTree } from '../support/tree.js';
import { DRIVEN_AGENTS, LAUNCHER, runAgent, sharedEnvironment, withAgentbrief } from './support.js';

const times = (text: string, words: string) => text.split(words).length - 1;

/** Wired for all, since some of them also run the others' hooks. */
function wired() {
  const root = repository({ 'AGENTS.md': '# Rules\n', '.gitignore': 'node_modules\n', 'src/a.txt': 'a\n' });
  runJson(root, ['memory', 'setup', '--write', '--agent', DRIVEN_AGENTS.join()]);
  commitAll(root);
  runJson(root, ['checkpoint', 'retry', '--goal', 'Survive outages', '--next', 'Add jitter ZQ001 to src/a.txt']);
  return root;
}

describe.each(DRIVEN_AGENTS)('%s', (agent) => {
  test('gets the next step and the drift at start, once, and knows the skill', async () => {
    const root = withAgentbrief(writeTree(wired(), { 'src/a.txt': 'changed\n' }));
    const env = { PATH: join(root, 'node_modules/.bin') + delimiter + sharedEnvironment().PATH };
    const { start, turns } = await runAgent(agent, root, [], { isLive: true, env });
    expect(times(start, 'Next step: Add jitter ZQ001')).toBe(1);
    expect(start).toContain('✗ changed src/a.txt');
    expect(turns.map(wholeTextOf)[0]).toContain('agentbrief-memory');
  });

  test('gets all of the longest text, to the end of its fence', async () => {
    const root = withAgentbrief(wired());
    const long = (flag: string) => [flag, 'Слово and word. '.repeat(240)];
    runJson(root, ['checkpoint', 'retry', ...['--goal', '--rollback', '--boundary', '--source'].flatMap(long)]);
    const { start } = await runAgent(agent, root, [], { isLive: true });
    const fenced = /agentbrief-saved-state.*ZQ001.*\/agentbrief-saved-state\S*\nSome of it is left out/s.exec(
      start,
    )?.[0];
    expect(fenced?.length).toBeGreaterThan(6000);
    expect(fenced).not.toContain('truncated');
  });

  test.runIf(wireOf(agent).compaction)('gets the state anew after a compaction', async () => {
    const update = { shell: `${LAUNCHER} checkpoint retry --next "Measure ZQ00$((1 + 1))"` };
    const { after, results } = await runAgent(agent, withAgentbrief(wired()), [update, { compact: true }], {
      isLive: true,
    });
    expect(results[0]).toContain('Updated retry');
    expect(after[0]).not.toContain('ZQ002');
    expect(times(after[1], 'Next step: Measure ZQ002')).toBe(1);
    expect(after[1]).not.toContain('ZQ001');
  });

  test('works on when agentbrief is missing', async () => {
    const { start, results } = await runAgent(agent, wired(), [{ shell: 'echo $((6 * 7))x' }], { isLive: true });
    expect(start).not.toMatch(/ZQ001|agentbrief: (command )?not found/);
    expect(results[0]).toContain('42x');
  });
});
