// Times whole processes. A command is { args, cwd?, input?, env?, statuses? }, where `args` are Node's own.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const projectFile = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

export const NODE_START = { args: ['-e', '0'] };
export const floorIn = (cwd) => ({ cwd, args: [projectFile('scripts/floor.mjs')] });
export const cliIn = (cwd, ...args) => ({ cwd, args: [projectFile('dist/cli.js'), ...args], statuses: [0, 1] });

/**
 * Takes commands by name and gives { ms, megabytes, stdout } under the same names.
 * They run in turn, so that a busy moment slows all alike. `ms` is the median wall time of the rounds;
 * a first, untimed round fills the disk cache and measures peak memory.
 */
export function compare(commands, rounds = 7) {
  const runs = Object.entries(commands).map(([name, command]) => ({ name, command, ...probe(command), times: [] }));
  for (let round = 0; round < rounds; round++) {
    for (const { command, times } of runs) times.push(run(command).ms);
  }
  return Object.fromEntries(
    runs.map(({ name, megabytes, stdout, times }) => [name, { ms: median(times), megabytes, stdout }]),
  );
}

/** The figure for one result of `compare` against another. */
export function ratio(name, measured, base, atMost) {
  const detail = `${Math.round(measured.ms)} ms against ${Math.round(base.ms)} ms`;
  return { name, value: measured.ms / base.ms, unit: '×', atMost, detail };
}

export function peakMemory(name, measured, atMost) {
  return { name, value: measured.megabytes, unit: 'MB', atMost };
}

function probe(command) {
  const { output } = run({ ...command, args: ['--require', projectFile('bench/peak-memory.cjs'), ...command.args] });
  return { stdout: output[1], megabytes: Number(output[3]) / 1e6 };
}

function run({ args, cwd, input, env, statuses = [0] }) {
  // Reading extra certificates doubles Node's own start, which would flatter every ratio.
  const options = { cwd, input, env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined, ...env }, maxBuffer: 2 ** 30 };
  const start = performance.now();
  const { status, output, error } = spawnSync(process.execPath, args, { ...options, stdio: Array(4).fill('pipe') });
  const ms = performance.now() - start;
  if (!statuses.includes(status)) throw error ?? new Error(`node ${args.join(' ')} exited ${status}: ${output[2]}`);
  return { ms, output: output.map(String) };
}

export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}
