/** Both start at 1. Columns count UTF-16 code units, as editors and SARIF do. */
export interface Position {
  line: number;
  column: number;
}

/** Offsets into a text; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

export interface Replacement extends Span {
  text: string;
}

const LINE_END = /\r\n|\r|\n/g;

export function splitLines(text: string): string[] {
  return text.split(LINE_END);
}

/** The line end that a text uses first, or LF. */
export function lineEndOf(text: string): string {
  return /\r\n|\r|\n/.exec(text)?.[0] ?? '\n';
}

export function withLineEnd(text: string, lineEnd: string): string {
  return text.replace(LINE_END, lineEnd);
}

/** Applies replacements that do not overlap, given in any order. */
export function replaceSpans(text: string, replacements: readonly Replacement[]): string {
  let result = '';
  let done = 0;
  for (const replacement of replacements.toSorted((a, b) => a.start - b.start)) {
    if (replacement.start < done) throw new RangeError('replacements overlap');
    result += text.slice(done, replacement.start) + replacement.text;
    done = replacement.end;
  }
  return result + text.slice(done);
}

/** Converts between offsets and lines, for LF, CRLF and CR alike. */
export class Lines {
  readonly #text: string;
  readonly #starts: number[] = [0];

  constructor(text: string) {
    this.#text = text;
    for (const match of text.matchAll(LINE_END)) this.#starts.push(match.index + match[0].length);
  }

  /** A final line end opens no further line. */
  get count(): number {
    return this.#starts.length - (this.#starts.at(-1) === this.#text.length ? 1 : 0);
  }

  positionAt(offset: number): Position {
    let [low, high] = [0, this.#starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.startOf(middle + 1) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - this.startOf(low + 1) + 1 };
  }

  startOf(line: number): number {
    return this.#starts[line - 1] ?? this.#text.length;
  }

  /** Without the line end. */
  textOf(line: number): string {
    return this.#text.slice(this.startOf(line), this.startOf(line + 1)).replace(/\r?\n$|\r$/, '');
  }
}
