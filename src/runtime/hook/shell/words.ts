// Expands a word as the shell would, without running anything.
import type { ParameterExpansionPart, ParsedScript, Word, WordPart } from 'unbash';
import { expandBraces, globMatcher } from '../../../workspace/glob.js';
import { childOf } from '../../../workspace/paths.js';
import type { Workspace } from '../../../workspace/workspace.js';
import { pathFrom, realPathOf } from '../disk.js';
import { UNKNOWN } from '../effects.js';

export interface Scope {
  disk: Workspace;
  cwd: string;
  variable(name: string): string | undefined;
  /** What a nested script prints. */
  substitute(script: ParsedScript | undefined): string;
}

export const FIELD_BREAK = '\0';
// While a word is expanded, each quoted character with a meaning to globs hides in the private use area.
const HIDDEN_OFFSET = 0xf700;
const WILDCARD = /[*?[]/;

function hide(text: string): string {
  return text.replace(/[*?[\]{},()\\]/g, (character) => String.fromCharCode(HIDDEN_OFFSET + character.charCodeAt(0)));
}

function reveal(text: string, prefix = ''): string {
  return text.replace(
    /[\uf700-\uf77f]/g,
    (hidden) => prefix + String.fromCharCode(hidden.charCodeAt(0) - HIDDEN_OFFSET),
  );
}

/** The arguments that a word becomes. */
export function fieldsOf(word: Word, scope: Scope): string[] {
  const fields = patternOf(word, scope, false).split(FIELD_BREAK);
  const isQuoted = /["']/.test(word.text) && fields.length === 1;
  return fields
    .filter((field) => field !== '' || isQuoted)
    .flatMap((field) => (field.includes('{') ? expandBraces(field) : [field]))
    .flatMap((field) => matchesOf(field, scope));
}

/** A word where the shell neither splits nor matches files, as in an assignment. */
export function textOf(word: Word, scope: Scope): string {
  return reveal(patternOf(word, scope, true)).replaceAll(FIELD_BREAK, ' ');
}

export function textOfParts(parts: readonly WordPart[], scope: Scope): string {
  return reveal(joinParts(parts, scope, true));
}

function patternOf(word: Word, scope: Scope, isQuoted: boolean): string {
  const pattern = word.parts ? joinParts(word.parts, scope, isQuoted) : hide(word.value);
  return /^~(?:\/|$)/.test(word.text) ? hide(scope.variable('HOME') ?? UNKNOWN) + pattern.slice(1) : pattern;
}

function joinParts(parts: readonly WordPart[], scope: Scope, isQuoted: boolean): string {
  return parts.map((part) => patternOfPart(part, scope, isQuoted)).join('');
}

function patternOfPart(part: WordPart, scope: Scope, isQuoted: boolean): string {
  const expanded = (value = UNKNOWN): string => (isQuoted ? hide(value) : value.replace(/\s+/g, FIELD_BREAK));
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return hide(part.value);
    case 'DoubleQuoted':
    case 'LocaleString':
      return joinParts(part.parts, scope, true);
    case 'Glob':
      return part.text;
    case 'BraceExpansion':
      return part.text.replace(/["']/g, '');
    case 'SimpleExpansion':
      return expanded(scope.variable(part.text.slice(1)));
    case 'ParameterExpansion':
      return expanded(valueOfParameter(part, scope));
    case 'CommandExpansion':
      return expanded(scope.substitute(part.script).trimEnd());
    case 'ProcessSubstitution':
      scope.substitute(part.script);
      return UNKNOWN;
    default:
      return UNKNOWN;
  }
}

function valueOfParameter({ parameter, prefix, operation }: ParameterExpansionPart, scope: Scope): string | undefined {
  const value = prefix ? undefined : scope.variable(parameter);
  if (!operation) return value;
  if (operation.type !== 'Default' || operation.operator.endsWith('+')) return undefined;
  return operation.operator.endsWith('?') ? value : value || textOf(operation.operand, scope);
}

function matchesOf(pattern: string, { disk, cwd }: Scope): string[] {
  if (!WILDCARD.test(pattern)) return [reveal(pattern)];
  const realOf = (path: string): string => realPathOf(disk, pathFrom(cwd, path));
  let paths = [pattern.startsWith('/') ? '/' : ''];
  for (const step of pattern.split('/')) {
    const matches = WILDCARD.test(step) && globMatcher(reveal(step, '\\'), { dot: false });
    const namesIn = (folder: string): string[] =>
      matches ? disk.list(realOf(folder)).filter(matches) : [reveal(step)];
    paths = paths.flatMap((folder) => namesIn(folder).map((name) => childOf(folder, name)));
  }
  const exists = (path: string): boolean =>
    pattern.endsWith('/') ? disk.isFolder(realOf(path)) : disk.exists(realOf(path));
  const found = paths.filter(exists).sort();
  return found.length > 0 ? found : [reveal(pattern)];
}
