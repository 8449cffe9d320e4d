import { AgentbriefError } from '../../text/errors.js';
import { printableText } from '../../text/printable.js';
import type { Check, Command } from './format/check-line.js';
import { oneLine } from './format/prose.js';
import type { Screen } from './screen.js';
import type { Store } from './store.js';
import { changesSinceCommit, fingerprintOf } from './world/changes.js';
import { Repository, shortId } from './world/repository.js';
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

/** A command is saved as it is typed: any rewriting would make `resume --run` run another one. */
export function screenCommand(screen: Screen, what: string, typed: string): string {
  const command = screen.passUnchanged(what, typed.trim());
  // Reading turns a no-break space into a plain one.
  if (command === '' || /[\n\r\u00a0\u202f]/.test(command) || printableText(command) !== command) {
    const help = 'join commands with && or put them in a script';
    throw new AgentbriefError(`${what} must be one line of shell, without hidden characters; ${help}`);
  }
  if (screen.tidy(command) !== command) {
    screen.warnings.add(`${what} names a folder of this machine; with a relative path or $HOME, others can run it too`);
  }
  return command;
}

/** For a caller that may run nothing. */
export const refuseToRun: Runner = (command) => {
  throw new AgentbriefError(`"${command}" cannot be run from here; run it yourself, and record it as claimed`);
};

/** Runs the requested checks, once all of them are known to be fit to save. */
export async function runChecks(
  store: Store,
  request: CheckRequest,
  screen: Screen,
  place: Place,
  run: Runner,
): Promise<Check[]> {
  const named = (command: string): Command => ({
    command: screenCommand(screen, 'a check', command),
    folder: place.folder,
  });
  const toRun = (request.checks ?? []).map(named);
  const unverified: Check[] = [
    ...(request.claimed ?? []).map(({ command, claim = '' }) => ({
      ...named(command),
      outcome: 'claimed' as const,
      claim: oneLine(screen.pass('a check', claim)) || undefined,
    })),
    ...(request.notRun ?? []).map((command) => ({ ...named(command), outcome: 'not-run' as const })),
  ];
  const observed: Check[] = [];
  for (const check of toRun) {
    const { exitCode } = await run(check.command, place.cwd);
    // Taken after each, since a later one, such as a formatter, may change the files.
    const state = stateOf(new Repository(store));
    observed.push({ ...check, outcome: exitCode === 0 ? 'passed' : 'failed', exitCode, ...state });
  }
  return [...observed, ...unverified];
}

function stateOf(repository: Repository): Pick<Check, 'commit' | 'uncommitted'> {
  const commit = repository.workTree?.commit;
  if (!commit) return {};
  const { files } = changesSinceCommit(repository, commit);
  return { commit: shortId(commit), uncommitted: files.length > 0 ? fingerprintOf(repository, files) : undefined };
}
