import type { Span } from '../../../text/lines.js';

export interface FoundDate extends Span {
  /** As YYYY-MM-DD. Absent when the day does not exist, or when the spelling leaves day and month open. */
  date: string | undefined;
  /** As HH:MM, when one follows the date. */
  time: string | undefined;
}

const MONTHS = [
  'jan(?:uary)?|янв(?:аря)?',
  'feb(?:ruary)?|фев(?:раля)?',
  'mar(?:ch)?|мар(?:та)?',
  'apr(?:il)?|апр(?:еля)?',
  'may|мая',
  'june?|июня?',
  'july?|июля?',
  'aug(?:ust)?|авг(?:уста)?',
  'sep(?:t|tember)?|сен(?:тября)?',
  'oct(?:ober)?|окт(?:ября)?',
  'nov(?:ember)?|ноя(?:бря)?',
  'dec(?:ember)?|дек(?:абря)?',
];
const MONTH_PATTERNS = MONTHS.map((names) => new RegExp(`^(?:${names})$`, 'i'));
const MONTH = `(?<month>${MONTHS.join('|')})\\.?`;
const DAY = '(?<day>\\d{1,2})(?:st|nd|rd|th)?';
const YEAR = '(?<year>(?:19|20)\\d\\d)';
const TIME = '(?:,?[T ] ?(?<time>\\d\\d?:\\d\\d)(?::[\\d.]+)?(?: ?(?<half>[ap])m\\b)?(?:Z|[+-]\\d\\d:?\\d\\d| UTC)?)?';

const SPELLINGS = [
  `(?<!\\d)${YEAR}[-‐‑–./](?<month>\\d{1,2})[-‐‑–./]${DAY}`,
  `(?<![\\d.])${DAY}\\.(?<month>\\d{1,2})\\.${YEAR}`,
  // Only at the start and with full digits, since elsewhere this is as likely a version.
  '^(?<day>\\d\\d)\\.(?<month>\\d\\d)\\.(?<year>\\d\\d)',
  `(?<!\\d)(?<either>\\d{1,2})[-/](?<other>\\d{1,2})[-/]${YEAR}`,
  `(?<!\\d)${DAY}[-. ]{1,2}${MONTH},?[- ]${YEAR}`,
  `${MONTH} ${DAY},? ${YEAR}`,
  `^${YEAR}(?<month>\\d\\d)(?<day>\\d\\d)`,
].map((spelling) => new RegExp(`${spelling}(?!\\d)(?: ?г\\.)?${TIME}`, 'i'));

/** The first date in a line, as people spell them. */
export function findDate(line: string): FoundDate | undefined {
  let first: RegExpExecArray | undefined;
  for (const spelling of SPELLINGS) {
    const match = spelling.exec(line);
    if (match && (!first || match.index < first.index)) first = match;
    if (first?.index === 0) break;
  }
  if (!first?.groups) return undefined;
  const { groups, index } = first;
  return { start: index, end: index + first[0].length, date: dateOf(groups), time: timeOf(groups) };
}

/** The day on this machine's calendar. */
export function localDate(moment: Date): string {
  return `${moment.getFullYear()}-${twoDigits(moment.getMonth() + 1)}-${twoDigits(moment.getDate())}`;
}

type Parts = Record<string, string | undefined>;

function dateOf({ year = '', month = '', day, either, other }: Parts): string | undefined {
  const fullYear = Number(year.padStart(4, '20'));
  if (either === undefined) {
    const number = Number(month) || MONTH_PATTERNS.findIndex((pattern) => pattern.test(month)) + 1;
    return realDate(fullYear, number, Number(day));
  }
  const dayFirst = realDate(fullYear, Number(other), Number(either));
  const monthFirst = realDate(fullYear, Number(either), Number(other));
  return dayFirst && monthFirst && dayFirst !== monthFirst ? undefined : (dayFirst ?? monthFirst);
}

function timeOf({ time, half }: Parts): string | undefined {
  if (!time || !half) return time?.padStart(5, '0');
  return twoDigits((Number.parseInt(time, 10) % 12) + (half.toLowerCase() === 'p' ? 12 : 0)) + time.slice(-3);
}

function realDate(year: number, month: number, day: number): string | undefined {
  const isReal = month >= 1 && month <= 12 && new Date(Date.UTC(year, month - 1, day)).getUTCDate() === day;
  return isReal ? `${year}-${twoDigits(month)}-${twoDigits(day)}` : undefined;
}

function twoDigits(value: number): string {
  return String(value).padStart(2, '0');
}
