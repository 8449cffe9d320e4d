// Which change took a name out of the code, and what it wrote in its place.
import { structuredPatch } from 'diff';
import { groupBy, unique } from '../../text/collections.js';
import type { Workspace } from '../workspace.js';
import { batched, type Commit, commonAncestorOf, diffs, type History, log } from './history.js';
import { type Hunk, hunksIn, PATCH } from './output.js';
import { textsAt } from './snapshots.js';

const MAX_NAMES = 200;
/** A definition that moved to another file costs two more questions to git. */
const MAX_MOVES = 3;
const MAX_LINE_LENGTH = 500;

export interface MissingName {
  /** The ways in which code may spell it. */
  words: readonly string[];
  /** A commit at which these files defined it. */
  since: string;
  files: readonly string[];
  isDefinedBy(line: string, file: string): boolean;
}

export interface NameRemoval {
  /** Nothing when the change is not committed yet. */
  commit: Commit | undefined;
  file: string;
  /** As that file spelt it. */
  word: string;
  /** The word that took its place in lines that are otherwise the same. */
  to: string | undefined;
  /** The change to its definition did nothing else, and no line suggests another word. */
  isCertain: boolean;
}

/** Nothing for a name whose removal git does not show, and "moved" for one whose definition lives on in another file. */
export function nameRemovalsOf<N extends MissingName>(
  workspace: Workspace,
  history: History,
  names: readonly N[],
): Map<N, NameRemoval | 'moved'> {
  const removals = new Map<N, NameRemoval | 'moved'>();
  let trails = names
    .slice(0, MAX_NAMES)
    .map((name) => ({ name, words: name.words, since: name.since, files: name.files }));
  for (let moves = 0; moves <= MAX_MOVES && trails.length > 0; moves++) {
    const unsaved = uncommittedHunksOf(workspace, history, unique(trails.flatMap(({ files }) => files)));
    const hunksOf = hunksWithWord(history, trails);
    const steps = trails.flatMap((trail) => {
      const hunks = [...unsaved.filter(({ file }) => trail.files.includes(file)), ...(hunksOf(trail) ?? [])];
      const last = hunks.find(({ removed, file }) => removed.some((line) => trail.name.isDefinedBy(line, file)));
      return last ? { name: trail.name, last, question: { words: trail.words, commit: last.commit?.id ?? '' } } : [];
    });
    const allOf = commitsWithWord(
      history,
      steps.map(({ question }) => question).filter(({ commit }) => commit !== ''),
    );
    trails = steps.flatMap(({ name, last, question }) => {
      const hunks = last.commit ? (allOf(question) ?? []) : unsaved;
      const homes = hunks.filter(({ added, file }) => added.some((line) => name.isDefinedBy(line, file)));
      removals.set(name, homes.length > 0 ? 'moved' : removalOf(spellingIn(last, name), last, hunks));
      const files = unique(homes.map(({ file }) => file));
      return last.commit && files.length > 0 ? { name, words: name.words, since: last.commit.id, files } : [];
    });
  }
  return removals;
}

const patternOf = (words: string[]): string =>
  unique(words)
    .map((word) => word.replace(/[^\w-]/g, '.'))
    .join('|');
const holds = ({ removed, added }: Hunk, words: readonly string[]): boolean =>
  [...removed, ...added].some((line) => words.some((word) => line.includes(word)));

function spellingIn({ removed, file }: Hunk, name: MissingName): string {
  const line = removed.find((each) => name.isDefinedBy(each, file)) ?? '';
  return name.words.find((word) => line.includes(word)) ?? '';
}

const hunksWithWord = batched(
  ({ words, since, files }: Omit<MissingName, 'isDefinedBy'>, { head }) => [head, since, ...words, ...files].join('\0'),
  (history, questions) => {
    const base = commonAncestorOf(
      history,
      questions.map(({ since }) => since),
    );
    const options = [...PATCH, `-G${patternOf(questions.flatMap(({ words }) => words))}`];
    const paths = unique(questions.flatMap(({ files }) => files));
    const hunks = hunksIn(log(history, options, [history.head, ...(base ? [`^${base}`] : [])], paths));
    return ({ words, files }): Hunk[] => hunks.filter((hunk) => files.includes(hunk.file) && holds(hunk, words));
  },
);

const commitsWithWord = batched(
  ({ commit, words }: { commit: string; words: readonly string[] }) => `${commit} ${words}`,
  (history, questions) => {
    const options = [...PATCH, '--no-renames', `-G${patternOf(questions.flatMap(({ words }) => words))}`];
    const hunks = hunksIn(diffs(history, options, unique(questions.map(({ commit }) => commit))));
    return ({ commit, words }): Hunk[] => hunks.filter((hunk) => hunk.commit?.id === commit && holds(hunk, words));
  },
);

function uncommittedHunksOf(workspace: Workspace, history: History, files: readonly string[]): Hunk[] {
  const textOf = textsAt(
    history,
    files.map((path) => ({ commit: history.head, path })),
  );
  return files.flatMap((file) => {
    const before = textOf({ commit: history.head, path: file })?.replaceAll('\r', '');
    const after = workspace.peek(workspace.absolute(file))?.decoded.text.replaceAll('\r', '') ?? '';
    if (before === undefined || before === after) return [];
    const patch = structuredPatch('', '', before, after, '', '', { context: 0, maxEditLength: 2000 });
    const changes = patch?.hunks.map(({ lines }) => lines) ?? [before.split('\n').map((line) => `-${line}`)];
    return changes.map((lines) => {
      const marked = (sign: string): string[] => lines.filter((line) => line[0] === sign).map((line) => line.slice(1));
      return { commit: undefined, file, removed: marked('-'), added: marked('+') };
    });
  });
}

function removalOf(word: string, definition: Hunk, hunks: readonly Hunk[]): NameRemoval {
  const own = substitutesIn(definition, word);
  const votes = groupBy([...own, ...hunks.flatMap((hunk) => substitutesIn(hunk, word))], (substitute) => substitute);
  const [best = []] = [...votes.values()].sort((a, b) => b.length - a.length);
  const to = own[0] ?? (best.length > 1 ? best[0] : undefined);
  const { commit, file, removed, added } = definition;
  const isOnlyRenamed = to !== undefined && removed.join('\n').replaceAll(word, to) === added.join('\n');
  return { commit, file, word, to, isCertain: isOnlyRenamed && votes.size === 1 };
}

/** For each removed line with the word, the other word with which exactly one added line is the same. */
function substitutesIn({ removed, added }: Hunk, word: string): string[] {
  const isNew = (other: string): boolean =>
    /^\w[\w:.-]*$/.test(other) && !removed.some((line) => wordsOf(line).includes(other));
  return removed.flatMap((line) => {
    const [before = '', after] = line.length > MAX_LINE_LENGTH ? [] : line.split(word);
    if (after === undefined || /\w$/.test(before) || /^\w/.test(after)) return [];
    const rest = line.slice(before.length + word.length);
    const others = added
      .filter((other) => other.startsWith(before))
      .map((other) => other.slice(before.length, after === '' ? undefined : other.indexOf(after, before.length + 1)))
      .filter((other) => isNew(other) && added.includes(before + other + rest.replaceAll(word, other)));
    return unique(others).length === 1 ? (others[0] ?? []) : [];
  });
}

function wordsOf(line: string): string[] {
  return line.match(/\w(?:[\w:-]*\w)?/g) ?? [];
}
