import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  addToSummary,
  agentbrief,
  annotate,
  baseRef,
  fail,
  isOn,
  runInPath,
  saveTemporary,
  setOutput,
} from './runner.mjs';

const GUARDS = '.agentbrief/guards.json';

function run(args) {
  const result = agentbrief(args);
  if (result.status !== 0 && result.status !== 1) fail(result.stderr);
  return result;
}

function checkInstructions(base) {
  const since = isOn('ONLY_NEW') && base;
  const flags = [...(isOn('STRICT') ? ['--strict'] : []), ...(since ? [`--since=${since}`] : [])];
  const { status, stdout, stderr } = run(['check', '.', '--format', 'github', ...flags]);
  process.stdout.write(stderr + stdout);
  // GitHub shows only ten errors and ten warnings for a step.
  if (stdout) addToSummary('Findings', run(['check', '.', '--all', ...flags]).stdout);
  // Code scanning closes every alert that a log lacks, so the log always holds the older findings too.
  if (isOn('SARIF'))
    setOutput('sarif-file', saveTemporary('agentbrief.sarif', run(['check', '.', '--format', 'sarif']).stdout));
  return status === 0;
}

// The base's guards count too, since a change may take a guard out along with the file that it protects.
function hasGuardForCi(base) {
  const root = runInPath('git', ['rev-parse', '--show-toplevel']).stdout.trim();
  const texts = [
    existsSync(join(root, GUARDS)) ? readFileSync(join(root, GUARDS), 'utf8') : '',
    runInPath('git', ['show', '--end-of-options', `${base}:${GUARDS}`]).stdout,
  ];
  return texts.some((text) => /"ci"\s*:\s*true/.test(text));
}

function checkGuards(base) {
  const { status, stdout } = run(['guard', 'check', `--since=${base}`]);
  if (status === 0) return true;
  annotate('error', stdout);
  addToSummary('Guarded files', stdout);
  return false;
}

const base = baseRef();
const passes = [checkInstructions(base), !base || !hasGuardForCi(base) || checkGuards(base)];
setOutput('failed', passes.includes(false));
