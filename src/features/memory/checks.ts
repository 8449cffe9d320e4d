import { AgentbriefError } from '../../text/errors.js';
import type { Check, Command } from './format/check-line.js';
import { oneLine } from './format/prose.js';
import type { Screen } from './screen.js';
import { changesSinceCommit, fingerprintOf } from './world/changes.js';
import { type Repository, shortId } from './world/repository.js';
import type { Runner } from './world/run-command.js';

export interface CheckRequest {
  /** Commands to run. */
  checks?: string[] | undefined;
  /** Commands that someone says they ran, and with what result. */
  claimed?: { command: string; claim?: string | undefined }[] | undefined;
  notRun?: string[] | undefined;
}

/** Where a command runs: the start folder, from the repository root and absolute. */
export interface Place {
  folder: string;
  cwd: string;
}

/** A command as it will be saved. */
export function screenCommand(screen: Screen, what: string, command: string, { folder }: Place): string {
  const screened = screen.pass(what, command, folder);
  if (screened === '' || screened.includes('\n')) {
    throw new AgentbriefError(`${what} must be one line of shell; join commands with && or put them in a script`);
  }
  return screened;
}

/** Runs the requested checks, once all of them are known to be fit to save. */
export async function runChecks(request: CheckRequest, screen: Screen, place: Place, run: Runner): Promise<Check[]> {
  const named = (command: string): Command => ({
    command: screenCommand(screen, 'a check', command, place),
    folder: place.folder,
  });
  const toRun = (request.checks ?? []).map((typed) => ({ typed, check: named(typed) }));
  const unverified: Check[] = [
    ...(request.claimed ?? []).map(({ command, claim = '' }) => ({
      ...named(command),
      outcome: 'claimed' as const,
      claim: oneLine(screen.pass('a check', claim)) || undefined,
    })),
    ...(request.notRun ?? []).map((command) => ({ ...named(command), outcome: 'not-run' as const })),
  ];
  const observed: Check[] = [];
  for (const { typed, check } of toRun) {
    const { exitCode } = await run(typed, place.cwd);
    observed.push({ ...check, outcome: exitCode === 0 ? 'passed' : 'failed', exitCode });
  }
  return [...observed, ...unverified];
}

/** Adds to those that ran what they ran on. */
export function withCommit(checks: readonly Check[], repository: Repository): Check[] {
  const commit = repository.workTree?.commit;
  if (!commit || checks.length === 0) return [...checks];
  const { files } = changesSinceCommit(repository, commit);
  const place = {
    commit: shortId(commit),
    uncommitted: files.length > 0 ? fingerprintOf(repository, files) : undefined,
  };
  return checks.map((check) => (check.exitCode === undefined ? check : { ...check, ...place }));
}
