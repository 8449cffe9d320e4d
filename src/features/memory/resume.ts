import { sum } from '../../text/collections.js';
import { AgentbriefError } from '../../text/errors.js';
import { closest, listed } from '../../text/words.js';
import { type Baseline, checksIn, type Evidence, uncheckedClaim, weighChecks, weighProbe } from './evidence.js';
import { saysNothing } from './format/prose.js';
import { hashesInPlay, type Snapshot } from './format/recorded-state.js';
import type { Observation } from './observation.js';
import { recordedRepository } from './other-repositories.js';
import { pathsIn } from './record-state.js';
import { type Store, type Task, taskNameOf } from './store.js';
import { type NoteSummary, summariseNote, summariseTask, type TaskSummary } from './summaries.js';
import { changesSince } from './world/changes.js';
import { fileDrift } from './world/file-drift.js';
import { branchDrift, historyDrift } from './world/history-drift.js';
import { Repository } from './world/repository.js';
import { pathWordsIn } from './world/snapshot.js';
import { branchOf } from './world/work-tree.js';

/** A checkpoint, or else the latest note, beside the world as it is now. Nothing in it has been run. */
export interface Comparison {
  checkpoint?: TaskSummary;
  note?: NoteSummary;
  observations: Observation[];
  evidence: Evidence[];
  otherTasks: TaskSummary[];
}

/** Without a name: the open task saved last on this branch, or else on any. */
export function compareWithWorld(store: Store, name?: string): Comparison {
  const { tasks, unreadable } = store.readTasks();
  const open = tasks.filter(({ checkpoint }) => checkpoint.status !== 'complete');
  const branch = open.length > 1 ? branchOf(store.workspace.root) : undefined;
  const isHere = (task: Task): boolean => summariseTask(task).branch === branch;
  const task = name === undefined ? (open.find(isHere) ?? open[0]) : findTask(store, name);
  const found = task ? compareTask(store, task) : compareLatestNote(store);
  const damaged = unreadable.map(({ message }): Observation => ({ status: 'unchecked', kind: 'files', message }));
  const otherTasks = open.filter(({ path }) => path !== task?.path).map(summariseTask);
  return { ...found, observations: [...found.observations, ...damaged], otherTasks };
}

function findTask(store: Store, name: string): Task {
  const path = store.checkpointPathOf(name) ?? store.checkpointPaths().find((known) => known === name);
  if (path) return store.readTask(path);
  const names = store.checkpointPaths().map(taskNameOf);
  const guess = closest(name, names);
  const choice =
    names.length > 0
      ? `there ${names.length > 1 ? 'are' : 'is'} ${listed(names, 8)}`
      : 'save one with "agentbrief checkpoint"';
  throw new AgentbriefError(`no checkpoint is named "${name}"; ${guess ? `did you mean ${guess}?` : choice}`);
}

function compareTask(store: Store, task: Task): Omit<Comparison, 'otherTasks'> {
  const { checkpoint } = task;
  const { state, stateFault } = checkpoint;
  const own = new Repository(store);
  const summary = summariseTask(task);
  const typed = typedSnapshot(summary, own);
  const snapshots = state?.repositories ?? (typed ? [typed] : []);
  const compared = snapshots.map((snapshot) => compareRepository(own, snapshot, checkpoint.textOf('next')));
  const observations = compared.flatMap((result) => result.observations);
  if (!state) {
    if (!typed && summary.branch && own.workTree)
      observations.push(...branchDrift(summary.branch, own.workTree.branch));
    const cause = stateFault ? `the recorded state cannot be read, as ${stateFault}` : 'no state is recorded';
    const what = typed ? 'uncommitted files' : 'commits and files';
    observations.push({ status: 'unchecked', kind: 'files', message: `${what}: ${cause}` });
  }
  const changedFiles = sum(compared.map((result) => result.changedFiles));
  const isKnown = changedFiles > 0 || (compared.length > 0 && compared.every(({ isComplete }) => isComplete));
  const baseline: Baseline | undefined = state && { state, changedFiles: isKnown ? changedFiles : undefined };
  const { checks, claims } = checksIn(checkpoint.textOf('done'));
  const statements = [checkpoint.textOf('state'), ...claims].filter((text) => !saysNothing(text));
  return {
    checkpoint: summary,
    observations: [...observations, ...statements.map(uncheckedClaim)],
    evidence: [...weighChecks(checks, () => own, baseline), ...(state?.probes ?? []).map(weighProbe)],
  };
}

function compareRepository(
  own: Repository,
  snapshot: Snapshot,
  next: string,
): { observations: Observation[]; changedFiles: number; isComplete: boolean } {
  const repository = snapshot.path === '.' ? own : recordedRepository(own.store, snapshot);
  const label = snapshot.path === '.' ? undefined : snapshot.path;
  if (typeof repository === 'string') {
    const observation: Observation = {
      status: 'unchecked',
      kind: 'repository',
      message: repository,
      repository: label,
    };
    return { observations: [observation], changedFiles: 0, isComplete: false };
  }
  const changes = changesSince(repository, snapshot);
  const observations = [
    ...historyDrift(repository, snapshot, changes),
    ...fileDrift(snapshot, changes, filesNamedIn(next, repository, snapshot)),
  ].map((observation) => ({ ...observation, repository: label }));
  return { observations, changedFiles: changes.files.length, isComplete: changes.isComplete };
}

// People leave out the folder that they stand in, so a word also names the one file in play that ends with it.
function filesNamedIn(text: string, repository: Repository, snapshot: Snapshot): string[] {
  const words = pathWordsIn(text);
  const inPlay = [...hashesInPlay(snapshot).keys()];
  const shortened = words.flatMap((word) => {
    const ending = `/${word.replace(/^(?:\.\.\/)+/, '')}`;
    const files = inPlay.filter((path) => `/${path}`.endsWith(ending));
    return files.length === 1 ? files : [];
  });
  return [...pathsIn(repository, words), ...shortened];
}

// A typed checkpoint can name its branch, its commit or both.
function typedSnapshot({ branch, commit }: TaskSummary, { workTree }: Repository): Snapshot | undefined {
  return commit ? { path: '.', branch: branch ?? workTree?.branch, commit, uncommitted: [], files: [] } : undefined;
}

function compareLatestNote(store: Store): Omit<Comparison, 'otherTasks'> {
  const journal = store.readJournal();
  const [latest] = journal.newestFirst();
  if (!latest) return { observations: [], evidence: [] };
  const note = summariseNote(store.journalPath, journal, latest);
  const { checks, claims } = checksIn(note.checks);
  let own: Repository | undefined;
  const openOwn = (): Repository => {
    own ??= new Repository(store);
    return own;
  };
  return { note, observations: claims.map(uncheckedClaim), evidence: weighChecks(checks, openOwn) };
}
