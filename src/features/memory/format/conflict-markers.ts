const OPENING = /^<{7}(?: .*)?$/m;
const CLOSING = /^>{7}(?: .*)?$/m;
const MARKER = /^([<|=>])\1{6}(?: .*)?$/;

/** Where the first unresolved merge conflict starts. */
export function conflictOffsetOf(text: string): number | undefined {
  const offset = text.search(OPENING);
  return offset >= 0 && CLOSING.test(text.slice(offset)) ? offset : undefined;
}

export function isConflictMarker(line: string): boolean {
  return MARKER.test(line);
}

/** The two texts that a file with conflict markers stands for. */
export function sidesOf(text: string): { ours: string; theirs: string } {
  const sides = { ours: '', theirs: '' };
  let part = '>';
  for (const line of text.split(/(?<=\n)/)) {
    const marker = MARKER.exec(line.trimEnd())?.[1];
    // Outside a conflict, a line of "=" underlines a heading.
    if (marker && (part !== '>' || marker === '<')) part = marker;
    else {
      if (part === '>' || part === '<') sides.ours += line;
      if (part === '>' || part === '=') sides.theirs += line;
    }
  }
  return sides;
}
