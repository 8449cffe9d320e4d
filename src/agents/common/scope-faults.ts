// Front matter that was meant to scope a rule and does not. The words name no agent, since several read the same file.
import { type Fields, stringsIn } from '../../document/data.js';
import { frontMatterOf, keyOffsetOf } from '../../document/front-matter.js';
import { parseYaml } from '../../document/yaml.js';
import type { Replacement } from '../../text/lines.js';
import type { SourceFile } from '../../workspace/source.js';
import type { Fault } from '../model.js';
import { faultAt } from './faults.js';

const SCOPE_KEY = /^(?:paths?|globs?|appl(?:y|ies)[-_]?to|fileMatchPattern)$/i;
const SCOPING_LINE = /^(?:paths|applyTo|inclusion)[ \t]*:/m;

export function isMatchAll(pattern: string): boolean {
  return pattern === '**' || pattern === '**/*' || pattern === '*';
}

/** For a rule without `rightKey` that holds its patterns under another agent's key, or a misspelt one. */
export function wrongScopeKey(file: SourceFile, fields: Fields, rightKey: string, effect: string): Fault[] {
  const isScope = (value: unknown): boolean => stringsIn(value).some((item) => item !== '' && !isMatchAll(item));
  const key = Object.keys(fields).find((name) => SCOPE_KEY.test(name) && isScope(fields[name]));
  if (!key || rightKey in fields || fields.alwaysApply === true) return [];
  const start = keyOffsetOf(file.decoded.text, key);
  // Another agent's key may be there for that agent; only a misspelling has one meaning.
  const isMisspelt = start > 0 && rightKey.toLowerCase().startsWith(key.toLowerCase().replace(/[-_]/, ''));
  return [
    faultAt('bad-front-matter', file, start, {
      message: `"${key}" does not scope this rule, so ${effect}`,
      help: `put the patterns under "${rightKey}"`,
      fix: isMisspelt ? { start, end: start + key.length, text: rightKey } : undefined,
    }),
  ];
}

/** For a file in which the agent finds no front matter, although there is some: further down, or never closed. */
export function unseenFrontMatter(file: SourceFile): Fault[] {
  const { text } = file.decoded;
  const head = text.slice(0, 4000);
  const start = head.search(/^---[ \t]*\r?\n[\w-]+[ \t]*:/m);
  const before = head.slice(0, Math.max(start, 0));
  if (start < 0 || !/^\s*(?:(?:<!--[^>]*-->|# .*\n)\s*)?$/.test(before)) return [];
  const block = frontMatterOf(head.slice(start));
  if (!SCOPING_LINE.test(block?.source ?? head.slice(start).split(/\n\s*\n/, 1)[0] ?? '')) return [];
  return [
    faultAt('bad-front-matter', file, start, {
      severity: 'error',
      message: `this front matter ${block ? 'does not start on line 1' : 'is never closed'}, so the rule always loads`,
      help: block ? 'move it to the very top of the file' : 'end it with a line of ---',
      fix: block && before.trim() === '' ? { start: 0, end: start, text: '' } : undefined,
    }),
  ];
}

/** Quotes the values that start with "*", where that alone makes the YAML at `offset` valid. */
export function quoteBareGlobs(source: string, offset: number): Replacement | undefined {
  const quoted = source.replace(/^([ \t]*(?:-|[\w-]+:)[ \t]+)(\*[^\s"\\#]*)(?=[ \t]*\r?$)/gm, '$1"$2"');
  return parseYaml(quoted).value ? { start: offset, end: offset + source.length, text: quoted } : undefined;
}
