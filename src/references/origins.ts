// Follows a reference back to the commits that wrote it, through rewording, reformatting and moves between files.
import type { InstructionFile } from '../agents/instruction-files.js';
import { INSTRUCTION_NAMES } from '../agents/names.js';
import { unique } from '../text/collections.js';
import { type Span, splitLines } from '../text/lines.js';
import type { Commit, History } from '../workspace/history/history.js';
import { cutsIn, hunksUpTo } from '../workspace/history/lines.js';
import type { Hunk } from '../workspace/history/output.js';
import { objectsAt, type PathAt } from '../workspace/history/snapshots.js';
import { childOf, parentOf, upwardFrom } from '../workspace/paths.js';

/** A line that moved between more files than this is followed no further. */
const MAX_MOVES = 3;
/** How many characters on each side of a reference make its line. */
const CONTEXT = 80;

/** A piece of an instruction file. */
export interface Quote {
  file: InstructionFile;
  mention: Span;
}

/** A commit that wrote a line with the same reference. */
export interface Origin {
  commit: Commit;
  /** The file that it wrote it in. */
  file: string;
  /** The words around it were the same too. Otherwise the line has since been reworded, or is another. */
  isSameLine: boolean;
}

/** For each quote, the first commit that wrote its line, and the first that wrote the reference at all. */
export function originsOf<Q extends Quote>(history: History, quotes: readonly Q[]): Map<Q, Origin[]> {
  const { head } = history;
  const found = new Map(quotes.map((quote): [Q, Origin[]] => [quote, []]));
  const follow = (trails: [Q, PathAt][]): void => {
    const hunksOf = hunksUpTo(
      history,
      trails.map(([, source]) => source),
    );
    for (const [quote, source] of trails) found.get(quote)?.push(...originsIn(hunksOf(source) ?? [], quote));
  };
  const followAtHead = (some: readonly Q[], pathsOf: (quote: Q) => string[]): void => {
    const trails = some.flatMap((quote) => pathsOf(quote).map((path): [Q, PathAt] => [quote, { commit: head, path }]));
    const idOf = objectsAt(
      history,
      trails.map(([, source]) => source),
    );
    follow(trails.filter(([, source]) => idOf(source) !== undefined));
  };
  followAtHead(quotes, ({ file }) => [file.path]);
  // Text that has moved and is not committed yet, as after "split", comes from a file above.
  const unseen = quotes.filter((quote) => found.get(quote)?.length === 0);
  followAtHead(unseen, ({ file }) =>
    upwardFrom(parentOf(file.path)).flatMap((folder) => [...INSTRUCTION_NAMES].map((name) => childOf(folder, name))),
  );

  let open = [...quotes];
  for (let moves = 0; moves < MAX_MOVES && open.length > 0; moves++) {
    const firstOf = (quote: Q): Origin | undefined => found.get(quote)?.at(-1);
    const cutsOf = cutsIn(
      history,
      open.flatMap((quote) => firstOf(quote)?.commit.id ?? []),
    );
    const trails = open.flatMap((quote): [Q, PathAt][] => {
      const commit = firstOf(quote)?.commit.id ?? '';
      const text = textOf(quote);
      const isSource = ({ file, removed }: Hunk): boolean =>
        !found.get(quote)?.some((origin) => origin.file === file) && removed.some((line) => isNamedIn(line, text));
      const path = cutsOf(commit)?.find(isSource)?.file;
      return path === undefined ? [] : [[quote, { commit, path }]];
    });
    follow(trails);
    open = trails.map(([quote]) => quote);
  }
  return new Map([...found].map(([quote, origins]) => [quote, telling(origins)]));
}

function telling(newestFirst: readonly Origin[]): Origin[] {
  const firsts = [newestFirst.findLast(({ isSameLine }) => isSameLine), newestFirst.at(-1)];
  return unique(firsts).filter((origin) => origin !== undefined);
}

function originsIn(hunks: readonly Hunk[], quote: Quote): Origin[] {
  const text = textOf(quote);
  const origins: Origin[] = [];
  let words: string[] | undefined;
  for (const { commit, file, added } of hunks) {
    for (const [i, line] of added.entries()) {
      if (!commit || !isNamedIn(line, text)) continue;
      words ??= wordsAround(quote);
      // The lines above and below, because the paragraph may have been wrapped anew since.
      const then = new Set(wordsOf(added.slice(Math.max(0, i - 2), i + 3).join(' ')));
      origins.push({
        commit,
        file,
        isSameLine: words.every((word) => then.has(word)),
      });
    }
  }
  return origins;
}

function textOf({ file, mention }: Quote): string {
  return file.document.text.slice(mention.start, mention.end).replace(/\/$/, '');
}

/** As a whole, and not as a piece of a longer path or name. */
export function isNamedIn(line: string, text: string): boolean {
  for (let at = line.indexOf(text); at >= 0 && text !== ''; at = line.indexOf(text, at + 1)) {
    const [before, after] = [line.slice(Math.max(0, at - 2), at), line.slice(at + text.length, at + text.length + 2)];
    if (!/(?:\w|\w[/-])$/.test(before) && !/^(?:\w|[/-]\w)/.test(after)) return true;
  }
  return false;
}

function wordsAround({ file: { document }, mention: { start, end } }: Quote): string[] {
  const before = splitLines(document.text.slice(Math.max(0, start - CONTEXT), start)).at(-1) ?? '';
  const after = splitLines(document.text.slice(end, end + CONTEXT))[0] ?? '';
  // At either end a word may have been cut. Another reference may have been fixed, which rewords nothing.
  const line = `${before.slice(before.length < CONTEXT ? 0 : before.indexOf(' '))} ${after.slice(0, after.length < CONTEXT ? undefined : after.lastIndexOf(' '))}`;
  return wordsOf(line.replace(/\S*\w[/_.]\w\S*/g, ''));
}

// In a script without spaces, each character counts as a word.
function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\u0e00-\u0e7f\u3040-\u9fff]|(?:(?![\u0e00-\u0e7f\u3040-\u9fff])\p{L})+/gu) ?? [];
}
