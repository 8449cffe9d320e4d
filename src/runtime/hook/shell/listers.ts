// Programs that list files or narrow such a list, which may then reach one that changes them.
import { globMatcher } from '../../../workspace/glob.js';
import { childOf, isInside, nameOf, relativePath, resolvePath } from '../../../workspace/paths.js';
import { pathFrom, realPathOf } from '../disk.js';
import { SOME_FILE, UNKNOWN } from '../effects.js';
import { readArguments } from './arguments.js';
import { isFolder, type Place, type Process, type Program, programsNamed, type Search } from './process.js';

const GREP_VALUED = '-e -f -g -t -T -m -A -B -C --regexp --glob --type --include --exclude --exclude-dir';
/** The endings of the file types that searches most often name. Any other type is taken for its own ending. */
const TYPES = new Map(
  Object.entries({
    ts: '{ts,tsx,mts,cts}',
    js: '{js,jsx,mjs,cjs}',
    rust: 'rs',
    python: 'py',
    ruby: 'rb',
    yaml: '{yml,yaml}',
  }),
);

/** One word that stands for the files below `start` that `only` lets through. They are listed only where a guard is near. */
export function listOf(
  place: Place,
  start: string,
  only: (file: string) => boolean,
  more: Partial<Search> = { coversGuardedFolder: true },
): string {
  if (!isFolder(place, start)) return start;
  const tree = realPathOf(place.world.disk, pathFrom(place.cwd, start));
  return wordFor(place, start, { path: tree, tree, only, ...more });
}

function wordFor({ world }: Place, start: string, search: Search): string {
  const word = childOf(start, `${SOME_FILE}${world.searches.size}`);
  world.searches.set(word, search);
  return word;
}

interface Habits {
  isRecursive?: boolean;
  skipsIgnored?: boolean;
  skipsHidden?: boolean;
}

export function grep(habits: Habits): Program {
  return (process) => {
    const options = readArguments(process.args, GREP_VALUED);
    const given = options.all('-e', '--regexp');
    const hasOwnPattern = given.length > 0 || options.has('-f', '--files');
    const patterns = hasOwnPattern ? given : options.operands.slice(0, 1);
    const starts = options.operands.slice(hasOwnPattern ? 0 : 1);
    const isBasic = !habits.skipsHidden && !options.has('-E', '-P');
    const matches = textMatcher(patterns, { isFixed: options.has('-F'), isBasic, ignoresCase: options.has('-i') });
    const isInverted = options.has('-v', '-L', '--files-without-match');
    const isRecursive = habits.isRecursive || options.has('-r', '-R');
    if (!options.has('-l', '-L', '--files', '--files-with-matches', '--files-without-match', '--name-only')) {
      const isFilter = starts.length === 0 && !(isRecursive && process.input === UNKNOWN);
      if (isFilter) return narrowed(process, (line) => matches(line) !== isInverted);
      // From a folder each line starts with its file's name.
      if (isInverted || options.has('-h') || !starts.every((start) => isFolder(process, start))) return undefined;
    }
    const isListed = nameFilter(process, habits, {
      globs: [
        ...options.all('-g', '--glob', '--include'),
        ...options.all('--exclude', '--exclude-dir').map((glob) => `!${glob}`),
        ...options.all('-t', '--type').map((type) => `*.${TYPES.get(type) ?? type}`),
      ],
      seesAll: options.has('-u', '--hidden', '--no-ignore'),
    });
    const only = (file: string): boolean =>
      isListed(file) && (matches(process.world.disk.read(file)?.utf8 ?? '') ?? !isInverted) !== isInverted;
    const searched = starts.length === 0 && isRecursive ? ['.'] : starts;
    return searched.map((start) => narrowedWord(process, start, only) ?? listOf(process, start, only)).join('\n');
  };
}

