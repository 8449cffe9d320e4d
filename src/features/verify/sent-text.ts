import { groupBy } from '../../text/collections.js';
import { splitLines } from '../../text/lines.js';

/** The lines that hold something, without the white space that agents trim or add. */
export function linesOf(text: string): string[] {
  return splitLines(text).flatMap((line) => line.trim() || []);
}

/** Whether a line is what a cut leaves of another. A cut inside a character leaves U+FFFD. */
export function opens(part: string, whole: string): boolean {
  return whole.startsWith(part.replace(/\ufffd$/, ''));
}

/** Lines that follow each other in what was sent. */
export interface Run {
  start: number;
  length: number;
}

/** What a model was sent, as lines. Each can be put down to one file only, so that repeats are counted. */
export class SentText {
  readonly #lines: (string | undefined)[];
  readonly #places: Map<string | undefined, number[]>;

  constructor(text: string) {
    this.#lines = linesOf(text);
    this.#places = groupBy(this.#lines.keys(), (index) => this.#lines[index]);
  }

  /** A line that no file has claimed. */
  at(index: number): string | undefined {
    return this.#lines[index];
  }

  has(line: string): boolean {
    return this.#places.get(line)?.some((index) => this.at(index) !== undefined) ?? false;
  }

  /** The first of the longest unclaimed runs that open these lines. */
  find(lines: readonly string[]): Run {
    let best = { start: 0, length: 0 };
    let searched = 0;
    for (const start of this.#places.get(lines[0]) ?? []) {
      // Starting again inside a long run would take quadratic time on a text that repeats one line.
      if (start < searched) continue;
      let length = 0;
      while (length < lines.length && this.at(start + length) === lines[length]) length++;
      if (length > best.length) best = { start, length };
      if (length === lines.length) break;
      if (length > 64) searched = start + length;
    }
    return best;
  }

  /** For a text that was cut in its first line. */
  claimOpeningOf(whole: string, leastLength: number): boolean {
    const isOpening = (line?: string): boolean =>
      line !== undefined && line.length >= leastLength && opens(line, whole);
    const start = this.#lines.findIndex(isOpening);
    if (start >= 0) this.claim({ start, length: 1 });
    return start >= 0;
  }

  claim({ start, length }: Run): void {
    this.#lines.fill(undefined, start, start + length);
  }
}
