import { rememberDecision } from '../../features/memory/remember.js';
import { printableLine } from '../../text/printable.js';
import type { ExitCode, Invocation } from '../invocation.js';
import { openStore, printOutcome } from './memory-input.js';

export function run(invocation: Invocation, [words]: [string[]]): ExitCode {
  const outcome = rememberDecision(openStore(invocation), invocation.cwd, words.join(' '), invocation.agents);
  const lines = outcome.written
    ? [`Added to ${outcome.path}: ${outcome.decision}`, '"agentbrief undo" takes it back.']
    : [`${outcome.path} already says that; nothing was written.`];
  printOutcome(invocation, outcome, lines.map(printableLine));
  return 0;
}
