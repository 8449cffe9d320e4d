import { type AgentId, toAgentId } from '../../agents/ids.js';
import { hasHook, hookFormatOf, readerOf } from '../../agents/installed-hooks.js';
import { type Evidence, mayRun, rerun } from '../../features/memory/evidence.js';
import type { Observation } from '../../features/memory/observation.js';
import { savedCheckpointLines } from '../../features/memory/report.js';
import { hookBlocks, hookOutput } from '../../features/memory/report-hook.js';
import { type ResumeResult, resumeLines } from '../../features/memory/report-resume.js';
import { compareWithWorld, resultOf } from '../../features/memory/resume.js';
import { saveCheckpoint } from '../../features/memory/save-checkpoint.js';
import { AgentbriefError, causeOf } from '../../text/errors.js';
import { printableLine } from '../../text/printable.js';
import { counted } from '../../text/words.js';
import type { ExitCode, Invocation } from '../invocation.js';
import { occasionOf, openStore, printOutcome } from './memory-input.js';

interface Flags {
  run?: boolean;
  timeout: number;
  hook?: string;
}

export async function run(invocation: Invocation, [name]: [string?], flags: Flags): Promise<ExitCode> {
  if (flags.hook !== undefined) return answerHook(invocation, toAgentId(flags.hook), name);
  const comparison = compareWithWorld(openStore(invocation), { name });
  const away = comparison.checkpoint?.location;
  if (flags.run && away) throw new AgentbriefError(`--run works only where the task lives; first run: ${away.command}`);
  const runnable = comparison.evidence.filter(mayRun);
  const isAllowed = flags.run && runnable.length > 0 && (await announce(invocation, runnable));
  const reruns = isAllowed ? await runAgain(invocation, comparison.evidence, flags.timeout) : undefined;
  const result = resultOf(comparison, reruns);
  if (invocation.format === 'json') invocation.printJson(result);
  else invocation.print(resumeLines(result, invocation.paint, new Date()).join('\n'));
  if (invocation.isInteractive) await offerToClose(invocation, result);
  return result.drift ? 1 : 0;
}

async function offerToClose(invocation: Invocation, { checkpoint, otherTasks }: ResumeResult): Promise<void> {
  for (const { name, mergedInto, location } of [...(checkpoint ? [checkpoint] : []), ...otherTasks]) {
    if (!mergedInto || location) continue;
    if (!(await confirm(`Close ${printableLine(name)}, whose branch was merged?`))) return;
    const request = { name, status: 'complete' } as const;
    const saved = await saveCheckpoint(openStore(invocation), request, { cwd: invocation.cwd, now: new Date() });
    printOutcome(invocation, saved, savedCheckpointLines(saved, invocation.paint));
  }
}

async function confirm(message: string): Promise<boolean> {
  return (await (await import('@clack/prompts')).confirm({ message, initialValue: false })) === true;
}

// All of them are shown before the first one runs. A person at a terminal can still say no.
async function announce(invocation: Invocation, evidence: readonly Evidence[]): Promise<boolean> {
  const lines = evidence.map(({ recorded: { command, folder } }) =>
    printableLine(`  ${command}${folder && `  (in ${folder})`}`),
  );
  invocation.tell([`${counted(evidence.length, 'recorded command')} to run:`, ...lines].join('\n'));
  return !invocation.isInteractive || confirm('Run them?');
}

async function runAgain(
  invocation: Invocation,
  evidence: readonly Evidence[],
  timeout: number,
): Promise<Observation[]> {
  const [store, occasion] = [openStore(invocation), occasionOf(invocation, timeout)];
  const observations: Observation[] = [];
  for (const item of evidence) observations.push(await rerun(store, item, occasion.run));
  return observations;
}

// Whatever goes wrong, the session goes on, and is told why it has no state.
async function answerHook(invocation: Invocation, agent: AgentId, name: string | undefined): Promise<ExitCode> {
  // An agent that runs another's hooks besides its own must not get the state twice.
  const reader = readerOf(agent, invocation.user.env);
  let blocks: string[][];
  try {
    const store = openStore(invocation);
    const isServed = reader !== agent && hasHook(store.workspace, hookFormatOf(reader), 'session-start');
    if (!isServed && hasHook(store.workspace, hookFormatOf(agent), 'turn-end')) {
      await (await import('./turn-hook.js')).atSessionStart(invocation);
    }
    blocks = isServed ? [] : hookBlocks(resultOf(compareWithWorld(store, { name, isOwnOnly: true })), new Date());
  } catch (error) {
    blocks = [[`The saved state cannot be read: ${causeOf(error)}`]];
  }
  const output = hookOutput(reader, blocks);
  if (output) invocation.print(output);
  return 0;
}
