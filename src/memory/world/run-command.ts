import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { constants } from 'node:os';
import { AgentbriefError, causeOf } from '../../text/errors.js';

/** As timeout(1) has it. */
const TIMED_OUT = 124;
const KEPT_CHARACTERS = 256 * 1024;
/** A server that the command left running holds its pipes open for ever. */
const LAST_OUTPUT_MS = 500;
const IS_WINDOWS = process.platform === 'win32';

export interface Outcome {
  exitCode: number;
  /** The end of what it printed, on both streams. */
  output: string;
}

/** Runs a shell command in a folder. */
export type Runner = (command: string, folder: string) => Promise<Outcome>;

export function runCommand(command: string, folder: string, timeoutSeconds: number): Promise<Outcome> {
  // In a process group of its own, so that all that it starts can be stopped with it.
  const child = spawn(command, { cwd: folder, shell: true, stdio: ['ignore', 'pipe', 'pipe'], detached: !IS_WINDOWS });
  const streams = [child.stdout, child.stderr];
  const outputs = ['', ''];
  for (const [i, stream] of streams.entries()) {
    stream.setEncoding('utf8').on('data', (text: string) => {
      outputs[i] = (outputs[i] + text).slice(-KEPT_CHARACTERS);
    });
  }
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

  return new Promise<Outcome>((resolve, reject) => {
    child.on('error', (error) => reject(new AgentbriefError(`cannot run "${command}": ${causeOf(error)}`)));
    child.on('exit', () => setTimeout(() => streams.map((stream) => stream.destroy()), LAST_OUTPUT_MS).unref());
    child.on('close', (code, signal) => {
      const exitCode = hasTimedOut ? TIMED_OUT : (code ?? 128 + (signal ? constants.signals[signal] : 0));
      resolve({ exitCode, output: outputs.join('') + (hasTimedOut ? `\nstopped after ${timeoutSeconds} s` : '') });
    });
  }).finally(() => {
    clearTimeout(timer);
    process.off('SIGINT', passOn).off('SIGTERM', passOn);
  });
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
