import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, fstatSync, readSync } from 'node:fs';
import { constants } from 'node:os';
import { AgentbriefError, causeOf } from '../../../text/errors.js';
import { openNamelessFile } from '../../../workspace/nameless-file.js';

/** As timeout(1) has it. */
const TIMED_OUT = 124;
const KEPT_BYTES = 256 * 1024;
const IS_WINDOWS = process.platform === 'win32';

export interface Outcome {
  exitCode: number;
  /** The end of what it printed, on both streams. */
  output: string;
}

/** Runs a shell command in a folder. */
export type Runner = (command: string, folder: string) => Promise<Outcome>;

// Output goes to a nameless file. A server that the command leaves running would hold a pipe open for ever,
// and in Codex's sandbox a Node program prints nothing to one.
export async function runCommand(command: string, folder: string, timeoutSeconds: number): Promise<Outcome> {
  let log: number | undefined;
  try {
    log = openNamelessFile();
    // In a process group of its own, so that all that it starts can be stopped with it.
    const child = spawn(command, { cwd: folder, shell: true, stdio: ['ignore', log, log], detached: !IS_WINDOWS });
    const exitCode = await endOf(child, timeoutSeconds);
    const notice = exitCode === undefined ? `\nstopped after ${timeoutSeconds} s` : '';
    return { exitCode: exitCode ?? TIMED_OUT, output: tailOf(log) + notice };
  } catch (error) {
    throw new AgentbriefError(`cannot run "${command}": ${causeOf(error)}`);
  } finally {
    if (log !== undefined) closeSync(log);
  }
}

/** The exit code, or nothing when time ran out. */
async function endOf(child: ChildProcess, timeoutSeconds: number): Promise<number | undefined> {
  let hasTimedOut = false;
  const timer = setTimeout(() => {
    hasTimedOut = true;
    stop(child);
  }, timeoutSeconds * 1000);
  const passOn = (signal: NodeJS.Signals): void => {
    stop(child);
    process.kill(process.pid, signal);
  };
  process.once('SIGINT', passOn).once('SIGTERM', passOn);
  try {
    const [code, signal] = (await once(child, 'exit')) as [number | null, NodeJS.Signals];
    return hasTimedOut ? undefined : (code ?? 128 + constants.signals[signal]);
  } finally {
    clearTimeout(timer);
    process.off('SIGINT', passOn).off('SIGTERM', passOn);
  }
}

function stop({ pid }: ChildProcess): void {
  if (pid === undefined) return;
  try {
    if (IS_WINDOWS) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
    else process.kill(-pid, 'SIGKILL');
  } catch {
    // It has ended by itself.
  }
}

function tailOf(descriptor: number): string {
  const { size } = fstatSync(descriptor);
  const buffer = Buffer.alloc(Math.min(size, KEPT_BYTES));
  readSync(descriptor, buffer, 0, buffer.length, size - buffer.length);
  return buffer.toString('utf8');
}
