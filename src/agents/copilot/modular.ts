import { type Fields, stringsIn } from '../../document/data.js';
import { parseLooseYaml, unquote } from '../../document/loose-yaml.js';
import { parseYaml } from '../../document/yaml.js';
import { oncePer } from '../../text/collections.js';
import { stripBom } from '../../text/encoding.js';
import { globMatcher, type Matcher, splitPatterns } from '../../workspace/glob.js';
import { childOf, nameOf } from '../../workspace/paths.js';
import type { SourceFile } from '../../workspace/source.js';
import { walk } from '../../workspace/walk.js';
import type { Workspace } from '../../workspace/workspace.js';
import { oncePerPath } from '../common/cache.js';
import { faultAt } from '../common/faults.js';
import { isMatchAll, quoteBareGlobs, unseenFrontMatter, wrongScopeKey } from '../common/scope-faults.js';
import type { Pattern } from '../common/scoped.js';
import type { Fault } from '../model.js';

export interface Modular {
  /** Empty for a file that always loads. */
  patterns: Pattern[];
  description: string;
  isExcluded: boolean;
  faults: Fault[];
}

// Any line that starts with three dashes closes the block.
const FRONT_MATTER = /^---[ \t]*\r?\n((?:[\s\S]*?\n)??)---/;

const visibleFilesIn = oncePerPath((workspace, folder) =>
  walk(workspace, folder, { sorted: true, skip: (name) => name.startsWith('.') }),
);

export function instructionFilesIn(workspace: Workspace, folder: string): string[] {
  return visibleFilesIn(workspace, folder).filter((path) => /\.instructions\.md$/i.test(path));
}

function claudeRulesIn(workspace: Workspace, folder: string): string[] {
  return visibleFilesIn(workspace, folder).filter((path) => /\.md$/i.test(path));
}

export const modularFilesOf: (workspace: Workspace, folder: string) => string[] = oncePerPath((workspace, folder) => [
  ...instructionFilesIn(workspace, childOf(folder, '.github/instructions')),
  ...claudeRulesIn(workspace, childOf(folder, '.claude/rules')),
]);

export const modularOf: (file: SourceFile) => Modular = oncePer((file) => {
  const source = FRONT_MATTER.exec(stripBom(file.utf8))?.[1];
  const fields = source === undefined ? {} : (strictFieldsOf(source) ?? scopeLinesIn(source));
  const scope = 'applyTo' in fields ? fields.applyTo : fields.paths;
  const written = typeof scope === 'string' ? splitScope(scope) : stringsIn(scope).filter(Boolean);
  const isAlwaysOn = written.every(isMatchAll);
  return {
    patterns: isAlwaysOn ? [] : written.map((text) => ({ text, matches: matcherOf(text) })),
    description: stringsIn(fields.description).join(' '),
    isExcluded: stringsIn(fields.excludeAgent).some((name) => name === 'coding-agent' || name === 'cloud-agent'),
    faults: source === undefined ? unseenFrontMatter(file) : scope === undefined ? faultsOfNoScope(file, source) : [],
  };
});

// Copilot's parser takes a bare "!" in a [list] for an error, where ours sees a tag.
function strictFieldsOf(source: string): Fields | undefined {
  return /^(?:applyTo|paths): *\[(?:[^"'\n]*,)? *!/m.test(source) ? undefined : parseYaml(source).value;
}

/** At the commas outside braces and brackets. */
function splitScope(scope: string): string[] {
  const guarded = scope.replace(/\[[^[\]]*\]/g, (group) => group.replaceAll(',', '\0'));
  return splitPatterns(guarded).map((pattern) => pattern.replaceAll('\0', ','));
}

/** All that Copilot takes from front matter that is not valid YAML: a scope that stands on its key's own line. */
function scopeLinesIn(source: string): Fields {
  const scopes = ['applyTo', 'paths'].flatMap((key) => {
    const line = new RegExp(`^${key}:(.*)`, 'm').exec(source)?.[1] ?? '';
    const value = unquote(line.replace(/\s#.*/, '').trim());
    return value ? [[key, value]] : [];
  });
  return Object.fromEntries(scopes);
}

function faultsOfNoScope(file: SourceFile, source: string): Fault[] {
  const parsed = parseYaml(source);
  if (parsed.error === undefined || !/^(?:applyTo|paths):\s+- /m.test(source)) {
    const rightKey = file.real.includes('/.claude/rules/') ? 'paths' : 'applyTo';
    return wrongScopeKey(file, parseLooseYaml(source), rightKey, 'it always loads');
  }
  const offset = file.decoded.text.indexOf(source);
  return [
    faultAt('bad-front-matter', file, offset + parsed.offset, {
      severity: 'error',
      message: 'this front matter is not valid YAML, so Copilot ignores its list of patterns and always loads the file',
      help: 'put each pattern, and any text that holds ": ", in quotes, and indent with spaces',
      fix: quoteBareGlobs(source, offset),
    }),
  ];
}

// A pattern, with its negation, is tried on the whole path and on the file's name. So "!src/**" matches nearly all.
function matcherOf(pattern: string): Matcher {
  const [, marks = '', plain = ''] = /^(!*)(?:\.\/)?(.*)$/s.exec(pattern) ?? [];
  const options = { noext: true, optimizationLevel: 0, preserveMultipleSlashes: true };
  const matchesPlain = globMatcher(plain.replace(/\{([^{},]*)\}/g, '$1'), options);
  const matches = (text: string): boolean => matchesPlain(text) !== (marks.length % 2 === 1);
  return (path) => matches(path) || matches(nameOf(path));
}
