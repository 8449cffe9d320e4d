import { appendFileSync } from 'node:fs';
import { agentbrief, baseRef, isOn, runInPath, saveTemporary, setOutput, warn } from './runner.mjs';

function publish(base) {
  // Without a fork point, the CLI is given the ref itself and says what is wrong with it.
  const forkPoint = runInPath('git', ['merge-base', '--end-of-options', base, 'HEAD']).stdout.trim() || base;
  const { status, stdout, stderr } = agentbrief(['diff', '--format', 'markdown', '--', forkPoint]);
  if (status !== 0 && status !== 1) return warn(stderr);
  setOutput('diff-file', saveTemporary('diff.md', stdout));
  if (isOn('SUMMARY')) appendFileSync(process.env.GITHUB_STEP_SUMMARY, stdout);
}

const base = baseRef();
if (base) publish(base);
else console.log('There is no earlier commit to compare with; name one in the input "base".');
