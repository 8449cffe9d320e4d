// The front matter of a skill or a subagent, and the words for why an agent refuses it.
import { type Fields, isFields, isStringList } from '../../document/data.js';
import { documentOf } from '../../document/document.js';
import { frontMatterOf, keyOffsetOf } from '../../document/front-matter.js';
import { spanOf, visit } from '../../document/markdown.js';
import { parseYaml } from '../../document/yaml.js';
import { oncePer } from '../../text/collections.js';
import { isUtf16 } from '../../text/encoding.js';
import type { Replacement } from '../../text/lines.js';
import type { SourceFile } from '../../workspace/source.js';
import type { Refusal } from './offers.js';

export type FieldType = [expected: string, isValid: (value: unknown) => boolean];

export const TEXT: FieldType = ['a text', (value): boolean => typeof value === 'string'];
export const BOOLEAN: FieldType = ['true or false', (value): boolean => typeof value === 'boolean'];
export const NUMBER: FieldType = ['a number', (value): boolean => typeof value === 'number'];
export const COUNT: FieldType = [
  'a whole number above 0',
  (value): boolean => Number.isInteger(value) && Number(value) > 0,
];
export const MAPPING: FieldType = ['a mapping', isFields];
export const TEXT_LIST: FieldType = ['a list of texts', isStringList];
export const TEXT_OR_LIST: FieldType = ['a text or a list of texts', (value): boolean => isStringList([value].flat())];

export const NO_FRONT_MATTER = 'it has no front matter';

export function orNull([expected, isValid]: FieldType): FieldType {
  return [expected, (value): boolean => value === null || isValid(value)];
}

export function oneOf(...values: string[]): FieldType {
  return [`one of ${values.join(', ')}`, (value): boolean => values.includes(value as string)];
}

export type Header = { fields: Fields; cause?: undefined } | Refusal;

/** Between two "---" lines at the very top, in valid YAML. */
export const strictHeaderOf: (file: SourceFile) => Header = oncePer((file) => {
  const source = isUtf16(file.decoded) ? undefined : frontMatterOf(file.decoded.text)?.source;
  if (source === undefined) return missingHeader(file);
  const fields = parseYaml(source).value;
  return fields ? { fields } : invalidYaml(file, source);
});

/** For an agent with its own idea of where the block lies, or a second try at YAML that fails. */
export function headerFrom(file: SourceFile, source: string | undefined, repair?: (source: string) => string): Header {
  if (source === undefined) return missingHeader(file);
  const strict = strictHeaderOf(file);
  if (strict.cause === undefined) return strict;
  const fields = parseYaml(source).value ?? (repair && parseYaml(repair(source)).value);
  return fields ? { fields } : invalidYaml(file, frontMatterOf(file.decoded.text)?.source ?? source);
}

export function missingHeader(file: SourceFile): Refusal {
  const { text, hasBom } = file.decoded;
  if (isUtf16(file.decoded)) return { cause: 'it is saved as UTF-16', help: 'save it as UTF-8' };
  if (hasBom && frontMatterOf(text)) {
    return { cause: 'a byte order mark hides its front matter', help: 'save it as UTF-8 without one' };
  }
  const offset = text.slice(0, 4000).search(/^[ \t]*---[ \t]*\r?\n(?:\r?\n)*(?:name|description)[ \t]*:/m);
  if (offset < 0 || isExampleAt(file, offset))
    return { cause: NO_FRONT_MATTER, help: 'add name and description between two --- lines at the top' };
  const start = text.indexOf('---', offset);
  if (start === 0) return { cause: 'its front matter is never closed', help: 'end it with a line of ---' };
  const fix = text.slice(0, start).trim() === '' ? { start: 0, end: start, text: '' } : undefined;
  return { cause: 'its front matter does not start on line 1', help: 'move it to the very top', offset: start, fix };
}

/** A page that explains the format shows front matter in a code block. One that opens the file wraps the real thing. */
function isExampleAt(file: SourceFile, offset: number): boolean {
  let isExample = false;
  const { tree } = documentOf(file);
  visit(tree, (node) => {
    if (node.type === 'code' && node !== tree.children[0]) {
      const { start, end } = spanOf(node);
      isExample ||= start <= offset && offset < end;
    }
    return node.type !== 'paragraph';
  });
  return isExample;
}

export function invalidYaml(file: SourceFile, source: string): Refusal {
  const start = Math.max(0, file.decoded.text.indexOf(source));
  const parsed = parseYaml(source);
  const fix = quotedValues(source, start);
  const isRepeat = parsed.error?.includes('must be unique');
  return {
    cause: 'its front matter is not valid YAML',
    help: isRepeat ? 'give each key once' : 'put the value in quotes, or write it as an indented block after "|"',
    offset: start + (parsed.error === undefined ? 0 : parsed.offset),
    fix,
  };
}

/** Quotes the one-line texts that are no YAML by themselves, where that alone makes the block valid. */
function quotedValues(source: string, start: number): Replacement | undefined {
  const text = source.replace(/^((?:description|argument-hint|when_to_use):[ \t]+)(.*\S)/gm, (line, key, value) =>
    parseYaml(line).value || /^["']|\\/.test(value) ? line : key + JSON.stringify(value),
  );
  return text !== source && parseYaml(text).value ? { start, end: start + source.length, text } : undefined;
}

export function refusalAt(file: SourceFile, key: string, cause: string, help: string): Refusal {
  return { cause, help, offset: keyOffsetOf(file.decoded.text, key.replace(/[^\w-]/g, '.')) };
}

export function lacking(key: string): Refusal {
  return { cause: `its front matter has no ${key}`, help: `add a ${key}` };
}

/** For the first of the keys that is there with a value of another type. */
export function mistyped(file: SourceFile, fields: Fields, types: Record<string, FieldType>): Refusal | undefined {
  const [key, type] =
    Object.entries(types).find(([name, [, isValid]]) => name in fields && !isValid(fields[name])) ?? [];
  if (key === undefined || !type) return undefined;
  const refusal = refusalAt(file, key, `its ${key} is not ${type[0]}`, `make it ${type[0]}, or remove the key`);
  const [, lead = '', value] = /^(.*?:[ \t]+)(\[.*\]|\{.*\}|[\d.]+)[ \t]*$/m.exec(lineAt(file, refusal.offset)) ?? [];

  if (type[0] !== TEXT[0] || value === undefined || /["']/.test(value)) return refusal;
  const start = (refusal.offset ?? 0) + lead.length;
  return {
    ...refusal,
    help: 'put it in quotes',
    fix: { start, end: start + value.length, text: JSON.stringify(value) },
  };
}

function lineAt({ decoded: { text } }: SourceFile, offset = 0): string {
  return /.*/.exec(text.slice(offset))?.[0] ?? '';
}

export function textIn(value: unknown): string {
  return typeof value === 'string' || typeof value === 'number' ? String(value).trim() : '';
}
