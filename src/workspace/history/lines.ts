// When the lines of a text were written, and which lines a commit took out of other texts.
import { groupBy, unique } from '../../text/collections.js';
import { batched, diffs, type History, log } from './history.js';
import { type Hunk, hunksIn, PATCH } from './output.js';
import type { PathAt } from './snapshots.js';

const PROSE = ['*.md', '*.mdc', '*.mdx', '*rules', ':!*CHANGELOG*'];

/** All changes to a file up to a commit, newest first. The commit must hold the file, or have deleted it. */
export const hunksUpTo: (history: History, files: readonly PathAt[]) => (file: PathAt) => Hunk[] | undefined = batched(
  ({ commit, path }) => `${commit}:${path}`,
  (history, files) => {
    const [commits, paths] = [unique(files.map(({ commit }) => commit)), unique(files.map(({ path }) => path))];
    // Instruction files are young, and --remove-empty spares the walk through all that came before them.
    const patch = log(history, [...PATCH, '--text', '--remove-empty'], commits, paths);
    const byFile = groupBy(hunksIn(patch), ({ file }) => file);
    return ({ path }) => byFile.get(path) ?? [];
  },
);

/** The changes by which a commit took lines out of files of prose. */
export const cutsIn: (history: History, commits: readonly string[]) => (commit: string) => Hunk[] | undefined = batched(
  String,
  (history, commits) => {
    const patch = diffs(history, [...PATCH, '--no-renames', '--diff-filter=DMT', '--', ...PROSE], commits);
    const cuts = hunksIn(patch).filter(({ removed }) => removed.length > 0);
    const byCommit = groupBy(cuts, ({ commit }) => commit?.id);
    return (commit) => byCommit.get(commit) ?? [];
  },
);
