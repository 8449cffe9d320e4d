import { sum, unique } from '../../text/collections.js';
import { AgentbriefError } from '../../text/errors.js';
import { closest, listed } from '../../text/words.js';
import { type Baseline, checksIn, type Evidence, mayRun, uncheckedClaim, weighChecks, weighProbe } from './evidence.js';
import { itemsOf, saysNothing } from './format/prose.js';
import { hashesInPlay, type Snapshot } from './format/recorded-state.js';
import type { Observation } from './observation.js';
import { recordedRepository } from './other-repositories.js';
import { pathsIn } from './record-state.js';
import type { ResumeResult } from './report-resume.js';
import type { Store } from './store.js';
import { type NoteSummary, summariseNote, summariseTask, type TaskSummary } from './summaries.js';
import { findTasks, type KnownTask, overlapsOf } from './tasks.js';
import { changesSince } from './world/changes.js';
import { fileDrift } from './world/file-drift.js';
import { branchDrift, historyDrift } from './world/history-drift.js';
import { Repository } from './world/repository.js';
import { pathWordsIn } from './world/snapshot.js';

/** A checkpoint, or else the latest note, beside the world as it is now. Nothing in it has been run. */
export interface Comparison {
  checkpoint?: TaskSummary;
  note?: NoteSummary;
  observations: Observation[];
  evidence: Evidence[];
  otherTasks: TaskSummary[];
}

export interface ResumeRequest {
  name?: string | undefined;
  /** For a session that did not ask: never another branch's task. */
  isOwnOnly?: boolean;
}

/** Without a name: this branch's latest open task, or else another in this worktree whose branch is not merged. */
export function compareWithWorld(store: Store, { name, isOwnOnly }: ResumeRequest = {}): Comparison {
  const { all, open, unreadable } = findTasks(store);
  const isDue = ({ isOwn, location, summary }: KnownTask): boolean =>
    isOwn || !(isOwnOnly || location || summary.mergedInto);
  const task = name === undefined ? open.find(isDue) : findTask(store, all, name);
  const found = task ? compareWhereItLives(store, task) : compareLatestNote(store);
  const others = open.filter((other) => other !== task);
  const overlaps = task && open.includes(task) ? overlapsOf(task, others) : [];
  const observations: Observation[] = [
    ...found.observations,
    ...overlaps.map((overlap): Observation => ({ status: 'note', kind: 'overlap', ...overlap })),
    ...unreadable.map(({ message }): Observation => ({ status: 'unchecked', kind: 'files', message })),
  ];
  return { ...found, observations, otherTasks: others.map(({ summary }) => summary) };
}

/** `reruns` take the place of what the evidence says unrun. */
export function resultOf(comparison: Comparison, reruns?: readonly Observation[]): ResumeResult {
  const { checkpoint, note, otherTasks, evidence } = comparison;
  const observations = [...comparison.observations, ...(reruns ?? evidence.map(({ observation }) => observation))];
  const commandsNotRun = reruns ? [] : evidence.filter(mayRun).map(({ recorded }) => recorded.command);
  const drift = observations.some(({ status }) => status === 'drift');
  return { drift, checkpoint, note, observations, commandsNotRun, otherTasks };
}

function findTask(store: Store, tasks: readonly KnownTask[], name: string): KnownTask {
  const path = store.checkpointPathOf(name) ?? store.checkpointPaths().find((known) => known === name);
  const found = tasks.find((task) =>
    path ? task.path === path && !task.location : task.name.toLowerCase() === name.toLowerCase(),
  );
  if (found) return found;
  if (path) {
    const task = store.readTask(path);
    return { ...task, summary: summariseTask(task), isOwn: false };
  }
  const names = unique(tasks.map((task) => task.name));
  const guess = closest(name, names);
  const choice =
    names.length > 0
      ? `there ${names.length > 1 ? 'are' : 'is'} ${listed(names, 8)}`
      : 'save one with "agentbrief checkpoint"';
  throw new AgentbriefError(`no checkpoint is named "${name}"; ${guess ? `did you mean ${guess}?` : choice}`);
}

// Another worktree's commands are not run from here, so its evidence is only told.
function compareWhereItLives(store: Store, task: KnownTask): Omit<Comparison, 'otherTasks'> {
  if (!task.location) return compareTask(store, task);
  if (task.store) {
    const { observations, evidence } = compareTask(task.store, task);
    const told = evidence.map(({ observation }) => observation);
    return { checkpoint: task.summary, observations: [...observations, ...told], evidence: [] };
  }
  const message = `files and checks: ${task.location.branch} is not checked out`;
  const claims = [task.summary.state, ...itemsOf(task.summary.done)].filter(Boolean).map(uncheckedClaim);
  return {
    checkpoint: task.summary,
    observations: [{ status: 'unchecked', kind: 'files', message }, ...claims],
    evidence: [],
  };
}

function compareTask(store: Store, { checkpoint, summary }: KnownTask): Omit<Comparison, 'otherTasks'> {
  const { state, stateFault } = checkpoint;
  const own = new Repository(store);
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
