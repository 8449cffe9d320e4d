import { chmodSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import type { AgentId } from '../../src/agents/ids.js';
import type { Step } from '../../src/features/verify/script.js';
import { recordSession, type SessionOptions } from '../../src/features/verify/session.js';
import { wireOf } from '../../src/features/verify/wires.js';
import { CLI } from '../support/cli.js';
import { temporaryFolder, writeTree } from '../support/tree.js';

export { DRIVEN_AGENTS } from '../../src/features/verify/wires.js';

/** Only the installed releases are ever run, never an agent that happens to be on the PATH. */
export function agentsFolder() {
  const folder = process.env.AGENTBRIEF_AGENTS;
  if (!folder) throw new Error('run these tests with "npm run test:agents"');
  return folder;
}

export function programOf(agent: AgentId) {
  return join(agentsFolder(), 'node_modules/.bin', wireOf(agent).command);
}

/** pi needs Node 22. Copilot unpacks itself on its first start, which is worth keeping between runs. */
export function sharedEnvironment() {
  return {
    PATH: [join(agentsFolder(), 'node22/bin'), process.env.PATH].join(delimiter),
    LANG: 'C.UTF-8',
    COPILOT_PKG_CACHE_HOME: join(agentsFolder(), 'unpacked'),
  };
}

type Options = Partial<Pick<SessionOptions, 'home' | 'env' | 'isLive' | 'model' | 'args' | 'timeoutMs'>>;

/**
 * Runs a real agent in a folder, with a throw-away home. Paths in steps may be relative to that folder.
 * `results[i]` is the tool result of step i, and `after[i]` the text of the whole request that followed it.
 */
export async function runAgent(agent: AgentId, cwd: string, steps: Step[] = [], options: Options = {}) {
  const scratch = temporaryFolder();
  const recording = await recordSession(wireOf(agent), {
    home: join(scratch, 'home'),
    timeoutMs: 300_000,
    ...options,
    program: [programOf(agent)],
    cwd,
    scratch,
    steps: steps.map((step) => withAbsolutePath(step, cwd)),
    env: { ...sharedEnvironment(), ...options.env },
  });
  const { turns, isComplete, timedOut, exitCode, stdout, stderr } = recording;
  if (!isComplete) {
    const end = timedOut ? 'hung' : `exited with ${exitCode}`;
    throw new Error(`${agent} ${end} after ${turns.length} requests:\n${stderr}\n${stdout.slice(-2000)}`);
  }
  const [first, ...later] = turns;
  return {
    ...recording,
    start: first?.text ?? '',
    after: later.map(({ text }) => text),
    results: later.map(({ parts }) => parts.findLast(({ role }) => role === 'tool')?.text ?? ''),
  };
}

function withAbsolutePath(step: Step, cwd: string): Step {
  if ('read' in step) return { read: resolve(cwd, step.read) };
  if ('write' in step) return { ...step, write: resolve(cwd, step.write) };
  return 'edit' in step ? { ...step, edit: resolve(cwd, step.edit) } : step;
}

export const LAUNCHER = 'node_modules/.bin/agentbrief';

/** As a dependency of the repository. */
export function withAgentbrief(root: string) {
  writeTree(root, { [LAUNCHER]: `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n` });
  chmodSync(join(root, LAUNCHER), 0o755);
  return root;
}
