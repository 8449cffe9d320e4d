// Which branch a saved task belongs to. Git keeps no parent of a branch, so that is read from the reflog.
import { readFileSync } from 'node:fs';
import { remembered } from '../../../text/collections.js';
import { tryGit } from '../../../workspace/git.js';
import { portable, resolvePath } from '../../../workspace/paths.js';
import type { TaskSummary } from '../summaries.js';
import { branchOf } from './work-tree.js';

const USUAL_TRUNKS = ['main', 'master', 'trunk', 'develop'];
const MAX_GENERATIONS = 5;
const CHECKOUT = /^checkout: moving from (\S+) to (\S+)$/;

interface ReflogEntry {
  commit: string;
  seconds: number;
  subject: string;
}

/** The branches of one repository, as seen from one of its worktrees. */
export class Branches {
  /** Absent on a detached HEAD and without git. */
  readonly current: string | undefined;
  readonly #root: string;
  readonly #answers = new Map<string, string | undefined>();

  constructor(root: string) {
    this.#root = root;
    this.current = branchOf(root);
  }

  /** The commit of each local branch, the latest first. */
  get tips(): Map<string, string> {
    const lines = this.#ask('for-each-ref', '--sort=-committerdate', '--format=%(objectname) %(refname)', 'refs/heads');
    return new Map(
      [...(lines ?? '').matchAll(/^(\w+) refs\/heads\/(.+)$/gm)].map(([, id = '', name = '']) => [name, id]),
    );
  }

  /** The branches that work is merged into, with their copies on the remote. */
  get trunks(): { name: string; ref: string }[] {
    const named = this.#ask('symbolic-ref', '--quiet', 'refs/remotes/origin/HEAD')?.replace('refs/remotes/origin/', '');
    const wanted = [...(named ? [named] : []), ...USUAL_TRUNKS].flatMap((name) =>
      ['refs/heads/', 'refs/remotes/origin/'].map((prefix) => ({ name, ref: prefix + name })),
    );
    const present = this.#ask('for-each-ref', '--format=%(refname)', ...wanted.map(({ ref }) => ref))?.split('\n');
    return wanted.filter(({ ref }) => present?.includes(ref));
  }

  /** Whether a task is the work of this branch. One that names no place is everyone's. */
  owns(task: TaskSummary): boolean {
    const { branch, commit } = task;
    if (branch === undefined) {
      return (
        !commit || this.#ask('rev-parse', 'HEAD') === commit || !this.trunks.some(({ ref }) => this.#holds(ref, task))
      );
    }
    if (this.current !== undefined) return this.#isCarriedTo(this.current, task);
    if (this.#ask('rev-parse', '--git-dir') === undefined) return true;
    const left = this.#branchLeft();
    const refs = [`refs/heads/${branch}`, `refs/remotes/origin/${branch}`];
    if (this.mergedInto(task)) return left === branch && refs.some((ref) => this.#isAncestor('HEAD', ref));
    return (left !== undefined && this.#isCarriedTo(left, task)) || refs.some((ref) => this.#isAncestor(ref, 'HEAD'));
  }

  /** The trunk that a task's branch was merged into after its last save, by any kind of merge. */
  mergedInto(task: TaskSummary, hasUncommitted = true): string | undefined {
    const { branch, commit } = task;
    if (branch === undefined || this.trunks.some(({ name }) => name === branch)) return undefined;
    const own = `refs/heads/${branch}`;
    // A checkpoint that is not committed shows nothing, and a new branch is within the trunk before any merge.
    const isWorkCommitted = (): boolean =>
      (!hasUncommitted || this.tips.get(branch) !== commit) &&
      this.#reflogOf(own).some(({ subject }) => subject.startsWith('commit'));
    return this.trunks.find(({ ref }) => this.#holds(ref, task) || (this.#isAncestor(own, ref) && isWorkCommitted()))
      ?.name;
  }

  // The task was saved on this branch, under any of its names, or on the one that it was then made from.
  #isCarriedTo(branch: string, task: TaskSummary, generation = 0): boolean {
    if (branch === task.branch) return true;
    const reflog = this.#reflogOf(`refs/heads/${branch}`);
    if (reflog.some(({ subject }) => subject.startsWith(`Branch: renamed refs/heads/${task.branch} to `))) return true;
    const birth = reflog.at(-1);
    const source = /^branch: Created from (?:refs\/(?:heads|remotes)\/)?(?:origin\/)?(.+)/.exec(
      birth?.subject ?? '',
    )?.[1];
    if (!birth || !source || generation === MAX_GENERATIONS || this.#isSavedAfter(birth, branch, task)) return false;
    const checkout = this.#reflogOf('HEAD').findLast(
      ({ seconds, subject }) => Math.abs(seconds - birth.seconds) <= 1 && CHECKOUT.exec(subject)?.[2] === branch,
    );
    const parent = source === 'HEAD' ? CHECKOUT.exec(checkout?.subject ?? '')?.[1] : source;
    if (parent !== undefined) return this.#isCarriedTo(parent, task, generation + 1);
    // A new worktree records only the commit that it started from.
    return (
      this.#reflogOf(`refs/heads/${task.branch}`).some(({ commit }) => commit === birth.commit) &&
      !this.mergedInto(task)
    );
  }

  #isSavedAfter(birth: ReflogEntry, branch: string, task: TaskSummary): boolean {
    if (Math.floor(Date.parse(task.savedAt ?? '') / 1000) > birth.seconds) return true;
    // The reflog counts whole seconds. Within one, the task is later if it came here through a merge.
    const [here, there] = [branch, task.branch].map((name) => this.#holds(`refs/heads/${name}`, task));
    return Boolean(here && there) && !this.#holds(birth.commit, task);
  }

  /** The branch that a detached HEAD came from, or that is being rebased. */
  #branchLeft(): string | undefined {
    for (const folder of ['rebase-merge', 'rebase-apply']) {
      const path = this.#ask('rev-parse', '--git-path', `${folder}/head-name`) ?? '';
      try {
        return readFileSync(resolvePath(this.#root, portable(path)), 'utf8')
          .trim()
          .replace('refs/heads/', '');
      } catch {
        // No rebase of this kind is under way.
      }
    }
    const { tips } = this;
    const sources = this.#reflogOf('HEAD').flatMap(({ subject }) => CHECKOUT.exec(subject)?.[1] ?? []);
    return sources.find((name) => tips.has(name));
  }

  /** Whether a commit has the checkpoint as it was last saved. */
  #holds(ref: string, { path, savedAt, branch = '', next }: TaskSummary): boolean {
    const text = this.#ask('cat-file', 'blob', `${ref}:${path}`);
    return text !== undefined && (savedAt ? [savedAt] : [branch, next]).every((words) => text.includes(words));
  }

  #isAncestor(older: string, newer: string): boolean {
    return this.#ask('merge-base', '--is-ancestor', older, newer) !== undefined;
  }

  /** The latest entry first. */
  #reflogOf(ref: string): ReflogEntry[] {
    const log = this.#ask('log', '-g', '--no-show-signature', '--date=unix', '--format=%H %gd %gs', ref, '--') ?? '';
    return [...log.matchAll(/^(\w+) \S*@\{(\d+)\} (.*)$/gm)].map(([, commit = '', seconds, subject = '']) => ({
      commit,
      seconds: Number(seconds),
      subject,
    }));
  }

  #ask(...args: string[]): string | undefined {
    return remembered(this.#answers, args.join('\0'), () => tryGit(this.#root, args)?.trim());
  }
}
