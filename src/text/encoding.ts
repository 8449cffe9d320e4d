import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { AgentbriefError } from './errors.js';

/** How a text was saved, which is all that is needed to save it the same way again. */
export interface TextFormat {
  encoding: 'utf-8' | 'utf-16le' | 'utf-16be';
  hasBom: boolean;
  /** False when some bytes mean nothing in that encoding. The text has U+FFFD in their place. */
  isValid: boolean;
}

export interface DecodedText extends TextFormat {
  /** Without the byte order mark, with the line ends as saved. */
  text: string;
}

export const PLAIN_UTF8: TextFormat = { encoding: 'utf-8', hasBom: false, isValid: true };
const WORD = /[^ \t\r\n]+/g;
const BOM = '\ufeff';

export function stripBom(text: string): string {
  return text.startsWith(BOM) ? text.slice(1) : text;
}

/** UTF-8, unless a byte order mark says otherwise. Agents take everything for UTF-8. */
export function decodeText(bytes: Buffer): DecodedText {
  const text = legacyHookDecode(bytes);
  const marked = getBOMEncoding(bytes);
  const format: TextFormat = { encoding: marked ?? 'utf-8', hasBom: marked !== null, isValid: true };
  return { text, ...format, isValid: !text.includes('\ufffd') || encodeText(text, format).equals(bytes) };
}

/** Refuses a format that is not valid, since saving would lose the bytes that could not be read. */
export function encodeText(text: string, { encoding, hasBom, isValid }: TextFormat): Buffer {
  if (!isValid) throw new AgentbriefError(`it is not valid ${encoding.toUpperCase()}; save it as UTF-8 first`);
  const bytes = Buffer.from(hasBom ? BOM + text : text, encoding === 'utf-8' ? 'utf8' : 'utf16le');
  return encoding === 'utf-16be' ? bytes.swap16() : bytes;
}

/**
 * The new bytes of a file, in its own encoding. One that is not valid UTF-8 can still take an edit in ASCII: each of
 * its other words gets its bytes back.
 */
export function encodeEdit(text: string, old: Buffer): Buffer {
  const format = decodeText(old);
  if (format.text.includes('\0')) throw new AgentbriefError('it is binary, or UTF-16 without a byte order mark');
  if (format.isValid || format.hasBom) return encodeText(text, format);
  const isWide = (word: string): boolean => /[\u0080-\uffff]/.test(word);
  const wideWordsOf = (whole: string): string[] => whole.match(WORD)?.filter(isWide) ?? [];
  if (wideWordsOf(text).join(' ') !== wideWordsOf(format.text).join(' ')) return encodeText(text, format);
  const saved = wideWordsOf(old.toString('latin1')).values();
  return Buffer.from(
    text.replace(WORD, (word) => (isWide(word) ? (saved.next().value ?? '') : word)),
    'latin1',
  );
}

export function isUtf16({ encoding }: TextFormat): boolean {
  return encoding !== 'utf-8';
}
