import { diffLines } from 'diff';
import { hashOfText } from './mark.js';

/** Each one doubles the work. */
const MAX_DIFFERENCES = 14;
const MAX_CHANGED_LINES = 2000;

/**
 * A three-way merge that knows the common ancestor only by its hash. Where no passage was changed on both sides, the
 * ancestor takes each difference from one side, and the merge takes it from the other. Nothing if they conflict.
 */
export function mergeTexts(ours: string, theirs: string, ancestorHash: string): string | undefined {
  if (ours === theirs || hashOfText(theirs) === ancestorHash) return ours;
  if (hashOfText(ours) === ancestorHash) return theirs;
  const parts: (string | [string, string])[] = [];
  for (const { value, added, removed } of diffLines(ours, theirs, { maxEditLength: MAX_CHANGED_LINES }) ?? []) {
    const last = parts.at(-1);
    if (!added && !removed) parts.push(value);
    else if (Array.isArray(last)) last[Number(added)] += value;
    else parts.push(added ? ['', value] : [value, '']);
  }
  const count = parts.filter(Array.isArray).length;
  if (count > MAX_DIFFERENCES) return undefined;
  const textOf = (sides: number): string => {
    let bit = 0;
    return parts.map((part) => (typeof part === 'string' ? part : part[(sides >> bit++) & 1])).join('');
  };
  for (let sides = 1; sides < 2 ** count - 1; sides++) {
    if (hashOfText(textOf(sides)) === ancestorHash) return textOf(~sides);
  }
  return undefined;
}
