import { globMatcher } from '../../../workspace/glob.js';
import { childOf, foldersBetween, nameOf, relativePath } from '../../../workspace/paths.js';
import type { Workspace } from '../../../workspace/workspace.js';
import { pathFrom, realPathOf } from '../disk.js';
import { UNKNOWN } from '../effects.js';
import { listOf } from './listers.js';
import { change, type Process } from './process.js';

/** A file or folder as `find` sees it, and what the expression has done with it. */
interface Candidate {
  path: string;
  spelling: string;
  depth: number;
  isFile: boolean;
  isPruned?: boolean;
  isActedOn?: boolean;
}

/** Undefined where it cannot be judged here, as with -newer. */
type Test = (candidate: Candidate) => boolean | undefined;

const WITHOUT_VALUE = /^-(?:readable|writable|executable|nouser|nogroup|false)$/;

export function find(process: Process): string {
  const args = process.args.filter((word, index) => index > 0 || !/^-[HLPE]$/.test(word));
  const end = args.findIndex((word) => /^[-(!]/.test(word));
  const starts = end < 0 ? args : args.slice(0, end);
  const expression = new Expression(process.world.disk, args.slice(starts.length));
  const results = (starts.length > 0 ? starts : ['.']).map((start) => {
    const tree = realPathOf(process.world.disk, pathFrom(process.cwd, start));
    const finder =
      (inFolders: boolean) =>
      (file: string): boolean =>
        expression.finds(start, tree, file, inFolders);
    return listOf(process, start, finder(false), {
      coversGuardedFolder: expression.isVague,
      withFolders: finder(true),
    });
  });
  if (args.includes('-delete')) change(process, 'remove', results);
  for (const command of expression.commands) {
    for (const result of results) process.start(command.map((word) => word.replaceAll('{}', () => result)));
  }
  return results.join('\n');
}

class Expression {
  readonly commands: string[][] = [];
  /** Whether it has a test that cannot be judged. */
  isVague = false;
  readonly #disk: Workspace;
  readonly #words: string[];
  readonly #test: Test;
  #hasAction = false;
  #depths = { min: 0, max: Number.POSITIVE_INFINITY };

  constructor(disk: Workspace, words: readonly string[]) {
    this.#disk = disk;
    this.#words = [...words];
    this.#test = this.#either();
  }

  /** With `inFolders`, a folder that is found stands for the files in it. */
  finds(start: string, tree: string, file: string, inFolders: boolean): boolean {
    for (const [depth, path] of foldersBetween(tree, file).entries()) {
      if (depth < this.#depths.min || depth > this.#depths.max) continue;
      const spelling = childOf(start, relativePath(tree, path));
      const candidate: Candidate = { path, spelling, depth, isFile: path === file };
      const isMatch = this.#test(candidate) !== false;
      const isFound = this.#hasAction ? candidate.isActedOn : isMatch;
      // No program removes ".".
      if (isFound && (candidate.isFile || (inFolders && spelling !== '.'))) return true;
      if (candidate.isPruned) return false;
    }
    return false;
  }

  #either(): Test {
    const tests = [this.#all()];
    while (/^-or?$/.test(this.#words[0] ?? '') && this.#words.shift()) tests.push(this.#all());
    return until(true, tests);
  }

  #all(): Test {
    const tests: Test[] = [];
    while (this.#words.length > 0 && !/^(?:-or?|\))$/.test(this.#words[0] ?? '')) tests.push(this.#one());
    return until(false, tests);
  }

  #one(): Test {
    const word = this.#words.shift() ?? '';
    if (word === '!' || word === '-not') {
      const test = this.#one();
      return (candidate): boolean | undefined => {
        const result = test(candidate);
        return result === undefined ? undefined : !result;
      };
    }
    if (word === '(') {
      const test = this.#either();
      this.#words.shift();
      return test;
    }
    if (/^-(?:exec|ok)(?:dir)?$/.test(word)) {
      const end = this.#words.findIndex((closer) => closer === ';' || closer === '+');
      this.commands.push(this.#words.splice(0, end < 0 ? this.#words.length : end));
      this.#words.shift();
    } else if (!/^-(?:print0?|delete)$/.test(word)) return this.#primary(word);
    this.#hasAction = true;
    return marking('isActedOn');
  }

  #primary(name: string): Test {
    if (name === '-prune') return marking('isPruned');
    if (/^-(?:a|and|depth|xdev|true)$/.test(name)) return (): boolean => true;
    if (name === '-empty') return ({ isFile, path }): boolean => isFile && this.#disk.read(path)?.bytes.length === 0;
    const value = WITHOUT_VALUE.test(name) ? '' : (this.#words.shift() ?? '');
    if (/^-i?(?:name|path|wholename)$/.test(name) && !value.includes(UNKNOWN)) {
      // Here "*" also matches "/".
      const flat = (text: string): string => text.replaceAll('/', UNKNOWN);
      const matches = globMatcher(flat(value), { nocase: name.startsWith('-i'), nobrace: true });
      return ({ spelling }): boolean => matches(/^-i?name$/.test(name) ? nameOf(spelling) : flat(spelling));
    }
    if (name === '-type') return ({ isFile }): boolean => value.includes(isFile ? 'f' : 'd');
    if (name === '-maxdepth' || name === '-mindepth') {
      this.#depths[name === '-maxdepth' ? 'max' : 'min'] = Number(value);
      return (): boolean => true;
    }
    this.isVague = true;
    return (): undefined => undefined;
  }
}

/** Tries each test until one gives `decisive`. */
function until(decisive: boolean, tests: readonly Test[]): Test {
  return (candidate) => {
    let result: boolean | undefined = !decisive;
    for (const test of tests) {
      const own = test(candidate);
      if (own === decisive) return decisive;
      if (own === undefined) result = undefined;
    }
    return result;
  };
}

function marking(field: 'isPruned' | 'isActedOn'): Test {
  return (candidate) => {
    candidate[field] = true;
    return true;
  };
}
