import { globMatcher } from '../../../workspace/glob.js';
import { childOf, foldersBetween, nameOf, relativePath } from '../../../workspace/paths.js';
import { pathFrom, realPathOf } from '../disk.js';
import { SOME_FILE, UNKNOWN } from '../effects.js';
import { change, isFolder, type Process } from './process.js';

/** A file or folder as `find` sees it. */
interface Candidate {
  spelling: string;
  depth: number;
  isFile: boolean;
}

type Test = (candidate: Candidate) => boolean;

interface Expression {
  /** Undefined when one of them cannot be judged here, such as -newer or -o. */
  tests: Test[] | undefined;
  commands: string[][];
}

const WITHOUT_EFFECT = /^-(?:a|and|print0?|depth|xdev|delete)$/;

export function find(process: Process): string {
  const args = process.args.filter((word, index) => index > 0 || !/^-[HLP]$/.test(word));
  const end = args.findIndex((word) => /^[-(!]/.test(word));
  const starts = end < 0 ? args : args.slice(0, end);
  const { tests, commands } = readExpression(args.slice(starts.length));
  const results = (starts.length > 0 ? starts : ['.']).map((start) => resultsIn(process, start, tests));
  if (args.includes('-delete')) change(process, 'remove', results);
  for (const command of commands) {
    for (const result of results) process.start(command.map((word) => word.replaceAll('{}', () => result)));
  }
  return results.join('\n');
}

function readExpression(words: readonly string[]): Expression {
  const expression: Expression = { tests: [], commands: [] };
  for (let at = 0; at < words.length; at++) {
    const isNegated = words[at] === '!' || words[at] === '-not';
    const word = words[isNegated ? ++at : at] ?? '';
    if (/^-(?:exec|ok)(?:dir)?$/.test(word)) {
      const end = words.findIndex((closer, index) => index > at && (closer === ';' || closer === '+'));
      expression.commands.push(words.slice(at + 1, end < 0 ? undefined : end));
      at = end < 0 ? words.length : end;
    } else if (!WITHOUT_EFFECT.test(word)) {
      const test = testOf(word, words[at + 1] ?? '');
      if (test) at++;
      if (test) expression.tests?.push((candidate) => test(candidate) !== isNegated);
      else expression.tests = undefined;
    }
  }
  return expression;
}

function testOf(name: string, value: string): Test | undefined {
  const options = { nocase: name.startsWith('-i'), nobrace: true };
  if (/^-i?name$/.test(name)) {
    const matches = globMatcher(value, options);
    return ({ spelling }) => matches(nameOf(spelling));
  }
  if (/^-i?path$/.test(name)) {
    // Here "*" also matches "/".
    const flat = (text: string): string => text.replaceAll('/', UNKNOWN);
    const matches = globMatcher(flat(value), options);
    return ({ spelling }) => matches(flat(spelling));
  }
  if (name === '-type' && /^[fd]$/.test(value)) return ({ isFile }) => isFile === (value === 'f');
  if (name === '-maxdepth') return ({ depth }) => depth <= Number(value);
  if (name === '-mindepth') return ({ depth }) => depth >= Number(value);
  return undefined;
}

/** One word that stands for all that is found from `start`. */
function resultsIn(process: Process, start: string, tests: Test[] | undefined): string {
  const { world, cwd } = process;
  if (!isFolder(process, start)) return start;
  const word = childOf(start, `${SOME_FILE}${world.searches.size}`);
  if (!tests) return word;
  const tree = realPathOf(world.disk, pathFrom(cwd, start));
  // A folder that is found stands for the files in it.
  const only = (file: string): boolean =>
    foldersBetween(tree, file).some((path, depth) => {
      const candidate = { spelling: childOf(start, relativePath(tree, path)), depth, isFile: path === file };
      return tests.every((test) => test(candidate));
    });
  world.searches.set(word, { path: tree, tree, only });
  return word;
}
