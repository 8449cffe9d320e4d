import { type AgentId, toAgentId } from '../../agents/ids.js';
import { hasHook, hookFormatOf, hookFormatsOf } from '../../agents/installed-hooks.js';
import { type Evidence, rerun } from '../../features/memory/evidence.js';
import type { Observation } from '../../features/memory/observation.js';
import { hookBlocks, hookOutput } from '../../features/memory/report-hook.js';
import { type ResumeResult, resumeLines } from '../../features/memory/report-resume.js';
import { type Comparison, compareWithWorld } from '../../features/memory/resume.js';
import { causeOf } from '../../text/errors.js';
import { printableLine } from '../../text/printable.js';
import { counted } from '../../text/words.js';
import type { ExitCode, Invocation } from '../invocation.js';
import { occasionOf, openStore } from './memory-input.js';

interface Flags {
  run?: boolean;
  timeout: number;
  hook?: string;
}

export async function run(invocation: Invocation, [name]: [string?], flags: Flags): Promise<ExitCode> {
  if (flags.hook !== undefined) return answerHook(invocation, toAgentId(flags.hook), name);
  const comparison = compareWithWorld(openStore(invocation), name);
  const mayRun = flags.run && comparison.evidence.length > 0 && (await announce(invocation, comparison.evidence));
  const result = resultOf(
    comparison,
    mayRun ? await runAgain(invocation, comparison.evidence, flags.timeout) : undefined,
  );
  if (invocation.format === 'json') invocation.printJson(result);
  else invocation.print(resumeLines(result, invocation.paint, new Date()).join('\n'));
  return result.drift ? 1 : 0;
}

function resultOf(
  { checkpoint, note, otherTasks, evidence, ...found }: Comparison,
  reruns?: Observation[],
): ResumeResult {
  const observations = [...found.observations, ...(reruns ?? evidence.map(({ observation }) => observation))];
  const commandsNotRun = reruns ? [] : evidence.map(({ recorded }) => recorded.command);
  const drift = observations.some(({ status }) => status === 'drift');
  return { drift, checkpoint, note, observations, commandsNotRun, otherTasks };
}

// All of them are shown before the first one runs. A person at a terminal can still say no.
async function announce(invocation: Invocation, evidence: readonly Evidence[]): Promise<boolean> {
  const lines = evidence.map(({ recorded: { command, folder } }) =>
    printableLine(`  ${command}${folder && `  (in ${folder})`}`),
  );
  invocation.tell([`${counted(evidence.length, 'recorded command')} to run:`, ...lines].join('\n'));
  if (!invocation.isInteractive) return true;
  return (await (await import('@clack/prompts')).confirm({ message: 'Run them?', initialValue: false })) === true;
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
function answerHook(invocation: Invocation, agent: AgentId, name: string | undefined): ExitCode {
  // An agent that runs another's hooks besides its own must not get the state twice.
  const guest = hookFormatsOf().find(({ asGuest }) => asGuest && invocation.user.env[asGuest.variable]);
  const reader = guest && hookFormatOf(agent).hasGuests ? guest.agent : agent;
  let blocks: string[][];
  try {
    const store = openStore(invocation);
    const isServed = reader !== agent && hasHook(store.workspace, hookFormatOf(reader), 'session-start');
    blocks = isServed ? [] : hookBlocks(resultOf(compareWithWorld(store, name)), new Date());
  } catch (error) {
    blocks = [[`The saved state cannot be read: ${causeOf(error)}`]];
  }
  const output = hookOutput(reader, blocks);
  if (output) invocation.print(output);
  return 0;
}
