import { splitLines } from '../../../text/lines.js';
import { childOf, nameOf, parentOf, resolvePath } from '../../../workspace/paths.js';
import type { Workspace } from '../../../workspace/workspace.js';
import { textAt } from '../manifest-files.js';
import { ANY_NAME, fitsPattern, type Tasks } from '../runner.js';

const ASSIGNMENT = /^(?:(?:export|override)\s+)*([\w.-]+)\s*(\+|\?|!|:{1,3})?=(.*)$/;
const INCLUDE = /^(-|s)?include\s+(.*)$/;
const DIRECTIVE = /^(?:ifn?eq|ifn?def|else|endif|export|unexport|vpath)(?:[\s(]|$)/;
const INNERMOST_REFERENCE = /\$(?:\(([^()$]*)\)|\{([^{}$]*)\}|[^({])/g;
/** Optional includes that hold settings or compilers' dependency lists, and no targets. */
const SETTINGS_FILE = /env|\.d$|local|config|override|custom|secret|^\*$/i;
const MAX_EXPANSION_ROUNDS = 12;
const MAX_EXPANSION_LENGTH = 16_384;

/** The targets of a makefile and all that it includes, without running anything. `folder` is where make starts. */
export function readMakefile(workspace: Workspace, manifest: string, folder: string): Tasks {
  const targets = new Set<string>();
  const variables = new Map([['CURDIR', '.']]);
  const seen = new Set<string>();

  const include = (word: string, isOptional: boolean): void => {
    const paths = filesMatching(workspace, folder, word);
    for (const path of paths) read(path);
    if (paths.length === 0 && !(isOptional && SETTINGS_FILE.test(word))) targets.add(ANY_NAME);
  };
  const read = (path: string): void => {
    if (seen.has(path)) return;
    seen.add(path);
    const text = textAt(workspace, path);
    if (text === undefined && !SETTINGS_FILE.test(nameOf(path))) targets.add(ANY_NAME);
    for (const line of statementsOf(text ?? '')) {
      const [, variable, operator, value = ''] = ASSIGNMENT.exec(line) ?? [];
      const [, optional, included] = INCLUDE.exec(line) ?? [];
      if (variable !== undefined) {
        // Each branch of a conditional may be taken, so a variable keeps all its values.
        const assigned = operator === '!' ? ANY_NAME : value.replaceAll(`$(${variable})`, '').trim();
        variables.set(variable, `${variables.get(variable) ?? ''} ${assigned}`.trim());
      } else if (included !== undefined) {
        const isDownloaded = /\$\(shell\s+(?:curl|wget)/.test(included);
        for (const word of wordsOf(expand(included, variables))) include(word, Boolean(optional) && !isDownloaded);
      } else if (!DIRECTIVE.test(line)) {
        for (const target of targetsOf(line, variables)) targets.add(target);
      }
    }
  };

  read(manifest);
  const all = [...targets];
  const names = new Set(all.filter((target) => !target.includes(ANY_NAME) && !target.startsWith('.')));
  return { manifest, names, patterns: all.filter((target) => target.includes(ANY_NAME)) };
}

/** Whole lines that are neither recipes nor the body of a `define`, without their comments. */
function statementsOf(text: string): string[] {
  let depth = 0;
  return splitLines(text.replace(/\\\r?\n/g, ' ')).flatMap((line) => {
    const statement = line.startsWith('\t') ? '' : (line.split('#', 1)[0] ?? '').trim();
    if (/^(?:(?:export|override) +)?define\s/.test(statement)) depth++;
    else if (statement === 'endef') depth = Math.max(0, depth - 1);
    else if (statement !== '' && depth === 0) return [statement];
    return [];
  });
}

function targetsOf(line: string, variables: ReadonlyMap<string, string>): string[] {
  // A rule that a function makes is known only to make itself.
  if (line.startsWith('$') && /\$[({](?:eval|call|MAKECMDGOALS)\b/.test(line)) return [ANY_NAME];
  if (!line.includes(':')) return [];
  const expanded = expand(line, variables).replaceAll('\\:', '\0');
  const colon = expanded.indexOf(':');
  const head = expanded.slice(0, colon);
  if (colon < 0 || head.includes('=') || expanded[colon + 1] === '=') return [];
  return wordsOf(head).map((word) =>
    word === '.DEFAULT' ? ANY_NAME : word.replaceAll('\0', ':').replace('%', ANY_NAME),
  );
}

/** Puts in the variables' values, and "*" for whatever only make can work out. */
function expand(source: string, variables: ReadonlyMap<string, string>): string {
  let text = source;
  for (let round = 0; text.includes('$'); round++) {
    if (round === MAX_EXPANSION_ROUNDS || text.length > MAX_EXPANSION_LENGTH) {
      return text.replace(/\$.*?(?=:|$)/g, ANY_NAME);
    }
    let room = MAX_EXPANSION_LENGTH;
    text = text.replace(INNERMOST_REFERENCE, (_match, round?: string, curly?: string) => {
      const body = round ?? curly ?? '';
      const value = variables.get(body) ?? resultOf(body);
      room -= value.length;
      return room < 0 ? ANY_NAME : value;
    });
  }
  return text;
}

/** What can be told of a function's result from its first arguments. */
function resultOf(call: string): string {
  const [, name, rest = ''] = /^(\w+)\s+(.*)$/.exec(call) ?? [];
  const [first = '', second = ''] = rest.split(',');
  if (name === 'wildcard' || name === 'sort' || name === 'strip') return rest;
  if (name === 'addprefix') return first + ANY_NAME;
  if (name === 'addsuffix') return ANY_NAME + first;
  const replacement = name === 'patsubst' ? second : /^[\w.-]+:[^=]*=(.*)$/.exec(call)?.[1];
  if (replacement === undefined) return ANY_NAME;
  return replacement.includes('%') ? replacement.replace('%', ANY_NAME) : ANY_NAME + replacement;
}

function filesMatching({ index }: Workspace, folder: string, word: string): string[] {
  // A folder that a function works out is nearly always that of the makefile, or the repository's root.
  const paths =
    word.startsWith(ANY_NAME) && word.includes('/')
      ? [folder, ''].map((base) => resolvePath(base, word.replace(/^\*+\/?/, '')))
      : [resolvePath(folder, word)];
  return paths.flatMap((path) => {
    if (nameOf(path) === ANY_NAME) return [];
    const names = [...index.childrenOf(parentOf(path))].filter((name) => fitsPattern(name, nameOf(path)));
    return names.map((name) => childOf(parentOf(path), name));
  });
}

function wordsOf(text: string): string[] {
  return text.split(/\s+/).filter(Boolean);
}
