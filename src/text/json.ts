import { remembered } from './collections.js';
import { printableText } from './printable.js';
import { maskSecrets } from './secrets.js';

/** JSON with every secret masked. What could drive a terminal is written as an escape, which parses to the same. */
export function toJson(value: unknown): string {
  const seen = new Map<string, string>();
  const masked = (_key: string, item: unknown): unknown =>
    typeof item === 'string' ? remembered(seen, item, maskSecrets) : item;
  return printableText(JSON.stringify(value, masked, 2));
}
