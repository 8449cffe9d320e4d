// Which files declared a name at an earlier commit.
import { groupBy, unique } from '../../text/collections.js';
import { batched, type History } from '../../workspace/history/history.js';
import { blobIdOf, blobsOf, changesSince, filesAtHead } from '../../workspace/history/snapshots.js';
import { isInside } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { fileTypeOf } from '../paths/file-types.js';
import { isCode, type Query, Search } from './code.js';

/** Past this many earlier versions of files, no more are read. */
const MAX_BLOBS = 20_000;

export interface Question {
  commit: string;
  folder: string;
  query: Query;
}

/** Only files that have changed since are read: the name is known to be in none of today's. */
export function declarersOf(
  workspace: Workspace,
  history: History,
  questions: readonly Question[],
): (question: Question) => string[] {
  const committed = declarersAt(history, questions);
  const folders = unique(questions.map(({ folder }) => folder));
  const edited = questions.length === 0 ? [] : editedFilesOf(workspace, history, folders);
  const changesOf = changesSince(
    history,
    questions.map(({ commit }) => commit),
  );
  const uncommittedOf = ({ commit, folder, query }: Question): { blob: string; path: string; query: Query }[] =>
    edited
      .filter(({ path }) => isInside(path, folder) && !changesOf(commit)?.some(({ from }) => from === path))
      .map((file) => ({ ...file, query }));
  const declares = blobsDeclaring(history, questions.flatMap(uncommittedOf));
  return (question) => [
    ...(committed(question) ?? []),
    ...uncommittedOf(question)
      .filter(declares)
      .map(({ path }) => path),
  ];
}

function mayDeclare(path: string): boolean {
  return (
    isCode(path) &&
    (fileTypeOf(path) === 'source' ||
      /\.(?:proto|prisma|graphql|rake)$|\.github\/.*\.ya?ml$|(?:^|\/)(?:bin|exe)\/[^.]+$/.test(path))
  );
}

/** The files of the head that the workspace lacks or holds otherwise. */
function editedFilesOf(workspace: Workspace, history: History, folders: string[]): { blob: string; path: string }[] {
  if (workspace.revision !== undefined) return [];
  return [...filesAtHead(history)].flatMap(([path, blob]) => {
    if (!folders.some((folder) => isInside(path, folder)) || !mayDeclare(path)) return [];
    const file = workspace.peek(workspace.absolute(path));
    return file && blobIdOf(history, file) === blob ? [] : { blob, path };
  });
}

const declarersAt = batched(
  ({ commit, folder, query }: Question, { head }) => `${head} ${commit} ${query.key} ${folder}`,
  (history, questions) => {
    const changesOf = changesSince(
      history,
      questions.map(({ commit }) => commit),
    );
    const filesOf = ({ commit, folder }: Question): { blob: string; path: string }[] =>
      (changesOf(commit) ?? [])
        .filter(({ from }) => isInside(from, folder) && mayDeclare(from))
        .map(({ from, blob }) => ({ blob, path: from }));
    const places = groupBy(questions, ({ commit, folder }) => `${commit} ${folder}`);
    const files = new Map([...places].map(([place, [first]]) => [place, filesOf(first)]));
    const answers = search(
      history,
      [...files.values()].flat(),
      questions.map(({ query }) => query),
    );
    return ({ commit, folder, query }): string[] =>
      (files.get(`${commit} ${folder}`) ?? [])
        .filter(({ blob }) => answers.get(blob)?.has(query.key))
        .map(({ path }) => path);
  },
);

const blobsDeclaring = batched(
  ({ blob, path, query }: { blob: string; path: string; query: Query }) => `${blob} ${query.key} ${path}`,
  (history, questions) => {
    const answers = search(
      history,
      questions,
      questions.map(({ query }) => query),
    );
    return ({ blob, query }): boolean => answers.get(blob)?.has(query.key) ?? false;
  },
);

/** For each blob, the keys of the queries that it answers. */
function search(history: History, files: { blob: string; path: string }[], queries: Query[]): Map<string, Set<string>> {
  const paths = new Map(files.map(({ blob, path }) => [blob, path]));
  const scan = new Search(new Map(queries.map((query) => [query.key, query])).values());
  const answers = new Map<string, Set<string>>();
  for (const [id, bytes] of blobsOf(history, [...paths.keys()].slice(0, MAX_BLOBS))) {
    const answered = scan.in(paths.get(id) ?? '', bytes);
    if (answered.size > 0) answers.set(id, new Set([...answered].map(({ key }) => key)));
  }
  return answers;
}
