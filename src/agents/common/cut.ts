import type { Cut, Load } from '../model.js';

/** The load with only the first bytes of its text. A split character becomes U+FFFD, as it does for the agents. */
export function cutLoad(load: Load, keptBytes: number, words: Pick<Cut, 'message' | 'help' | 'fittingBytes'>): Load {
  const bytes = load.text === load.file.utf8 ? load.file.bytes : Buffer.from(load.text);
  const text = bytes.toString('utf8', 0, keptBytes);
  // The load may be a later piece of its file, or the file without its front matter.
  const start = Math.max(0, load.file.utf8.indexOf(load.text.slice(0, 200)));
  const isAtLineEnd = !text.endsWith('\n') && (bytes[keptBytes] === 0x0a || bytes[keptBytes] === 0x0d);
  const lineEnds = (load.file.utf8.slice(0, start) + text).match(/\r\n|\r(?!$)|\n/g)?.length ?? 0;
  return { ...load, text, truncated: { keptBytes, line: lineEnds + (isAtLineEnd ? 2 : 1), ...words } };
}
