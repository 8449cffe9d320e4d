// Fits the files that are due into one answer of the hook, and says what it leaves out.

import { printableLine } from '../../text/printable.js';
import { formatNumber, listed } from '../../text/words.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { Load } from '../model.js';
import { linesBefore } from './rules.js';

/** Kept free for the notes on what is left out. */
const NOTE_BYTES = 1500;
export const OPENING = 'The project has instructions for the files that you are working on. Follow them there.';

export interface Piece extends Load {
  /** What a session remembers it by. */
  key: string;
}

/** What a session has been sent since its last compaction. */
export interface Sent {
  has(key: string): boolean;
  /** False if a call that runs beside this one was first. */
  claim(key: string): boolean;
}

export interface Message {
  /** "" when there is nothing to say. */
  text: string;
  pieces: Piece[];
  /** They stay due. */
  postponed: Piece[];
}

/** `room` is below `maxBytes` where the tool's result is long. Only a file that no answer could hold is cut. */
export function fitMessage(
  workspace: Workspace,
  due: readonly Piece[],
  { room, maxBytes }: { room: number; maxBytes: number },
  sent: Sent,
): Message {
  const nameOf = ({ path }: Piece): string => printableLine(workspace.relative(path));
  const sectionOf = (piece: Piece): string => `# Instructions from ${nameOf(piece)}\n\n${piece.text}`;
  const [pieces, postponed]: [Piece[], Piece[]] = [[], []];
  let left = room - NOTE_BYTES;
  for (const piece of due) {
    const size = sizeOf(sectionOf(piece));
    const isCut = size > left && pieces.length === 0 && room === maxBytes;
    if (size > left && !isCut) postponed.push(piece);
    else if (sent.claim(piece.key)) {
      pieces.push(isCut ? cut(piece, left - (size - sizeOf(piece.text)), maxBytes) : piece);
      left -= size;
    }
  }
  const sections = pieces.flatMap((piece) => [
    sectionOf(piece),
    ...(piece.truncated
      ? [`[${nameOf(piece)} is too long to add whole. Read it from line ${piece.truncated.line} on.]`]
      : []),
  ]);
  if (postponed.length > 0) {
    sections.push(`[There is no room here for ${listed(postponed.map(nameOf), 8)}. Read that before you go on.]`);
  }
  return { text: sections.length > 0 ? [OPENING, ...sections].join('\n\n') : '', pieces, postponed };
}

/** With the line breaks before it, and as much as it takes where an agent escapes "<" and ">". */
function sizeOf(text: string): number {
  return Buffer.byteLength(text) + 2 + 3 * (text.match(/[<>]/g)?.length ?? 0);
}

function cut(piece: Piece, room: number, maxBytes: number): Piece {
  let left = room;
  const lines = piece.text.split('\n');
  const kept = lines.findIndex((line) => {
    left -= sizeOf(line) - 1;
    return left < 0;
  });
  const text = lines.slice(0, kept).join('\n');
  const line = linesBefore(piece.file, piece.text) + kept + 1;
  const message = `the hook adds at most ${formatNumber(maxBytes)} bytes to a call, and tells the model to read the rest`;
  return { ...piece, text, truncated: { keptBytes: Buffer.byteLength(text), line, message, help: 'split the file' } };
}
