import { oncePer, unique } from '../../text/collections.js';
import { gitSoFar, tryGit } from '../git.js';
import type { Workspace } from '../workspace.js';

/** The commits behind a workspace. What its files hold beyond `head`, saved or not, is uncommitted. */
export interface History {
  root: string;
  head: string;
  isShallow: boolean;
  /** Without one, as in most checkouts of CI, no commit has changed anything, and git need not be asked. */
  hasParent: boolean;
}

export interface Commit {
  id: string;
  /** As in "2026-03-14". */
  date: string;
}

/** Nothing without git, and before the first commit. */
export const historyOf: (workspace: Workspace) => History | undefined = oncePer(({ root, revision = 'HEAD' }) => {
  const output = tryGit(root, ['rev-parse', '--is-shallow-repository', revision, `${revision}^@`, '--']);
  const [isShallow, head, parent] = output?.split('\n').filter((line) => /^\w+$/.test(line)) ?? [];
  return head ? { root, head, isShallow: isShallow === 'true', hasParent: parent !== undefined } : undefined;
});

/** Why git can tell less than all of a repository's past. */
export function historyGapOf(workspace: Workspace): 'no-git' | 'shallow' | 'partial' | undefined {
  const { root } = workspace;
  const history = historyOf(workspace);
  if (!history) return tryGit(root, ['rev-parse', '--git-dir']) === undefined ? 'no-git' : undefined;
  if (history.isShallow) return 'shallow';
  return tryGit(root, ['config', '--get-regexp', '^remote\\..*\\.partialclonefilter$']) ? 'partial' : undefined;
}

/** Past this many answers of one kind, all are forgotten. */
const MAX_ANSWERS = 100_000;

/**
 * Makes a function that puts many questions to git at once, and none twice. A question must name commits or objects by
 * their ids: its answer then never changes, and can outlive the workspace that asked.
 */
export function batched<Q, A>(
  keyOf: (question: Q, history: History) => string,
  ask: (history: History, questions: Q[]) => (question: Q) => A,
): (history: History, questions: readonly Q[]) => (question: Q) => A | undefined {
  let answers = new Map<string, A>();
  return (history, questions) => {
    if (answers.size > MAX_ANSWERS) answers = new Map();
    const known = answers;
    const fullKeyOf = (question: Q): string => `${history.root}\0${history.isShallow}\0${keyOf(question, history)}`;
    // Git reads questions line by line.
    const keyed = questions.map((question) => [fullKeyOf(question), question] as const);
    const open = new Map(keyed.filter(([key]) => !known.has(key) && !/[\r\n]/.test(key.slice(history.root.length))));
    if (open.size > 0) {
      const answerTo = ask(history, [...open.values()]);
      for (const [key, question] of open) known.set(key, answerTo(question));
    }
    return (question) => known.get(fullKeyOf(question));
  };
}

// Neither a repository's nor a person's settings may run a program, or change the output.
const DIFF = ['--no-ext-diff', '--no-textconv', '--no-color', '--no-abbrev', '--src-prefix=a/', '--dst-prefix=b/'];
const FORMAT = '--format=commit %H %cs';

/** `git log` from some revisions for some paths. After a missing or damaged object, what it had printed until then. */
export function log({ root }: History, options: string[], revisions: string[], paths: string[]): string {
  const settings = ['--literal-pathspecs', '-c', 'log.showRoot=true', '-c', 'log.follow=false'];
  const command = ['log', ...DIFF, FORMAT, '--no-show-signature', '--no-renames', '--ignore-missing', '--stdin'];
  return gitSoFar(
    root,
    [...settings, ...command, ...options],
    [...revisions, '--', ...paths, ''].join('\n'),
  ).toString();
}

/** What each commit changed; for "NEW OLD", what changed between two. It too ends at a missing object. */
export function diffs({ root, hasParent }: History, options: string[], commits: string[]): string {
  if (!hasParent) return '';
  return gitSoFar(
    root,
    ['diff-tree', '--stdin', '-r', ...DIFF, FORMAT, ...options],
    `${commits.join('\n')}\n`,
  ).toString();
}

/** The commit that a line of their output opens. */
export function commitIn(line: string): Commit | undefined {
  const [, id, date] = /^commit (\w+) (\S+)$/.exec(line) ?? [];
  return id && date ? { id, date } : undefined;
}

/** Where a walk that must reach all of these commits can stop. */
export function commonAncestorOf({ root }: History, commits: readonly string[]): string | undefined {
  const all = unique(commits);
  return all.length > 1 ? tryGit(root, ['merge-base', '--octopus', ...all])?.trim() : all[0];
}
