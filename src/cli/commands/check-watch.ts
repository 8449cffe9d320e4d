import { toCheckResult, verdictOf } from '../../features/check/verdict.js';
import { Session } from '../../session/session.js';
import { watchDisk } from '../../session/watch.js';
import { AgentbriefError } from '../../text/errors.js';
import { printableLine } from '../../text/printable.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { Invocation } from '../invocation.js';
import { type CheckRequest, printVerdict } from './check-output.js';

/** Checks after each change until the user stops it, and prints whenever the result is a different one. */
export async function watch(
  invocation: Invocation,
  folder: string,
  requestIn: (workspace: Workspace) => CheckRequest,
): Promise<never> {
  const session = new Session(folder, invocation.agents);
  let lastResult: string | undefined;
  const announce = (result: string, print: () => void): void => {
    if (result === lastResult) return;
    lastResult = result;
    print();
    invocation.tell(invocation.paint.dim(`\n── ${new Date().toTimeString().slice(0, 8)} watching; Ctrl-C stops ──\n`));
  };
  let wake = (): void => {};
  // Watch first and read afterwards, so that no change falls between the two.
  const stop = watchDisk(session, () => wake());
  try {
    const request = requestIn(session.workspace);
    for (; ; await new Promise<void>((resolve) => (wake = resolve))) {
      try {
        const verdict = session.ask((project) => verdictOf(project, request));
        const result = JSON.stringify([toCheckResult(verdict), verdict.notices, verdict.outdatedInBaseline]);
        announce(result, () => printVerdict(invocation, verdict, request));
      } catch (error) {
        // A config is often broken for a moment while someone edits it. Bad input at the start is an error as ever.
        if (!(error instanceof AgentbriefError) || lastResult === undefined) throw error;
        announce(error.message, () => invocation.tell(`agentbrief: ${printableLine(error.message)}`));
      }
    }
  } finally {
    stop();
  }
}
