import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { createInterface } from 'node:readline';
import { causeOf } from '../../text/errors.js';

const KEPT_OUTPUT = 64 * 1024;

/** A file to execute, and the arguments that come before any others. */
export type Program = [file: string, ...args: string[]];

export interface ProcessOptions {
  cwd: string;
  env: Record<string, string>;
  timeoutMs: number;
  signal?: AbortSignal | undefined;
  /** Called at the start and with each line of stdout. It returns a line for stdin, or null to close it. */
  converse?: ((outputLine?: string) => string | null | undefined) | undefined;
}

export interface ProcessResult {
  /** Null when it was stopped or could not start. */
  exitCode: number | null;
  timedOut: boolean;
  /** The end of each stream. */
  stdout: string;
  stderr: string;
}

/** Runs a program without a shell. Whatever it has started ends with it. */
export function runProcess([file, ...args]: Program, options: ProcessOptions): Promise<ProcessResult> {
  const { cwd, env, timeoutMs, signal, converse = (): null => null } = options;
  const result: ProcessResult = { exitCode: null, timedOut: false, stdout: '', stderr: '' };
  if (signal?.aborted) return Promise.resolve(result);
  const child = spawn(file, args, { cwd, env, detached: process.platform !== 'win32', windowsHide: true });
  const stop = (): void => {
    stopTree(child);
    // A helper that left the group may still hold the pipes.
    setTimeout(() => [child.stdout, child.stderr].map((stream) => stream.destroy()), 1000).unref();
  };
  const timer = setTimeout(() => {
    result.timedOut = true;
    stop();
  }, timeoutMs);
  signal?.addEventListener('abort', stop);

  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (chunk: string) => {
      result[stream] = (result[stream] + chunk).slice(-KEPT_OUTPUT);
    });
  }
  const respond = (outputLine?: string): void => {
    const line = child.stdin.writable ? converse(outputLine) : undefined;
    if (line === null) child.stdin.end();
    else if (line !== undefined) child.stdin.write(`${line}\n`);
  };
  // A program that exits early closes the pipe; its exit code tells the rest.
  child.stdin.on('error', () => {});
  if (options.converse) createInterface({ input: child.stdout }).on('line', respond);
  respond();

  child.on('error', (error) => {
    result.stderr = causeOf(error);
  });
  child.on('exit', (code) => {
    result.exitCode = code;
    stop();
  });
  return new Promise((resolve) => {
    child.on('close', () => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', stop);
      resolve(result);
    });
  });
}

function stopTree({ pid, exitCode }: ChildProcess): void {
  if (pid === undefined) return;
  try {
    if (process.platform !== 'win32') process.kill(-pid, 'SIGKILL');
    else if (exitCode === null) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true });
  } catch {
    // The whole group has ended already.
  }
}
