import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

interface Options {
  home?: string;
  env?: Record<string, string>;
  input?: string;
}

/** Runs the built CLI with nothing of this machine's environment but PATH. */
export function runCli(cwd: string, args: string[], { home = join(cwd, 'no-home'), env, input }: Options = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
    cwd,
    env: { PATH: process.env.PATH, HOME: home, USERPROFILE: home, ...env },
    input,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  return { status, stdout, stderr };
}

/** Runs it with `--format json`, and throws unless it could run. */
export function runJson(cwd: string, args: string[], options?: Options) {
  const { status, stdout, stderr } = runCli(cwd, [...args, '--format', 'json'], options);
  if (status !== 0 && status !== 1) throw new Error(`exit ${status}: ${stderr}`);
  return JSON.parse(stdout);
}
