// What the memory commands share: the store, fields from stdin or a prompt, and running a command in the open.
import type { Fields } from '../../document/data.js';
import { parseJson } from '../../document/json.js';
import type { Occasion } from '../../features/memory/add-note.js';
import { Store } from '../../features/memory/store.js';
import { type Outcome, type Runner, runCommand } from '../../features/memory/world/run-command.js';
import { decodeText } from '../../text/encoding.js';
import { AgentbriefError } from '../../text/errors.js';
import { printableLine } from '../../text/printable.js';
import { maskSecrets } from '../../text/secrets.js';
import { openMachine } from '../../workspace/open.js';
import type { Invocation } from '../invocation.js';

const MAX_STDIN_MIB = 1;
const FAILURE_LINES = 15;

export interface RecordFlags extends Fields {
  stdin?: boolean;
  timeout: number;
}

export function openStore({ cwd, user }: Invocation): Store {
  return new Store(openMachine(cwd, user), cwd);
}

export function occasionOf(invocation: Invocation, timeoutSeconds: number): Occasion & { run: Runner } {
  const run = async (command: string, folder: string): Promise<Outcome> => {
    invocation.tell(invocation.paint.dim(`Running: ${printableLine(command)}`));
    const outcome = await runCommand(command, folder, timeoutSeconds);
    const end = outcome.exitCode === 0 ? '' : maskSecrets(outcome.output).trimEnd();
    if (end) invocation.tell(end.split('\n').slice(-FAILURE_LINES).join('\n'));
    return outcome;
  };
  return { cwd: invocation.cwd, now: new Date(), run };
}

export async function readStdinFields(): Promise<Fields> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_STDIN_MIB * 2 ** 20) {
      throw new AgentbriefError(`standard input is over the limit of ${MAX_STDIN_MIB} MiB; leave out any pasted log`);
    }
  }
  const { value, error } = parseJson(decodeText(Buffer.concat(chunks)).text);
  if (value) return value;
  throw new AgentbriefError(`--stdin needs one JSON object: ${error}`);
}

/** A field that must be there. A person at a terminal is asked for it. */
export async function required(
  value: string | undefined,
  canAsk: boolean,
  question: string,
  flag: string,
): Promise<string> {
  if (value?.trim()) return value;
  const answer = canAsk && (await (await import('@clack/prompts')).text({ message: question }));
  if (typeof answer === 'string' && answer.trim()) return answer;
  throw new AgentbriefError(`${flag} is missing; nothing was written`);
}

/** Warnings go to stderr in either format. */
export function printOutcome(invocation: Invocation, outcome: { warnings: string[] }, lines: readonly string[]): void {
  if (invocation.format === 'json') invocation.printJson(outcome);
  else invocation.print(lines.join('\n'));
  for (const warning of outcome.warnings)
    invocation.tell(`${invocation.paint.yellow('warning')}: ${printableLine(warning)}`);
}
