import { agentbrief, baseRef, fail, isOn, saveTemporary, setOutput } from './runner.mjs';

function check(format, flags) {
  const result = agentbrief(['check', '.', '--format', format, ...flags]);
  if (result.status !== 0 && result.status !== 1) fail(result.stderr);
  return result;
}

const since = isOn('ONLY_NEW') && baseRef();
const { status, stdout, stderr } = check('github', [
  ...(isOn('STRICT') ? ['--strict'] : []),
  ...(since ? [`--since=${since}`] : []),
]);
process.stdout.write(stderr + stdout);
setOutput('failed', status === 1);

// Code scanning closes every alert that a log lacks, so the log always holds the older findings too.
if (isOn('SARIF')) setOutput('sarif-file', saveTemporary('agentbrief.sarif', check('sarif', []).stdout));
