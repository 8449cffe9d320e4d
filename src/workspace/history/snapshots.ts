// What the repository held at earlier commits.
import { createHash } from 'node:crypto';
import { groupBy, oncePer, remembered } from '../../text/collections.js';
import { decodeText } from '../../text/encoding.js';
import { gitSoFar, records } from '../git.js';
import type { SourceFile } from '../source.js';
import { batched, diffs, type History } from './history.js';
import { type Change, changesIn, RAW } from './output.js';

/** Larger files are data or generated, and are not read. */
export const MAX_TEXT_BYTES: number = 1024 * 1024;
const BLOBS_AT_ONCE = 500;

export interface PathAt {
  commit: string;
  path: string;
}

type Ask<Q, A> = (history: History, questions: readonly Q[]) => (question: Q) => A | undefined;

const specOf = ({ commit, path }: PathAt): string => `${commit}:${path}`;

/** The id of the file or folder that was there, if any. */
export const objectsAt: Ask<PathAt, string | undefined> = batched(specOf, ({ root }, questions) => {
  const specs = questions.map(specOf);
  const lines = gitSoFar(root, ['cat-file', '--batch-check=%(objectname)'], `${specs.join('\n')}\n`)
    .toString()
    .split('\n');
  const ids = new Map(specs.map((spec, i) => [spec, /^[\da-f]+$/.exec(lines[i] ?? '')?.[0]]));
  return (question) => ids.get(specOf(question));
});

/** The bytes of those blobs that git has and that are not too large. */
export function* blobsOf({ root }: History, ids: readonly string[]): Iterable<[id: string, bytes: Buffer]> {
  if (ids.length === 0) return;
  const sizes = gitSoFar(root, ['cat-file', '--batch-check=%(objectsize)'], `${ids.join('\n')}\n`)
    .toString()
    .split('\n');
  const fitting = ids.filter((_, i) => Number.parseInt(sizes[i] ?? '', 10) <= MAX_TEXT_BYTES);
  for (let first = 0; first < fitting.length; first += BLOBS_AT_ONCE) {
    const some = fitting.slice(first, first + BLOBS_AT_ONCE);
    const output = gitSoFar(root, ['cat-file', '--buffer', '--batch=%(objectsize)'], `${some.join('\n')}\n`);
    let offset = 0;
    for (const id of some) {
      const start = output.indexOf('\n', offset) + 1;
      const size = start === 0 ? Number.NaN : Number(output.toString('latin1', offset, start));
      offset = Number.isNaN(size) ? start || output.length : start + size + 1;
      if (size >= 0) yield [id, output.subarray(start, start + size)];
    }
  }
}

const textsOfBlobs = batched(String, (history, ids: string[]) => {
  const texts = new Map([...blobsOf(history, ids)].map(([id, bytes]) => [id, decodeText(bytes).text]));
  return (id): string | undefined => texts.get(id);
});

export function textsAt(history: History, questions: readonly PathAt[]): (question: PathAt) => string | undefined {
  const idOf = objectsAt(history, questions);
  const textOf = textsOfBlobs(
    history,
    questions.flatMap((question) => idOf(question) ?? []),
  );
  return (question) => textOf(idOf(question) ?? '');
}

/** The files of a commit that the head lacks or holds otherwise. */
export const changesSince: Ask<string, Change[]> = batched(
  (commit, { head }) => `${commit} ${head}`,
  (history, commits) => {
    // In reverse, so that the output is headed by the earlier commit.
    const pairs = commits.map((commit) => `${commit} ${history.head}`);
    const changes = changesIn(diffs(history, [...RAW, '-R', '--no-renames', '--diff-filter=DMT'], pairs));
    const byCommit = groupBy(changes, ({ commit }) => commit?.id);
    return (commit) => byCommit.get(commit) ?? [];
  },
);

const listings = batched(String, ({ root }) => (commit: string): Map<string, string> => {
  // A record is "MODE TYPE ID\tPATH".
  const files = records(gitSoFar(root, ['ls-tree', '-r', '-z', '--full-tree', commit]).toString())
    .filter((record) => record.startsWith('blob', 7))
    .map((record) => [record.slice(record.indexOf('\t') + 1), record.slice(12, record.indexOf('\t'))] as const);
  return new Map(files);
});

/** The id of each file of the head, by its path. */
export function filesAtHead(history: History): ReadonlyMap<string, string> {
  return listings(history, [history.head])(history.head) ?? new Map();
}

const idsOf = oncePer<SourceFile, Map<string, string>>(() => new Map());

/** The id that git would give a file's bytes in this repository. */
export function blobIdOf({ head }: History, file: SourceFile): string {
  const algorithm = head.length > 40 ? 'sha256' : 'sha1';
  const hash = (): string =>
    createHash(algorithm).update(`blob ${file.bytes.length}\0`).update(file.bytes).digest('hex');
  return remembered(idsOf(file), algorithm, hash);
}
