// The tasks of the whole repository. Branches carry copies of one another's checkpoints, and each task counts once.
import { groupBy, oncePer } from '../../text/collections.js';
import { compareText, listed } from '../../text/words.js';
import { tryGit } from '../../workspace/git.js';
import { Checkpoint } from './format/checkpoint.js';
import { hashesIn, type RecordedState } from './format/recorded-state.js';
import { type Store, savedAtOf, type Unreadable } from './store.js';
import { summariseTask, type TaskSummary } from './summaries.js';
import { type Copy, copiesElsewhere, shellWord } from './tasks-elsewhere.js';
import { Branches } from './world/branches.js';
import { isInstructionFile } from './world/snapshot.js';

export interface KnownTask extends Copy {
  summary: TaskSummary;
  /** Open, in this worktree, and the work of this branch. */
  isOwn: boolean;
}

export interface Tasks {
  /** All checkpoints of this worktree and the open ones elsewhere: this branch's first, then the latest first. */
  all: KnownTask[];
  /** Those of them that are open, and of which no other place has a later version. */
  open: KnownTask[];
  unreadable: Unreadable[];
}

export function findTasks(store: Store): Tasks {
  const branches = new Branches(store.workspace.root);
  const { tasks: here, unreadable } = store.readTasks();
  const elsewhere = copiesElsewhere(store, branches);
  const latest = latestOf([...here, ...elsewhere]);
  const away = elsewhere.filter((copy) => isOpen(copy) && latest.has(copy));
  const wanted: Copy[] = [...here, ...withoutDeleted(store, branches, away)];
  const all = wanted.map((copy): KnownTask => {
    const summary = { ...summariseTask(copy), location: copy.location };
    if (!isOpen(copy)) return { ...copy, summary, isOwn: false };
    const hasUncommitted = copy.checkpoint.state?.repositories.some(({ uncommitted }) => uncommitted.length > 0);
    const mergedInto = branches.mergedInto(summary, hasUncommitted);
    return { ...copy, summary: { ...summary, mergedInto }, isOwn: !copy.location && branches.owns(summary) };
  });
  const current = new Set(all.filter((task, i) => task.isOwn || latest.has(wanted[i] ?? task)));
  const rankOf = ({ isOwn, summary }: KnownTask): number => (isOwn ? Number(summary.branch !== branches.current) : 2);
  all.sort((a, b) => rankOf(a) - rankOf(b) || compareText(savedAtOf(b), savedAtOf(a)));
  return { all, open: all.filter((task) => isOpen(task) && current.has(task)), unreadable };
}

/** A warning for each of the other tasks that has some of the same files in play. */
export function overlapsOf(task: KnownTask, others: readonly KnownTask[]): { message: string; paths: string[] }[] {
  const own = new Set(task.summary.mergedInto ? [] : filesInPlay(task.checkpoint.state));
  return others.flatMap(({ name, checkpoint, summary }) => {
    const isSameTask = name === task.name && summary.goal === task.summary.goal;
    const paths = isSameTask || summary.mergedInto ? [] : filesInPlay(checkpoint.state).filter((path) => own.has(path));
    return paths.length > 0 ? { message: `${task.name} and ${name} both have ${listed(paths, 3)} in play`, paths } : [];
  });
}

/** As in "on fix/retry, in /src/shop-retry". */
export function placeOf({ location, branch }: TaskSummary): string {
  if (!location) return branch ? `here, saved on ${branch}` : 'here';
  return `on ${location.branch ?? 'a detached HEAD'}${location.worktree ? `, in ${location.worktree}` : ''}`;
}

export function closingAdvice({ name, branch, mergedInto, location }: TaskSummary): string {
  const close = `agentbrief checkpoint ${shellWord(name)} --status complete`;
  const how = location?.worktree
    ? `"${location.command} && ${close}"`
    : `"${close}"${location ? ` on ${mergedInto}` : ''}`;
  return `${branch} was merged into ${mergedInto}. If ${name} is done, run ${how}.`;
}

function isOpen({ checkpoint }: Copy): boolean {
  return checkpoint.status !== 'complete';
}

// Two branches may each have a task called "fix". Copies of one task share its goal, or the branch that saved it.
function latestOf(copies: readonly Copy[]): Set<Copy> {
  const factsOf = oncePer((checkpoint: Checkpoint) => summariseTask({ name: '', path: '', checkpoint }));
  const isAtHome = ({ location, checkpoint }: Copy): boolean => location?.branch === factsOf(checkpoint).branch;
  const rankOf = (copy: Copy): number => (copy.location ? 2 - Number(isAtHome(copy)) : 0);
  const ordered = copies.toSorted(
    (a, b) => compareText(savedAtOf(b), savedAtOf(a)) || Number(isOpen(a)) - Number(isOpen(b)) || rankOf(a) - rankOf(b),
  );
  const latest = new Set<Copy>();
  // A finished task whose name was used again has its date added.
  for (const namesakes of groupBy(ordered, ({ name }) =>
    name.toLowerCase().replace(/-\d{4}-\d\d-\d\d(?:-\d+)?$/, ''),
  ).values()) {
    const seen = new Set<string>();
    for (const copy of namesakes) {
      const { goal, branch } = factsOf(copy.checkpoint);
      const keys = [`goal ${goal}`, `branch ${branch} ${copy.name}`];
      if (!keys.some((key) => seen.has(key))) latest.add(copy);
      for (const key of keys) seen.add(key);
    }
  }
  return latest;
}

/** Older branches still hold the checkpoints that a trunk has deleted since. */
function withoutDeleted(store: Store, branches: Branches, copies: readonly Copy[]): Copy[] {
  const { root } = store.workspace;
  const [since] = copies.map(savedAtOf).filter(Boolean).sort();
  if (!since) return [...copies];
  const log = ['--literal-pathspecs', 'log', '--no-show-signature', '--no-renames', '--diff-filter=D', '--raw'];
  const request = [...branches.trunks.map(({ ref }) => ref), '--', ...copies.map(({ path }) => path), ''].join('\n');
  const lines = tryGit(root, [...log, '--format=', `--since=${since}`, '--stdin'], request) ?? '';
  const deleted = [...lines.matchAll(/^:\d+ \d+ (\w+) \w+ D\t(.+)$/gm)].map(([, blob = '', path]) => ({
    path,
    checkpoint: new Checkpoint(tryGit(root, ['cat-file', 'blob', blob]) ?? '', store.headings),
  }));
  const isDeleted = (copy: Copy): boolean =>
    deleted.some(
      ({ path, checkpoint }) =>
        path === copy.path &&
        checkpoint.textOf('goal') === copy.checkpoint.textOf('goal') &&
        savedAtOf({ checkpoint }) >= savedAtOf(copy),
    );
  return copies.filter((copy) => !isDeleted(copy));
}

// Every task has the instruction files above its work in play, so those count only when they are being edited.
function filesInPlay(state: RecordedState | undefined): string[] {
  const { uncommitted = [], files = [] } = state?.repositories.find(({ path }) => path === '.') ?? {};
  return [...hashesIn(uncommitted).keys(), ...[...hashesIn(files).keys()].filter((path) => !isInstructionFile(path))];
}
