import { splitLines } from '../text/lines.js';
import type { Fields } from './data.js';
import { parseYaml } from './yaml.js';

/** Reads front matter key by key, so that one bad line spoils no other, and an unquoted glob is just text. */
export function parseLooseYaml(source: string): Fields {
  const whole = parseYaml(source).value;
  if (whole) return whole;
  const fields: Fields = {};
  for (const block of source.split(/^(?=[\w-]+[ \t]*:)/m).slice(0, 100)) {
    const key = /^[\w-]+(?=[ \t]*:)/.exec(block)?.[0];
    if (key) fields[key] = parseYaml(block).value?.[key] ?? looseValue(block.slice(block.indexOf(':') + 1));
  }
  return fields;
}

export function unquote(value: string): string {
  return /^(["']).*\1$/s.test(value) ? value.slice(1, -1) : value;
}

/** The indented `- item` lines that these lines begin with. */
export function leadingListItems(lines: readonly string[]): string[] {
  const items: string[] = [];
  for (const line of lines) {
    const item = /^\s*-\s+(.*)$/.exec(line)?.[1];
    if (item !== undefined) items.push(looseScalar(item));
    else if (line.trim() !== '') break;
  }
  return items;
}

function looseValue(text: string): string | string[] {
  const [first = '', ...rest] = splitLines(text);
  return first.trim() === '' ? leadingListItems(rest) : looseScalar(first);
}

function looseScalar(text: string): string {
  return unquote(text.replace(/\s#.*/, '').trim());
}
