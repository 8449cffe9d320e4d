// The two moments of the end-of-turn check. Whatever goes wrong in either, the agent goes on and hears nothing.
import type { AgentId } from '../../agents/ids.js';
import { hasHook, hookFormatOf, readerOf } from '../../agents/installed-hooks.js';
import type { Fields } from '../../document/data.js';
import { parseJson } from '../../document/json.js';
import { checkTurn, type HookCall, noteSessionStart } from '../../features/setup/turn-check.js';
import { openMachine } from '../../workspace/open.js';
import type { ExitCode, Invocation } from '../invocation.js';

/** Not every agent closes a hook's input. */
const INPUT_PATIENCE_MS = 1000;

export async function atSessionStart(invocation: Invocation): Promise<void> {
  await quietly(async () => noteSessionStart(await callOf(invocation)));
}

export async function atTurnEnd(invocation: Invocation, agent: AgentId): Promise<ExitCode> {
  await quietly(async () => {
    const reader = readerOf(agent, invocation.user.env);
    const format = hookFormatOf(reader);
    if (reader !== agent && hasHook(openMachine(invocation.cwd, invocation.user), format, 'turn-end')) return;
    const words = checkTurn(await callOf(invocation));
    const answer = words === undefined ? undefined : format.continueTurn?.(words).stdout;
    if (answer) invocation.print(answer);
  });
  return 0;
}

async function quietly(work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (process.env.AGENTBRIEF_DEBUG) throw error;
  }
}

async function callOf({ cwd, user }: Invocation): Promise<HookCall> {
  return { root: openMachine(cwd, user).root, user, payload: await readPayload() };
}

async function readPayload(): Promise<Fields> {
  const { stdin } = process;
  if (stdin.isTTY) return {};
  const timer = setTimeout(() => stdin.destroy(), INPUT_PATIENCE_MS);
  let text = '';
  try {
    for await (const chunk of stdin.setEncoding('utf8')) {
      text += chunk;
      const { value } = parseJson(text.trim());
      if (value) return value;
    }
  } catch {
    // The wait is over.
  } finally {
    clearTimeout(timer);
  }
  return {};
}
