import type { Span } from './lines.js';

const MONTH = '(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\\.?';
const YEAR = '20\\d\\d';

/** The source of a pattern for a whole date, in the spellings that people and programs use. */
export const DATE: string = `(?:${[
  `${YEAR}[-/.]\\d\\d?[-/.]\\d\\d?`,
  `\\d\\d?[-/.]\\d\\d?[-/.]${YEAR}`,
  `${YEAR} ?[年년] ?\\d\\d? ?[月월] ?\\d\\d? ?[日일]`,
  `${MONTH} {1,2}\\d\\d?(?:st|nd|rd|th)?,? (?:\\d\\d:\\d\\d:\\d\\d (?:[A-Z]{2,5} )?)?${YEAR}`,
  `\\d\\d?(?:st|nd|rd|th)? ${MONTH},? ${YEAR}`,
].join('|')})`;

/** The same for a day without its year, as in "Mar 2". */
export const DAY_OF_MONTH: string = `(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\\.? [0-3]?\\d(?:st|nd|rd|th)?\\b`;

const TIME = '(?:T|,? (?:at )?)\\d\\d?:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?(?:Z|[+-]\\d\\d:?\\d\\d| ?[AP]M| UTC)?';
const STAMP = new RegExp(`(?<![\\d.])${DATE}(?:${TIME})?`, 'gi');

// A label is followed by the stamp at once, or names its generator first.
const GAP = String.raw`(?: (?:by|from|with) .{1,80}?)?(?:[\s_*:：=,"'(-]|\b(?:at|on|is|date|time|and|(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*)\b|_at){0,12}$`;
const SAYS_GENERATED = new RegExp(
  `(?:generated|\\b(?:today(?:'s date)?|current[ _]?(?:date|time)|(?:build|sync) (?:date|time))|生成(?:时间|日期|于|日時)?)${GAP}|auto(?:matically)?[- ]?generated.{0,80}updated${GAP}`,
  'i',
);
const SAYS_CHANGED = new RegExp(
  `(?:\\b(?:last[ _-]?)?(?:updated?|modified|synced|refreshed|built|indexed|scanned)|\\blast (?:sync|run|build|scan)|^\\W*timestamp|更新(?:时间|日時)?)${GAP}`,
  'i',
);

/**
 * Stamps that a program writes anew on each run, whether or not anything else changed.
 * A bare "last updated" date is left alone: people keep those by hand, and change them only along with the text.
 */
export function findTimestamps(text: string): Span[] {
  if (!/20\d\d/.test(text)) return [];
  return [...text.matchAll(STAMP)].flatMap(({ 0: stamp, index }) => {
    const before = text.slice(Math.max(0, index - 160), index);
    const label = before.slice(Math.max(before.lastIndexOf('\n'), before.lastIndexOf('\r')) + 1);
    const isGenerated = SAYS_GENERATED.test(label) || (stamp.includes(':') && SAYS_CHANGED.test(label));
    return isGenerated ? { start: index, end: index + stamp.length } : [];
  });
}
