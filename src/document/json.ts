import { findNodeAtLocation, type ParseError, parse, parseTree, printParseErrorCode } from 'jsonc-parser';
import { causeOf } from '../text/errors.js';
import { type Fields, isFields, type Parsed } from './data.js';

export interface JsonDialect {
  comments?: boolean;
  trailingCommas?: boolean;
}

export const JSONC: JsonDialect = { comments: true, trailingCommas: true };

/** Parses a JSON object. */
export function parseJson(text: string, dialect: JsonDialect = {}): Parsed<Fields> {
  const parsed = parseStrictly(text) ?? parseWithErrors(text, dialect);
  if (parsed.error !== undefined) return parsed;
  return isFields(parsed.value) ? { value: parsed.value } : { error: 'it must hold an object', offset: 0 };
}

/** Where the value at a path of keys starts; the nearest one that exists if it is missing. */
export function jsonOffsetOf(text: string, keys: readonly (string | number)[]): number {
  const tree = parseTree(text, [], { allowTrailingComma: true });
  for (let length = keys.length; tree && length > 0; length--) {
    const node = findNodeAtLocation(tree, keys.slice(0, length));
    if (node) return node.offset;
  }
  return 0;
}

// The built-in parser is many times faster, but says little about what is wrong.
function parseStrictly(text: string): Parsed<unknown> | undefined {
  try {
    return { value: JSON.parse(text) };
  } catch {
    return undefined;
  }
}

function parseWithErrors(text: string, { comments = false, trailingCommas = false }: JsonDialect): Parsed<unknown> {
  const errors: ParseError[] = [];
  try {
    const value: unknown = parse(text, errors, { disallowComments: !comments, allowTrailingComma: trailingCommas });
    const [first] = errors;
    return first ? describeError(text, first) : { value };
  } catch (error) {
    return { error: causeOf(error), offset: 0 };
  }
}

function describeError(text: string, { error, offset }: ParseError): { error: string; offset: number } {
  const before = text.slice(0, offset).trimEnd();
  if (before.endsWith(',') && /[\]}]/.test(text[offset] ?? '')) {
    return { error: 'a trailing comma is not allowed', offset: before.length - 1 };
  }
  const code = printParseErrorCode(error);
  if (code === 'InvalidCommentToken') return { error: 'comments are not allowed', offset };
  return { error: code.replace(/\B[A-Z]/g, ' $&').toLowerCase(), offset };
}