/** Its answer is undefined where the pattern is unknown, or is not one that JavaScript reads alike. */
function textMatcher(
  patterns: readonly string[],
  { isFixed, isBasic, ignoresCase }: { isFixed: boolean; isBasic: boolean; ignoresCase: boolean },
): (text: string) => boolean | undefined {
  const sourceOf = (pattern: string): string => {
    if (isFixed) return pattern.replace(/[^\w\s]/g, '\\$&');
    const plain = pattern.replace(/\\[<>]/g, '\\b');
    return isBasic ? plain.replace(/\\?[|(){}+?]/g, (found) => found[1] ?? `\\${found}`) : plain;
  };
  try {
    const source = patterns.map(sourceOf).join('|');
    // A repeated group can take for ever.
    if (source === '' || source.includes(UNKNOWN) || /\[:|\)[*+{]/.test(source)) return () => undefined;
    const expression = new RegExp(source, ignoresCase ? 'mi' : 'm');
    return (text) => expression.test(text);
  } catch {
    return () => undefined;
  }
}

function nameFilter(
  { world: { disk }, cwd }: Place,
  { skipsIgnored, skipsHidden }: Habits,
  { globs, seesAll }: { globs: string[]; seesAll: boolean },
): (file: string) => boolean {
  const isMatch = (glob: string, path: string): boolean => {
    const pattern = glob.replace(/^!|\/$/g, '').replace(/^\.\//, '');
    return globMatcher(`${pattern.includes('/') ? '' : '**/'}${pattern}{,/**}`)(path);
  };
  const [wanted, unwanted] = [globs.filter((glob) => glob[0] !== '!'), globs.filter((glob) => glob[0] === '!')];
  return (file) => {
    const path = isInside(file, cwd) ? relativePath(resolvePath('', cwd), file) : disk.relative(file);
    if (!seesAll && skipsHidden && /(?:^|\/)\.\w/.test(path)) return false;
    if (!seesAll && skipsIgnored && disk.isIgnored(disk.relative(file))) return false;
    return (wanted.length === 0 || wanted.some((it) => isMatch(it, path))) && !unwanted.some((it) => isMatch(it, path));
  };
}

/** The lines of the input that pass a test. A word that stands for many files then stands for fewer. */
function narrowed(process: Process, passes: (line: string) => boolean): string {
  const lines = process.input.split('\n').flatMap((line) => {
    const start = line.slice(0, Math.max(0, line.lastIndexOf('/')));
    const tree = process.world.searches.get(line)?.tree ?? '';
    const spelt = (file: string): string => childOf(start, relativePath(tree, file));
    // Some programs print "./a" and others "a".
    const only = (file: string): boolean => passes(spelt(file)) && passes(spelt(file).replace(/^\.\//, ''));
    return narrowedWord(process, line, only) ?? (line.includes(UNKNOWN) || passes(line) ? line : []);
  });
  return lines.join('\n');
}

function narrowedWord(place: Place, word: string, only: (file: string) => boolean): string | undefined {
  const search = place.world.searches.get(word);
  if (!search) return undefined;
  const and = (test: Search['only']): Search['only'] => test && ((file: string): boolean => test(file) && only(file));
  return wordFor(place, word.slice(0, word.lastIndexOf('/')), {
    path: search.path,
    tree: search.tree,
    only: and(search.only),
    withFolders: and(search.withFolders),
  });
}

function fd(process: Process): string {
  const exec = process.args.findIndex((word) => /^(?:-x|-X|--exec|--exec-batch)$/.test(word));
  const options = readArguments(
    process.args.slice(0, exec < 0 ? undefined : exec),
    '-e -t -E -d --extension --type --exclude',
  );
  const [pattern = '', ...starts] = options.operands;
  const isGlob = options.has('-g', '--glob');
  const matches = textMatcher(isGlob ? [] : [pattern], {
    isFixed: options.has('-F'),
    isBasic: false,
    ignoresCase: true,
  });
  const globs = [
    ...(isGlob ? [pattern] : options.all('-e', '--extension').map((ending) => `*.${ending}`)),
    ...options.all('-E', '--exclude').map((glob) => `!${glob}`),
  ];
  const habits = { skipsIgnored: true, skipsHidden: true };
  const isListed = nameFilter(process, habits, { globs, seesAll: options.has('-H', '-I', '-u') });
  const only = (file: string): boolean => isListed(file) && matches(nameOf(file)) !== false;
  const words = (starts.length > 0 ? starts : ['.']).map((start) => listOf(process, start, only));
  if (exec >= 0) process.start([...process.args.slice(exec + 1).filter((word) => word !== '{}'), ...words]);
  return words.join('\n');
}

function ls(process: Process): string {
  const { disk } = process.world;
  const { operands, has } = readArguments(process.args);
  const namesIn = (name: string): readonly string[] =>
    isFolder(process, name) && !has('-d')
      ? disk.list(realPathOf(disk, pathFrom(process.cwd, name))).filter((it) => has('-a', '-A') || it[0] !== '.')
      : [name];
  return (operands.length > 0 ? operands : ['.']).flatMap(namesIn).join('\n');
}

/** What a program that rewrites lines leaves of a list: the words that stand for many files. */
export function listsIn({ input, world }: Process): string | undefined {
  return (
    input
      .split('\n')
      .filter((line) => world.searches.has(line))
      .join('\n') || undefined
  );
}

export const LISTERS: [string, Program][] = programsNamed({
  'grep egrep': grep({}),
  'rg ag ack': grep({ isRecursive: true, skipsIgnored: true, skipsHidden: true }),
  'fd fdfind': fd,
  ls,
  cut: listsIn,
  'uniq head tail tr tac shuf': ({ input }) => input,
});
