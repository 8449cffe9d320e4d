import { getLocation } from 'jsonc-parser';
import { stringify as stringifyToml } from 'smol-toml';
import { type Fields, isFields } from '../../../document/data.js';
import { JSONC, parseJson } from '../../../document/json.js';
import { parseToml } from '../../../document/toml.js';
import { decodeText, encodeText } from '../../../text/encoding.js';

export interface Cleaning {
  /** Paths with dots, where "*" is any key. */
  keys: readonly string[];
  /** Offsets of values that make the agent reject the file. */
  faultOffsets: readonly number[];
  /** A key or a text as the copy needs it; nothing to leave it out. */
  moved(text: string): string | undefined;
}

const BROKEN = '{ broken, like the original\n';

/**
 * A settings file written anew, with nothing but what decides loading: no hook, plugin, server or secret. It has the
 * original's flaws, so that an agent which rejects the one rejects the other.
 */
export function cleanSettings(path: string, bytes: Buffer, cleaning: Cleaning): Buffer {
  const { text, ...format } = decodeText(bytes);
  const clean = path.endsWith('.toml') ? cleanToml : cleanJson;
  return encodeText(text.trim() === '' ? text : clean(text, cleaning), { ...format, isValid: true });
}

/** Every text among a cleaned file's values, any of which may name a file. */
export function textsInSettings(path: string, bytes: Buffer): string[] {
  const { text } = decodeText(bytes);
  return textsIn(path.endsWith('.toml') ? parseToml(text).value : parseJson(text, JSONC).value);
}

function cleanToml(text: string, cleaning: Cleaning): string {
  const { value } = parseToml(text);
  return value ? stringifyToml(kept(value, cleaning)) : BROKEN;
}

function cleanJson(text: string, cleaning: Cleaning): string {
  const { value } = parseJson(text, JSONC);
  if (!value) return BROKEN;
  // A number, false, null or an empty list starts nothing, and is of the wrong type wherever the original was.
  const inert = Object.entries(value).filter(([, item]) => !item || typeof item === 'number' || Array.isArray(item));
  const faultPaths = cleaning.faultOffsets.map((offset) => getLocation(text, offset).path);
  const wrong = faultPaths.filter((path) => path.length > 0).map((path) => hollowAlong(value, path));
  const fields = {
    ...Object.fromEntries(inert.map(([key, item]) => [key, Array.isArray(item) ? [] : item])),
    ...Object.assign({}, ...wrong),
    ...kept(value, cleaning),
  };
  const comment = parseJson(text, { trailingCommas: true }).error ? '// The original has a comment.\n' : '';
  if (!parseJson(text, { comments: true }).error) return `${comment}${JSON.stringify(fields, null, 2)}\n`;
  return `${comment}${JSON.stringify({ $schema: '', ...fields }, null, 2).replace(/\n\}$/, ',\n}')}\n`;
}

function kept(fields: Fields, { keys, moved }: Cleaning): Fields {
  const pick = (value: unknown, paths: string[][]): unknown => {
    const isWhole = paths.some((path) => path.length === 0);
    if (typeof value === 'string') return isWhole ? moved(value) : '';
    if (Array.isArray(value)) return isWhole ? value.flatMap((item) => pick(item, paths) ?? []) : [];
    if (!isFields(value)) return value;
    const entries = Object.entries(value).flatMap(([key, item]) => {
      const rest = isWhole
        ? [[]]
        : paths.filter(([first]) => first === key || first === '*').map((path) => path.slice(1));
      const picked = rest.length > 0 ? pick(item, rest) : undefined;
      return picked === undefined ? [] : [[moved(key) ?? key, picked]];
    });
    return Object.fromEntries(entries);
  };
  const paths = keys.map((key) => key.split('.'));
  return pick(fields, paths) as Fields;
}

/** The same shape, with every text emptied. */
function hollow(value: unknown): unknown {
  if (typeof value === 'string') return '';
  if (Array.isArray(value)) return value.map(hollow);
  return isFields(value) ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, hollow(item)])) : value;
}

function hollowAlong(value: unknown, [step, ...rest]: readonly (string | number)[]): unknown {
  if (Array.isArray(value) && typeof step === 'number') return [hollowAlong(value[step], rest)];
  return isFields(value) && step ? { [step]: hollowAlong(value[step], rest) } : hollow(value);
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}
