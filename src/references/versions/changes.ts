// Which commit changed a manifest so that a text no longer holds.
import { groupBy, unique } from '../../text/collections.js';
import { batched, type Commit, commonAncestorOf, type History, log } from '../../workspace/history/history.js';
import { changesIn, RAW } from '../../workspace/history/output.js';
import { type PathAt, textsAt } from '../../workspace/history/snapshots.js';

/** Something that was true of a manifest at a commit. */
export interface Fact extends PathAt {
  origin: { commit: Commit };
  holdsIn(text: string): boolean;
}

/** Oldest first. */
const commitsSince = batched(
  ({ commit, path }: PathAt, { head }) => `${head} ${commit} ${path}`,
  (history, questions) => {
    const base = commonAncestorOf(
      history,
      questions.map(({ commit }) => commit),
    );
    const paths = unique(questions.map(({ path }) => path));
    const changes = changesIn(
      log(history, [...RAW, '--topo-order'], [history.head, ...(base ? [`^${base}`] : [])], paths),
    );
    const byPath = groupBy(changes.reverse(), ({ from }) => from);
    return ({ path }): Commit[] => byPath.get(path)?.flatMap(({ commit }) => commit ?? []) ?? [];
  },
);

/** With no commit for a fact that still holds at the head. Nothing where git does not show the change. */
export function breakingCommitsOf<F extends Fact>(
  history: History,
  facts: readonly F[],
): Map<F, { commit: Commit | undefined }> {
  const commitsOf = commitsSince(history, facts);
  const changes = new Map<F, { commit: Commit | undefined }>();
  const atHead = textsAt(
    history,
    facts.map(({ path }) => ({ commit: history.head, path })),
  );
  // A manifest may change daily, so the commit is found by halving: the fact held before `low`, and fails at `high`.
  let searches = facts.flatMap((fact) => {
    if (fact.holdsIn(atHead({ commit: history.head, path: fact.path }) ?? '')) changes.set(fact, { commit: undefined });
    const commits = (commitsOf(fact) ?? []).filter(
      ({ id, date }) => id !== fact.commit && date >= fact.origin.commit.date,
    );
    return changes.has(fact) || commits.length === 0 ? [] : { fact, commits, low: 0, high: commits.length - 1 };
  });
  while (searches.length > 0) {
    for (const { fact, commits, low, high } of searches) if (low === high) changes.set(fact, { commit: commits[low] });
    const open = searches.filter(({ low, high }) => low < high);
    const middleOf = ({ fact, commits, low, high }: (typeof open)[number]): PathAt => ({
      commit: commits[(low + high) >> 1]?.id ?? '',
      path: fact.path,
    });
    const textOf = textsAt(history, open.map(middleOf));
    searches = open.map((search) => {
      const middle = (search.low + search.high) >> 1;
      return search.fact.holdsIn(textOf(middleOf(search)) ?? '')
        ? { ...search, low: middle + 1 }
        : { ...search, high: middle };
    });
  }
  return changes;
}
