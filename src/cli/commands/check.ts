import { existsSync, realpathSync, statSync } from 'node:fs';
import { toAgentId } from '../../agents/ids.js';
import { verdictOf } from '../../features/check/verdict.js';
import { openProject } from '../../rules/project.js';
import { AgentbriefError } from '../../text/errors.js';
import { parentOf, portable } from '../../workspace/paths.js';
import { realFolder } from '../../workspace/real-folder.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { ExitCode, Invocation } from '../invocation.js';
import { openToCheck } from './check-open.js';
import { type CheckFlags, type CheckRequest, exitCodeOf, printVerdict } from './check-output.js';

export async function run(invocation: Invocation, [typed]: [string?], flags: CheckFlags): Promise<ExitCode> {
  if (flags.dryRun && !flags.fix) throw new AgentbriefError('--dry-run shows what --fix would do; give both');
  if (flags.hook !== undefined) return (await import('./turn-hook.js')).atTurnEnd(invocation, toAgentId(flags.hook));
  const { folder, target } = locate(invocation, typed);
  const requestIn = (workspace: Workspace): CheckRequest => ({
    ...flags,
    within: target && pathWithin(workspace, target),
  });
  if (flags.fix || flags.updateBaseline) {
    const [{ openDraft }, { fix, updateBaseline }] = await Promise.all([
      import('../offer-plan.js'),
      import('./check-write.js'),
    ]);
    const draft = openDraft(invocation, folder);
    const request = requestIn(draft.base);
    if (flags.fix) return fix(invocation, draft, request);
    if (request.within) throw new AgentbriefError('the baseline is for the whole repository; leave out the path');
    return updateBaseline(invocation, draft);
  }
  if (flags.watch) return (await import('./check-watch.js')).watch(invocation, folder, requestIn);
  const workspace = await openToCheck(folder);
  const request = requestIn(workspace);
  const verdict = verdictOf(openProject(workspace, invocation.agents), request);
  printVerdict(invocation, verdict, request);
  return exitCodeOf(verdict, flags);
}

/** Where to look for the repository, and the real folder or file that the user asked about. */
function locate(invocation: Invocation, typed: string | undefined): { folder: string; target?: string } {
  if (typed === undefined) return { folder: invocation.cwd };
  const path = invocation.pathOf(typed);
  if (existsSync(path) && statSync(path).isFile()) {
    return { folder: realFolder(parentOf(path)), target: portable(realpathSync.native(path)) };
  }
  const folder = realFolder(path);
  return { folder, target: folder };
}

function pathWithin(workspace: Workspace, target: string): string {
  const path = workspace.relative(target);
  if (workspace.index.has(path)) return path;
  throw new AgentbriefError(`nothing to check at ${path}: it is empty, ignored by git, or outside the repository`);
}
