import { groupBy } from '../../../text/collections.js';
import { lineEndOf, replaceSpans, splitLines, withLineEnd } from '../../../text/lines.js';
import { compareText } from '../../../text/words.js';
import { type Entry, identitiesOf, type Journal } from './journal.js';
import { insertBlock } from './prose.js';

/**
 * Merges whole entries, where git merges lines. Each side's new entries stay and those that one side removed go;
 * an entry that both sides changed stays in both forms. Our text is the frame, and theirs goes into it by date.
 */
export function mergeJournals(base: Journal, ours: Journal, theirs: Journal): string {
  const [inBase, inOurs, inTheirs] = [identitiesOf(base), identitiesOf(ours), identitiesOf(theirs)];
  const removed = [...inOurs].filter(([identity]) => inBase.has(identity) && !inTheirs.has(identity));
  const added = [...inTheirs].filter(([identity]) => !inBase.has(identity) && !inOurs.has(identity));
  const isNewestFirst = ours.isNewestFirst || theirs.isNewestFirst;
  const arrivals = added.map(([, entry]) => entry);
  if (theirs.isNewestFirst !== isNewestFirst) arrivals.sort((a, b) => compareText(b.date ?? '', a.date ?? ''));
  const lineEnd = lineEndOf(ours.text || theirs.text);
  const insertions = [...groupBy(arrivals, (entry) => placeFor(entry, ours, isNewestFirst))].map(
    ([offset, entries]) => {
      const [before, after] = [ours.text.slice(Math.max(0, offset - 4), offset), ours.text.slice(offset, offset + 1)];
      const block = entries.map((entry) => theirs.textOf(entry)).join('\n\n');
      const padded = insertBlock(before + after, before.length, block);
      return {
        start: offset,
        end: offset,
        text: withLineEnd(padded.slice(before.length, padded.length - after.length), lineEnd),
      };
    },
  );
  const removals = removed.map(([, { start, end }]) => ({ start, end, text: '' }));
  const merged = replaceSpans(ours.text, [...insertions, ...removals]);
  return withTheirFrame(merged, base, ours, theirs);
}

function placeFor({ date }: Entry, { entries, text }: Journal, isNewestFirst: boolean): number {
  const end = entries.at(-1)?.end ?? text.length;
  if (date === undefined) return isNewestFirst ? (entries[0]?.start ?? end) : end;
  const follower = entries.find((other) => other.date && (isNewestFirst ? other.date <= date : other.date > date));
  return follower?.start ?? end;
}

// What is no entry: a title, an introduction, someone's own sections. Their new lines join ours above the entries.
function withTheirFrame(merged: string, base: Journal, ours: Journal, theirs: Journal): string {
  const known = new Set([base, ours].flatMap(frameLinesOf));
  const lines = frameLinesOf(theirs).map((line) => (known.has(line) ? '' : line));
  const fresh = lines
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
  return fresh === '' ? merged : insertBlock(merged, ours.entries[0]?.start ?? ours.text.length, fresh);
}

function frameLinesOf({ text, entries }: Journal): string[] {
  const blanks = entries.map(({ start, end }) => ({ start, end, text: '' }));
  return splitLines(replaceSpans(text, blanks));
}
