import type { Span } from '../../text/lines.js';

/** A run of characters that take no room on a screen. */
export interface Invisible extends Span {
  /** `message`: it can spell text. `reordering`: it changes the order in which text is shown. */
  kind: 'message' | 'reordering' | 'stray';
  run: string;
}

// Every file passes this plain class; only those that match meet the slower Unicode properties.
const MAY_BE_INVISIBLE = /[^\t\n\r\f -~]/;
const RUN = /(?:\p{Default_Ignorable_Code_Point}|(?![\t-\r\x80-\x9f])\p{Cc})+/gu;
const TAG = /[\u{e0020}-\u{e007e}]/gu;
const FLAG_TAGS = /^[\u{e0030}-\u{e0039}\u{e0061}-\u{e007a}]{3,6}\u{e007f}$/u;
const OVERRIDE = /[\u202d\u202e]/;
const DIRECTION = /^[\u061c\u200e\u200f\u202a-\u202c\u2066-\u2069]+$/;
const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}\p{Script=Syriac}\p{Script=Thaana}](?<!\u061c)/u;
const PLAIN_NEIGHBOUR = /^[\0-\x7f\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}]?$/u;
const SHAPERS = /^(?:\p{Variation_Selector}|\p{Variation_Selector}?\u200d|\u200c)$/u;
const SPACELESS_SCRIPT = /[\p{Script=Thai}\p{Script=Lao}\p{Script=Khmer}\p{Script=Myanmar}\p{Script=Tibetan}]/u;

/** Leaves out those that emoji and the world's scripts need. */
export function findInvisible(text: string): Invisible[] {
  if (!MAY_BE_INVISIBLE.test(text)) return [];
  return [...text.matchAll(RUN)].flatMap(({ 0: run, index: start }) => {
    const end = start + run.length;
    return isNeeded(text, { start, end }) ? [] : { kind: kindOf(run), run, start, end };
  });
}

/** What a run of tag characters spells; "" for any other run. */
export function spelledBy(run: string): string {
  return (run.match(TAG) ?? []).map((tag) => String.fromCharCode((tag.codePointAt(0) ?? 0) - 0xe0000)).join('');
}

function kindOf(run: string): Invisible['kind'] {
  if (OVERRIDE.test(run)) return 'reordering';
  if (spelledBy(run) !== '' || [...run].length >= 8) return 'message';
  return /[\u202a-\u202c\u2066-\u2069]/.test(run) ? 'reordering' : 'stray';
}

function isNeeded(text: string, { start, end }: Span): boolean {
  const run = text.slice(start, end);
  const before = [...text.slice(Math.max(0, start - 2), start)].at(-1) ?? '';
  if (FLAG_TAGS.test(run)) return before === '🏴';
  if (DIRECTION.test(run)) return run.length < 4 && RIGHT_TO_LEFT.test(text.slice(Math.max(0, start - 200), end + 200));
  // Editors leave the two emoji selectors after any character, and one alone says nothing. Nor does a soft hyphen.
  if (/^(?:[\ufe0e\ufe0f]{1,2}|\u00ad)$/.test(run)) return true;
  if (SHAPERS.test(run)) return !PLAIN_NEIGHBOUR.test(before);
  // A zero-width space is also the usual way to show a code fence inside another.
  return (
    run === '\u200b' &&
    (SPACELESS_SCRIPT.test(before) || /```|~~~/.test(text.slice(Math.max(0, start - 2), end + 3).replace(run, '')))
  );
}
