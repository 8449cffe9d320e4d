// What the Action's steps share: the runner's files and variables, and the CLI that the first step built.
import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const { env } = process;
const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));

export const event = JSON.parse(readFileSync(env.GITHUB_EVENT_PATH, 'utf8'));

export const isOn = (input) => env[`INPUT_${input}`] === 'true';

/** What the change is compared with. The first push of a branch, or a scheduled run, has nothing. */
export function baseRef() {
  if (env.INPUT_BASE) return env.INPUT_BASE;
  if (env.GITHUB_BASE_REF) return `origin/${env.GITHUB_BASE_REF}`;
  const before = event.merge_group?.base_sha ?? event.before;
  return /[^0]/.test(before ?? '') ? before : undefined;
}

export function runInPath(program, args) {
  const result = spawnSync(program, args, { cwd: env.INPUT_PATH, encoding: 'utf8', maxBuffer: 2 ** 30 });
  if (result.error) fail(`cannot run in the folder ${env.INPUT_PATH}: ${result.error.code}`);
  return result;
}

export function agentbrief(args) {
  return runInPath(process.execPath, [CLI, ...(env.INPUT_AGENTS ? ['--agent', env.INPUT_AGENTS] : []), ...args]);
}

export function setOutput(name, value) {
  appendFileSync(env.GITHUB_OUTPUT, `${name}=${value}\n`);
}

/** Outside the checkout, where it would count as one of the repository's files. */
export function saveTemporary(name, text) {
  const file = join(mkdtempSync(join(env.RUNNER_TEMP, 'agentbrief-')), name);
  writeFileSync(file, text);
  return file;
}

export function warn(message) {
  annotate('warning', message);
}

export function fail(message) {
  annotate('error', message);
  process.exit(2);
}

function annotate(level, message) {
  console.log(`::${level} title=agentbrief::${message.trim().replace(/[%\r\n]/g, encodeURIComponent)}`);
}
