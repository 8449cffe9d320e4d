import { constants } from 'node:os';
import type { AgentId } from '../../agents/ids.js';
import { configOf } from '../../config/load.js';
import { fileToRead } from '../../features/context/launch.js';
import { findProgram } from '../../features/verify/installed.js';
import type { Program } from '../../features/verify/process.js';
import { describeVerdicts } from '../../features/verify/report.js';
import { type Verdict, verifyAgent } from '../../features/verify/verify.js';
import { DRIVEN_AGENTS, isDriven, wireOf } from '../../features/verify/wires.js';
import { unique } from '../../text/collections.js';
import { AgentbriefError } from '../../text/errors.js';
import { listed } from '../../text/words.js';
import { openMachine, openRepository } from '../../workspace/open.js';
import type { Workspace } from '../../workspace/workspace.js';
import { hookScripts } from '../hook-scripts.js';
import type { ExitCode, Invocation } from '../invocation.js';
import { runAnswer, runCanary } from './verify-canary.js';

interface Flags {
  afterCompact?: boolean;
  user: boolean;
  timeout: string;
  canary?: boolean;
  answer?: string;
}

const MAX_TIMEOUT_SECONDS = 86_400;
const INTERRUPTIONS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export async function run(invocation: Invocation, [typed]: [string[]], flags: Flags): Promise<ExitCode> {
  if (flags.answer !== undefined) return runAnswer(invocation, flags.answer);
  const { cwd, user } = invocation;
  const workspace = flags.user ? openMachine(cwd, user) : openRepository(cwd);
  const reads = typed.map((file) => fileToRead(workspace, invocation.pathOf(file)));
  if (flags.canary) return runCanary(invocation, workspace, reads);

  const timeoutMs = millisecondsOf(flags.timeout);
  const afterCompact = flags.afterCompact ?? false;
  const { installed, notInstalled } = pickAgents(invocation, workspace);
  const scripts = hookScripts();
  const verdicts: Verdict[] = [];
  await untilInterrupted(async (signal) => {
    const trial = { workspace, startFolder: cwd, reads, afterCompact, env: user.env, timeoutMs, signal, scripts };
    for (const [agent, program] of installed) {
      if (signal.aborted) return;
      invocation.tell(`running ${agent} against a mock model (${verdicts.length + 1} of ${installed.size})`);
      verdicts.push(await verifyAgent(agent, program, trial));
    }
  });

  if (invocation.format === 'json') invocation.printJson({ agents: verdicts, notInstalled });
  else invocation.print(describeVerdicts({ verdicts, notInstalled, afterCompact }, invocation.paint));
  const failed = verdicts.find(({ status }) => status === 'failed');
  if (failed) throw new AgentbriefError(`${failed.agent} ${failed.failure}`);
  if (invocation.agents && notInstalled.length > 0) throw notOnPath(notInstalled);
  return verdicts.every(({ status }) => status === 'agrees') ? 0 : 1;
}

function millisecondsOf(typed: string): number {
  const seconds = Number(typed);
  if (seconds > 0 && seconds <= MAX_TIMEOUT_SECONDS) return seconds * 1000;
  throw new AgentbriefError(`--timeout takes seconds, above 0 and up to ${MAX_TIMEOUT_SECONDS}, not "${typed}"`);
}

/** Those asked for; else those in the config; else all that can be run. */
function pickAgents(
  { agents: requested, user }: Invocation,
  workspace: Workspace,
): { installed: Map<AgentId, Program>; notInstalled: AgentId[] } {
  const configured = configOf(workspace).agents ?? [];
  const wanted: readonly AgentId[] = requested ?? (configured.length > 0 ? configured : DRIVEN_AGENTS);
  const agents = unique(requested || !wanted.some(isDriven) ? wanted : wanted.filter(isDriven));
  const installed = new Map<AgentId, Program>();
  for (const agent of agents) {
    const program = findProgram(wireOf(agent).command, user.env);
    if (program) installed.set(agent, program);
  }
  if (installed.size === 0) throw notOnPath(agents);
  return { installed, notInstalled: agents.filter((agent) => !installed.has(agent)) };
}

function notOnPath(agents: readonly AgentId[]): AgentbriefError {
  const help = agents.length > 1 ? 'install one' : `install ${agents.map((agent) => wireOf(agent).npmPackage)}`;
  const cause = `${listed(agents)} ${agents.length > 1 ? 'are' : 'is'} not on the PATH`;
  return new AgentbriefError(`${cause}; ${help}, or use --canary for an agent in an editor`);
}

/** On Ctrl-C the work is told to stop and clean up. Then the process ends, with the signal's exit code. */
async function untilInterrupted(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const controller = new AbortController();
  const interrupt = (signal: NodeJS.Signals): void => controller.abort(signal);
  for (const signal of INTERRUPTIONS) process.on(signal, interrupt);
  try {
    await work(controller.signal);
  } finally {
    for (const signal of INTERRUPTIONS) process.off(signal, interrupt);
    if (controller.signal.aborted) process.exit(128 + constants.signals[controller.signal.reason as NodeJS.Signals]);
  }
}
