// What a note or a checkpoint says was checked, and how far that still holds.
import { remembered } from '../../text/collections.js';
import { counted } from '../../text/words.js';
import { isInside, resolvePath } from '../../workspace/paths.js';
import { type Check, formatOutcome, isSameCommand, nameOfCommand, parseCheck } from './format/check-line.js';
import { excerptOf, itemsOf } from './format/prose.js';
import type { Probe, RecordedState } from './format/recorded-state.js';
import type { Observation } from './observation.js';
import { isSameOutput, shownOutput } from './probes.js';
import { Screen } from './screen.js';
import type { Store } from './store.js';
import { type Changes, changesSinceCommit, fingerprintOf } from './world/changes.js';
import type { Repository } from './world/repository.js';
import type { Runner } from './world/run-command.js';

const MAX_COMMITS_COMPARED = 10;

/** A recorded command, and what can be said of it without running it. */
export interface Evidence {
  recorded: Check | Probe;
  observation: Observation;
}

/** People record a deploy or a migration as not run, so that is never run. */
export function mayRun({ recorded }: Evidence): boolean {
  return 'output' in recorded || recorded.outcome !== 'not-run';
}

/** How many files differ from a checkpoint's state; absent when that cannot be told. */
export interface Baseline {
  state: RecordedState;
  changedFiles: number | undefined;
}

/** A list's checks, the last for each command, and its other items. */
export function checksIn(text: string): { checks: Check[]; claims: string[] } {
  const items = itemsOf(text).map((item) => ({ item, check: parseCheck(item) }));
  const checks = items.flatMap(({ check }) => check ?? []);
  return {
    checks: [...new Map(checks.map((check) => [`${check.folder}\0${check.command}`, check])).values()],
    claims: items.filter(({ check }) => !check).map(({ item }) => item),
  };
}

export function weighChecks(checks: readonly Check[], own: () => Repository, baseline?: Baseline): Evidence[] {
  const byCommit = new Map<string, Changes>();
  // In words, which are empty when nothing has changed. Absent when that cannot be told.
  const changedSince = ({ commit, uncommitted }: Check): string | undefined => {
    if (!commit || uncommitted === '' || (byCommit.size >= MAX_COMMITS_COMPARED && !byCommit.has(commit)))
      return undefined;
    const { isComplete, files } = remembered(byCommit, commit, () => changesSinceCommit(own(), commit));
    if (!isComplete) return undefined;
    if (uncommitted === undefined) return filesInWords(files.length);
    return fingerprintOf(own(), files) === uncommitted ? '' : 'files';
  };
  return checks.map((check) => {
    const say = (status: Observation['status'], words: string): Evidence => ({
      recorded: check,
      observation: { status, kind: 'check', message: `${nameOfCommand(check)} ${words}` },
    });
    if (check.exitCode === undefined) return say('unchecked', `was ${formatOutcome(check)}`);
    const known = baseline?.state.checks.find((other) => isSameCommand(other, check));
    if (known && !known.isCurrent) return say('drift', `${check.outcome}, but on earlier files. Run it again.`);
    const changed = known ? filesInWords(baseline?.changedFiles) : changedSince(check);
    if (changed === undefined) return say('unchecked', `${check.outcome} then, on files that cannot be compared`);
    if (changed) return say('drift', `${check.outcome}, but ${changed} changed since. Run it again.`);
    return say(check.outcome === 'passed' ? 'intact' : 'note', `${check.outcome} on the files as they are now`);
  });
}

export function weighProbe(probe: Probe): Evidence {
  const message = `${nameOfCommand(probe)} printed ${quoted(shownOutput(probe.command, probe.output))} then`;
  return { recorded: probe, observation: { status: 'unchecked', kind: 'probe', message } };
}

export function uncheckedClaim(text: string): Observation {
  return { status: 'unchecked', kind: 'claim', message: quoted(text) };
}

/** Runs a recorded command again, and says how that compares. */
export async function rerun(store: Store, evidence: Evidence, run: Runner): Promise<Observation> {
  const { recorded, observation } = evidence;
  if (!mayRun(evidence)) return observation;
  const { workspace } = store;
  const say = (status: Observation['status'], words: string): Observation => ({
    status,
    kind: observation.kind,
    message: `${nameOfCommand(recorded)} ${words}`,
  });
  const { kind, real } = workspace.resolve(resolvePath(workspace.root, recorded.folder));
  if (kind !== 'folder' || !isInside(real, workspace.root)) {
    return say('unchecked', 'was not run: its folder is not in the repository');
  }
  const { exitCode, output } = await run(recorded.command, real);
  if ('output' in recorded) {
    const whole = new Screen(workspace).tidy(output);
    const [then, now] = [recorded.output, whole].map((text) => quoted(shownOutput(recorded.command, text)));
    if (!isSameOutput(recorded, whole)) {
      return say(
        'drift',
        `printed ${then}, and now prints ${now === then ? 'something else, in a part not shown' : now}`,
      );
    }
    if (exitCode !== recorded.exitCode) return say('drift', `had exit ${recorded.exitCode}, and now has ${exitCode}`);
    return say('intact', `still prints ${now}`);
  }
  const hadFailed = recorded.outcome === 'failed' || /^failed/i.test(recorded.claim ?? '');
  if (exitCode === 0) return hadFailed ? say('drift', 'had failed, and passes now') : say('intact', 'passes now');
  if (hadFailed) return say('note', `fails now (exit ${exitCode})`);
  return say(
    'drift',
    `${recorded.outcome === 'passed' ? 'had passed' : 'was claimed'}, and fails now (exit ${exitCode})`,
  );
}

function filesInWords(count: number | undefined): string | undefined {
  return count === undefined ? undefined : count === 0 ? '' : counted(count, 'file');
}

function quoted(text: string): string {
  return `"${excerptOf(text)}"`;
}
