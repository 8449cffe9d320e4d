import { isUtf8 } from 'node:buffer';
import { AgentbriefError } from './errors.js';

export type Encoding = 'utf8' | 'utf16le' | 'utf16be' | 'latin1' | 'damaged';

/** How a text was saved, which is all that is needed to save it the same way again. */
export interface TextFormat {
  encoding: Encoding;
  hasBom: boolean;
}

export interface DecodedText extends TextFormat {
  /** Without the byte order mark, with the line ends as saved. */
  text: string;
}

export const PLAIN_UTF8: TextFormat = { encoding: 'utf8', hasBom: false };
const BOM = '\ufeff';

export function stripBom(text: string): string {
  return text.startsWith(BOM) ? text.slice(1) : text;
}

/** Reads bytes as their author meant them. Agents are less kind: they take everything for UTF-8. */
export function decodeText(bytes: Buffer): DecodedText {
  const encoding = detectEncoding(bytes);
  const text = decodeAs(bytes, encoding);
  return { text: stripBom(text), encoding, hasBom: text.startsWith(BOM) };
}

export function encodeText(text: string, { encoding, hasBom }: TextFormat): Buffer {
  const whole = hasBom ? BOM + text : text;
  if (encoding === 'damaged') throw new AgentbriefError('it mixes encodings; save it as UTF-8 first');
  if (encoding === 'utf16be') return Buffer.from(whole, 'utf16le').swap16();
  if (encoding === 'latin1' && /[\u0100-\uffff]/.test(whole)) {
    throw new AgentbriefError('its encoding cannot hold the new text; save it as UTF-8 first');
  }
  return Buffer.from(whole, encoding);
}

export function isUtf16({ encoding }: TextFormat): boolean {
  return encoding === 'utf16le' || encoding === 'utf16be';
}

function decodeAs(bytes: Buffer, encoding: Encoding): string {
  if (encoding === 'utf16be') return Buffer.from(bytes).swap16().toString('utf16le');
  return bytes.toString(encoding === 'damaged' ? 'utf8' : encoding);
}

function detectEncoding(bytes: Buffer): Encoding {
  const wide = bytes.length % 2 === 0 ? detectUtf16(bytes) : undefined;
  if (wide) return wide;
  if (isUtf8(bytes)) return 'utf8';
  // Mostly valid UTF-8 with a stray byte reads better as UTF-8, but cannot be written back unchanged.
  const sample = bytes.toString('utf8', 0, 65_536);
  const count = (pattern: RegExp): number => sample.match(pattern)?.length ?? 0;
  return count(/[\u0080-\ufffc]/g) >= count(/\ufffd/g) ? 'damaged' : 'latin1';
}

function detectUtf16(bytes: Buffer): Encoding | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf16be';
  const sample = bytes.subarray(0, 512);
  if (!sample.includes(0)) return undefined;
  const zerosAt = (parity: number): number => sample.filter((byte, i) => byte === 0 && i % 2 === parity).length;
  const [even, odd] = [zerosAt(0), zerosAt(1)];
  if (Math.max(even, odd) < sample.length / 4 || Math.min(even, odd) > sample.length / 32) return undefined;
  return odd > even ? 'utf16le' : 'utf16be';
}
