import type { Fields } from '../../document/data.js';
import { keyOffsetOf } from '../../document/front-matter.js';
import { leadingListItems, unquote } from '../../document/loose-yaml.js';
import { oncePer } from '../../text/collections.js';
import { splitLines } from '../../text/lines.js';
import { globMatcher, splitPatterns } from '../../workspace/glob.js';
import type { SourceFile } from '../../workspace/source.js';
import { faultAt } from '../common/faults.js';
import { wrongScopeKey } from '../common/scope-faults.js';
import type { Pattern } from '../common/scoped.js';
import type { Fault } from '../model.js';

export interface MdcRule {
  body: string;
  description: string | undefined;
  isAlwaysOn: boolean;
  patterns: Pattern[];
  uncertain: string | undefined;
  faults: Fault[];
}

const DISPUTED = 'reports disagree on whether Cursor understands quoted or listed globs';

/** Cursor reads this front matter by lines, not as YAML. A file without any does not load. */
export const mdcRuleOf: (file: SourceFile) => MdcRule | undefined = oncePer((file) => {
  const text = file.utf8.trimStart();
  const end = text.startsWith('---') ? text.indexOf('---', 3) : -1;
  if (end < 0) return undefined;
  const lines = splitLines(text.slice(3, end));
  const fields: Fields = {};
  for (const [i, line] of lines.entries()) {
    const colon = line.indexOf(':');
    if (colon >= 0)
      fields[line.slice(0, colon).trim()] =
        line
          .slice(colon + 1)
          .replace(/\s#.*/, '')
          .trim() || leadingListItems(lines.slice(i + 1));
  }
  const isAlwaysOn = fields.alwaysApply === 'true';
  const globs = isAlwaysOn ? [] : globsMeantBy(fields.globs);
  const isDisputed = globs.length > 0 && (Array.isArray(fields.globs) || /^["'[]/.test(String(fields.globs)));
  const faults = isAlwaysOn
    ? []
    : [...misspeltSwitch(file, fields), ...wrongScopeKey(file, fields, 'globs', 'no file sets it off')];
  if (isDisputed) {
    const help = `the documented form is bare: globs: ${globs.join(', ')}`;
    const offset = keyOffsetOf(file.decoded.text, 'globs');
    faults.push(faultAt('bad-front-matter', file, offset, { severity: 'hint', message: DISPUTED, help }));
  }
  return {
    body: text.slice(end + 3).trim(),
    description: typeof fields.description === 'string' ? unquote(fields.description) : undefined,
    isAlwaysOn,
    patterns: globs.map((glob) => ({ text: glob, matches: globMatcher(glob) })),
    uncertain: isDisputed ? DISPUTED : undefined,
    faults,
  };
});

function globsMeantBy(value: unknown): string[] {
  if (typeof value !== 'string') return Array.isArray(value) ? value.flatMap(splitPatterns) : [];
  const inner = /^\[(?:\s*["'*].*|[^\]]*)\]$/.test(value) ? value.slice(1, -1) : value;
  return splitPatterns(/^(["'])[^"']*\1$/.test(inner) ? unquote(inner) : inner)
    .map(unquote)
    .filter(Boolean);
}

function misspeltSwitch(file: SourceFile, { alwaysApply }: Fields): Fault[] {
  if (typeof alwaysApply !== 'string' || unquote(alwaysApply).toLowerCase() !== 'true') return [];
  const { text } = file.decoded;
  const start = text.indexOf(alwaysApply, keyOffsetOf(text, 'alwaysApply'));
  return [
    faultAt('bad-front-matter', file, start, {
      message: `Cursor does not take ${alwaysApply} for true, so this rule is not always on`,
      help: 'write alwaysApply: true',
      fix: { start, end: start + alwaysApply.length, text: 'true' },
    }),
  ];
}
