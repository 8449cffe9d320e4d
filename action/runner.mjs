// What the Action's steps share: the runner's files and variables, and the CLI that the first step built.
import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const { env } = process;
const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));

const MAX_SUMMARY_LENGTH = 250_000;

export const event = JSON.parse(readFileSync(env.GITHUB_EVENT_PATH, 'utf8'));

export const isOn = (input) => env[`INPUT_${input}`] === 'true';

/** What the change is compared with. The first push of a branch, or a scheduled run, has nothing. */
export function baseRef() {
  if (env.INPUT_BASE) return env.INPUT_BASE;
  if (env.GITHUB_BASE_REF) return `origin/${env.GITHUB_BASE_REF}`;
  const before = event.merge_group?.base_sha ?? event.before;
  if (!/[^0]/.test(before ?? '')) return undefined;
  // After a force-push no branch holds that commit, so even a full clone lacks it.
  const isLost =
    !isKnown(before) && runInPath('git', ['rev-parse', '--is-shallow-repository']).stdout.trim() === 'false';
  if (!isLost) return before;
  const main = event.repository?.default_branch;
  return [...(main && event.ref !== `refs/heads/${main}` ? [`origin/${main}`] : []), 'HEAD^'].find(isKnown);
}

function isKnown(ref) {
  return runInPath('git', ['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`]).status === 0;
}

/** In a code block that nothing in the text can close. A summary holds 1 MiB. */
export function addToSummary(title, text) {
  if (!isOn('SUMMARY')) return;
  const shown = text.length > MAX_SUMMARY_LENGTH ? `${text.slice(0, MAX_SUMMARY_LENGTH)}\n…` : text.trimEnd();
  const fence = '`'.repeat((shown.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2) + 1);
  appendFileSync(env.GITHUB_STEP_SUMMARY, `### ${title}\n\n${fence}text\n${shown}\n${fence}\n\n`);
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

export function annotate(level, message) {
  console.log(`::${level} title=agentbrief::${message.trim().replace(/[%\r\n]/g, encodeURIComponent)}`);
}
