import { toCheckResult, verdictOf } from '../../features/check/verdict.js';
import { openProject } from '../../rules/project.js';
import { AgentbriefError } from '../../text/errors.js';
import { printableLine } from '../../text/printable.js';
import { openRepository } from '../../workspace/open.js';
import { Watcher } from '../../workspace/watcher.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { Invocation } from '../invocation.js';
import { type CheckRequest, printVerdict } from './check-output.js';

/** Checks after each change until the user stops it, and prints whenever the result is a different one. */
export async function watch(invocation: Invocation, first: Workspace, request: CheckRequest): Promise<never> {
  const watcher = new Watcher();
  let workspace = first;
  let lastResult: string | undefined;
  const announce = (result: string, print: () => void): void => {
    if (result === lastResult) return;
    lastResult = result;
    print();
    invocation.tell(invocation.paint.dim(`\n── ${new Date().toTimeString().slice(0, 8)} watching; Ctrl-C stops ──\n`));
  };
  try {
    for (; ; await watcher.changed()) {
      // Watch first and read afterwards, so that no change falls between the two.
      watcher.cover(workspace);
      workspace = openRepository(workspace.root);
      try {
        const verdict = verdictOf(openProject(workspace, invocation.agents), request);
        const result = JSON.stringify([toCheckResult(verdict), verdict.notices, verdict.outdatedInBaseline]);
        announce(result, () => printVerdict(invocation, verdict, request));
      } catch (error) {
        // A config is often broken for a moment while someone edits it. Bad input at the start is an error as ever.
        if (!(error instanceof AgentbriefError) || lastResult === undefined) throw error;
        announce(error.message, () => invocation.tell(`agentbrief: ${printableLine(error.message)}`));
      }
    }
  } finally {
    watcher.close();
  }
}
