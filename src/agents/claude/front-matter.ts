import ignore from 'ignore';
import { type Fields, type Parsed, stringsIn } from '../../document/data.js';
import { parseYaml } from '../../document/yaml.js';
import { oncePer } from '../../text/collections.js';
import { splitLines } from '../../text/lines.js';
import { expandBraces, isTractable, type Matcher, roughMatcher, splitPatterns } from '../../workspace/glob.js';
import type { SourceFile } from '../../workspace/source.js';
import { faultAt } from '../common/faults.js';
import { quoteBareGlobs, unseenFrontMatter, wrongScopeKey } from '../common/scope-faults.js';
import type { Pattern } from '../common/scoped.js';
import type { Fault } from '../model.js';
import { headerOf } from './header.js';

export interface Scope {
  /** With the negations. */
  written: string[];
  patterns: Pattern[];
  /** All patterns together, as the lines of one .gitignore file. */
  matches: Matcher;
}

export const fieldsOf: (file: SourceFile) => Parsed<Fields> = oncePer((file) => {
  const source = headerOf(file).frontMatter?.source;
  if (source === undefined) return { value: {} };
  const parsed = parseYaml(source);
  const value = parsed.value ?? parseYaml(withLastOfEachKey(repaired(source))).value;
  return value ? { value } : parsed;
});

/** What a rule's `paths` match; undefined for a rule that always loads. */
export const scopeOf: (file: SourceFile) => Scope | undefined = oncePer((file) => {
  const written = stringsIn([fieldsOf(file).value?.paths].flat(3)).flatMap(splitPatterns);
  const linesOf = (pattern: string): string[] => expandBraces(pattern).map((line) => line.replace(/\/\*\*$/, ''));
  if (
    written.every((pattern) => isTractable(pattern) && linesOf(pattern).every((line) => line === '' || line === '**'))
  )
    return undefined;
  return {
    written,
    patterns: written
      .filter((text) => !text.startsWith('!'))
      .map((text) => ({ text, matches: matcherOf(linesOf(text)) })),
    matches: matcherOf(written.flatMap(linesOf)),
  };
});

export const ruleFaultsOf: (file: SourceFile) => Fault[] = oncePer((file) => {
  const { frontMatter } = headerOf(file);
  if (!frontMatter) return unseenFrontMatter(file);
  const parsed = fieldsOf(file);
  if (parsed.error === undefined) return wrongScopeKey(file, parsed.value, 'paths', 'it always loads');
  if (!/^paths[ \t]*:/m.test(frontMatter.source)) return [];
  return [
    faultAt('bad-front-matter', file, frontMatter.offset + parsed.offset, {
      severity: 'error',
      message: 'this front matter is not valid YAML, so Claude Code ignores its paths and always loads the rule',
      help: 'write paths as a list with one quoted pattern on each line',
      fix: quoteBareGlobs(frontMatter.source, frontMatter.offset),
    }),
  ];
});

/** Claude Code removes whatever follows a leading "---", front matter or not. */
export const lostTextFaultsOf: (file: SourceFile) => Fault[] = oncePer((file) => {
  const { frontMatter } = headerOf(file);
  if (!frontMatter || frontMatter.source.trim() === '') return [];
  const { source, offset } = frontMatter;
  if (!/(?:^|\n)[ \t]*$/.test(source)) {
    const message = 'Claude Code ends the front matter at this "---", in mid-line';
    return [
      faultAt('bad-front-matter', file, offset + source.length, { message, help: 'use fewer than three dashes' }),
    ];
  }
  if (/^[\w-]+[ \t]*:/m.test(source) || splitLines(source).every((line) => /^(?:#.*)?$/.test(line.trim()))) return [];
  return [
    faultAt('bad-front-matter', file, 0, {
      severity: 'error',
      message: `Claude Code takes lines 1 to ${splitLines(source).length + 1} for front matter and drops them`,
      help: 'remove the --- on line 1',
    }),
  ];
});

function matcherOf(lines: string[]): Matcher {
  // `ignore` backtracks badly on many stars in one name.
  const tractable = lines.filter((line) => !/(?:\*+[^*/]+){6}/.test(line));
  // For Claude Code a star between brackets, as in an unquoted [*.ts], matches nothing.
  const rules = ignore({ allowRelativePaths: true }).add(
    tractable.filter((line) => !/\[[^[\]*]*\*[^[\]]*\]/.test(line)),
  );
  const rough = tractable.map(roughMatcher);
  return (path) => rough.some((mayMatch) => mayMatch(path)) && rules.ignores(path);
}

/** A key that stands twice is no error to Claude Code. */
function withLastOfEachKey(source: string): string {
  const blocks = source.split(/^(?=[\w-]+:)/m);
  return [...new Map(blocks.map((block) => [block.split(':', 1)[0], block])).values()].join('\n');
}

/** Claude Code's second try: awkward top-level values in quotes, and spaces for leading tabs. */
function repaired(source: string): string {
  return splitLines(source)
    .map((line) => {
      const [, key, value = ''] = /^([a-zA-Z_-]+):\s+(.+)$/.exec(line.trimEnd()) ?? [];
      const isSound = /^(["']).*\1$/.test(value) || (value.startsWith('[') && parseYaml(line).value);
      // With CRLF it gives up on a value that opens with "!", or with a bracket that does not close it.
      const isGivenUp = source.includes('\r\n') && /^!|^\[(?!.*\]$)/.test(value);
      if (key && !isSound && !isGivenUp && /[{}[\]*&#!|>%@`]|: /.test(value)) return `${key}: ${JSON.stringify(value)}`;
      return line.replace(/^\t+/, (tabs) => '  '.repeat(tabs.length));
    })
    .join('\n');
}
