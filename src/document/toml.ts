import { parse, TomlError } from 'smol-toml';
import { causeOf } from '../text/errors.js';
import { Lines } from '../text/lines.js';
import type { Fields, Parsed } from './data.js';

export function parseToml(text: string): Parsed<Fields> {
  try {
    return { value: parse(text) };
  } catch (error) {
    const offset = error instanceof TomlError ? new Lines(text).startOf(error.line) : 0;
    return { error: causeOf(error).replace('Invalid TOML document: ', ''), offset };
  }
}
