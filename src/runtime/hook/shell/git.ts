// Only what changes the files that it names. Switching branches, merging and the like are ordinary work.
import { gitFolderOf, markedFolderOf } from '../../../workspace/git-root.js';
import { globMatcher } from '../../../workspace/glob.js';
import { childOf, isInside, relativePath } from '../../../workspace/paths.js';
import { pathFrom, realPathOf } from '../disk.js';
import { type Change, UNKNOWN } from '../effects.js';
import { unifiedDiffNames } from '../patch.js';
import { type Arguments, readArguments } from './arguments.js';
import { move } from './file-tools.js';
import { grep, listOf } from './listers.js';
import { change, isFolder, type Process, textRead } from './process.js';

type Subcommand = (process: Process, options: Arguments) => string | undefined;

const VALUED = '-b -B -c -C -e -m -o -p -s --source --directory --exclude --message --push-option --orphan';
const WILDCARD = /[*?]/;

const SUBCOMMANDS = new Map<string, Subcommand>(
  Object.entries<Subcommand>({
    rm: (process, options) =>
      options.has('--cached') ? undefined : changeNamed(process, options.operands, { action: 'remove' }),
    mv: move,
    restore,
    checkout,
    switch: (process, options) => goTo(process, options.get('-c', '-C', '--orphan') ?? options.operands[0]),
    stash: (process, { operands: [verb, ...rest] }) =>
      overwrite(process, verb === 'push' ? rest : (afterDashes(process) ?? []), undefined),
    clean,
    apply,
    am: apply,
    push,
    'rev-parse': (process, options) => {
      if (options.has('--show-toplevel')) return topOf(process);
      return options.has('--abbrev-ref') && options.operands[0] === 'HEAD' ? branchOf(process) : undefined;
    },
    branch: (process, options) => (options.has('--show-current') ? branchOf(process) : undefined),
    'ls-files': listFiles,
    'ls-tree': (process, options) => listFiles(process, { ...options, operands: options.operands.slice(1) }),
    grep: (process, options) => {
      const names = afterDashes(process);
      const lists = names ? listFiles(process, { ...options, operands: names }).split('\n') : [];
      const args = [...process.args.slice(0, names ? -names.length - 1 : undefined), ...lists];
      return grep({ isRecursive: true, skipsIgnored: true })({ ...process, args });
    },
    diff: (process, options) => (options.has('--name-only') ? changedFiles(process, options) : undefined),
  }),
);

export function git(outer: Process): string | undefined {
  const general = readArguments(outer.args, '-C -c --git-dir --work-tree', true);
  const [subcommand = '', ...args] = general.operands;
  const process = { ...outer, args, cwd: pathFrom(outer.cwd, general.get('-C') ?? '.') };
  const options = readArguments(args, subcommand === 'ls-files' ? '' : VALUED);
  if (subcommand !== 'grep' && options.has('-n', '--dry-run', '-h', '--help')) return undefined;
  return SUBCOMMANDS.get(subcommand)?.(process, options);
}

function restore(process: Process, options: Arguments): undefined {
  const isIndexOnly = options.has('-S', '--staged') && !options.has('-W', '--worktree');
  if (isIndexOnly || takesOneSide(options)) return;
  overwrite(process, options.operands, options.get('-s', '--source'));
}

function checkout(process: Process, options: Arguments): undefined {
  if (takesOneSide(options)) return;
  const { disk } = process.world;
  const [first, ...rest] = options.operands;
  // Without "--", a first name that is no file is a revision.
  const isPath = (name = ''): boolean =>
    /^:|\*/.test(name) || disk.exists(realPathOf(disk, pathFrom(process.cwd, name)));
  const names = afterDashes(process) ?? (isPath(first) ? options.operands : rest);
  if (names.length === 0) goTo(process, options.get('-b', '-B', '--orphan') ?? first);
  else overwrite(process, names, names.length < options.operands.length ? first : undefined);
}

function takesOneSide(options: Arguments): boolean {
  return options.has('--ours', '--theirs', '-2', '-3');
}

function afterDashes({ args }: Process): string[] | undefined {
  return args.includes('--') ? args.slice(args.indexOf('--') + 1) : undefined;
}

/** From a folder above the guarded one, only the files count that `source` has in another form than the last commit. */
function overwrite(process: Process, names: readonly string[], source: string | undefined): undefined {
  let differing: Set<string> | undefined;
  const only = (file: string): boolean => {
    if (source === undefined) return false;
    differing ??= new Set(namesFromGit(process, [source, 'HEAD']) ?? [file]);
    return differing.has(file);
  };
  changeNamed(process, names, { action: 'write', only, coversGuardedFolder: true });
}

function changeNamed(process: Process, names: readonly string[], how: Omit<Change, 'path'>): undefined {
  for (const name of names.filter((it) => !/^:(?:!|\^|\(exclude)/.test(it))) {
    const { tree, matches } = pathspecOf(process, name);
    const isFile = !matches && !isFolder(process, tree);
    const only = (file: string): boolean => (matches?.(file) ?? true) && (how.only?.(file) ?? true);
    const reach = isFile ? { only: undefined } : { tree, only: how.only || matches ? only : undefined };
    process.world.changes.push({
      ...how,
      path: tree,
      ...reach,
      sparesConflicts: true,
      ...process.world.searches.get(name),
    });
  }
}

// In a pathspec "*" also matches "/".
function pathspecOf(process: Process, name: string): { tree: string; matches?: (file: string) => boolean } {
  const cwd = name.startsWith(':/') ? (topOf(process) ?? UNKNOWN) : process.cwd;
  const steps = name.replace(/^:\//, '').split('/');
  const wild = steps.findIndex((step) => WILDCARD.test(step));
  const tree = pathFrom(cwd, steps.slice(0, wild < 0 ? undefined : wild).join('/'));
  if (wild < 0) return { tree };
  const flat = (text: string): string => text.replaceAll('/', UNKNOWN);
  const matches = globMatcher(flat(steps.slice(wild).join('/')));
  const real = realPathOf(process.world.disk, tree);
  return { tree, matches: (file) => matches(flat(relativePath(real, file))) };
}

function listFiles(process: Process, { operands, has }: Arguments): string {
  const isExclusion = (name: string): boolean => /^:(?:!|\^|\(exclude\))/.test(name);
  const excluded = operands
    .filter(isExclusion)
    .map((name) => pathspecOf(process, name.replace(/^:(?:.exclude.|.)/, '')));
  const { disk } = process.world;
  const isExcluded = (file: string): boolean =>
    excluded.some(({ tree, matches }) => isInside(file, realPathOf(disk, tree)) && (matches?.(file) ?? true)) ||
    (!has('-i', '--ignored') && disk.isIgnored(disk.relative(file)));
  const names = operands.filter((name) => !isExclusion(name));
  const lists = (names.length > 0 ? names : ['.']).map((name) => {
    const { tree, matches } = pathspecOf(process, name);
    const start = matches || name.startsWith(':') ? relativePath(process.cwd, tree) || '.' : name;
    return listOf(process, start, (file) => (matches?.(file) ?? true) && !isExcluded(file));
  });
  return lists.join('\n');
}

function changedFiles(process: Process, { operands, has }: Arguments): string {
  const starts = operands.filter((name) => isFolder(process, name));
  const query = [...(has('--cached', '--staged') ? ['--cached'] : []), ...operands];
  let changed: Set<string> | undefined;
  const only = (file: string): boolean => {
    changed ??= new Set(namesFromGit(process, query));
    return changed.has(file);
  };
  return (starts.length > 0 ? starts : ['.']).map((start) => listOf(process, start, only)).join('\n');
}

/** The files that `git diff` lists. No other option of the call's is passed on. */
function namesFromGit(process: Process, words: readonly string[]): string[] | undefined {
  const args = words.filter((word) => word === '--cached' || !word.startsWith('-'));
  const output = process.world.git(process.cwd, [
    'diff',
    '--name-only',
    '--no-renames',
    '--no-relative',
    '-z',
    ...args,
  ]);
  return output?.split('\0').map((name) => childOf(topOf(process) ?? '', name));
}

// Which files are untracked takes git to say, but what it ignores, such as a state file, is known.
function clean(process: Process, { operands, has }: Arguments): undefined {
  const { disk, changes } = process.world;
  change(process, 'remove', operands);
  if (!has('-x', '-X')) return;
  const only = (file: string): boolean => isInside(file, disk.root) && disk.isIgnored(disk.relative(file));
  for (const name of operands.length > 0 ? operands : ['.']) {
    const path = pathFrom(process.cwd, name);
    changes.push({ action: 'remove', path, tree: path, only });
  }
}

function apply(process: Process, { operands, has, get }: Arguments): undefined {
  if (has('--cached') || (has('--check', '--stat', '--numstat', '--summary') && !has('--apply'))) return;
  const diff = textRead(process, operands);
  const cwd = (/^diff --git /m.test(diff) && topOf(process)) || process.cwd;
  const names = unifiedDiffNames(diff, Number(get('-p') ?? 1));
  change({ ...process, cwd: pathFrom(cwd, get('--directory') ?? '.') }, 'write', names);
}

/** Also records the push in its plainest spelling, once for each branch that it reaches. */
function push(process: Process, { operands: [remote = 'origin', ...given], has }: Arguments): undefined {
  const options = process.args.filter((word) => word.startsWith('-'));
  const isAll = has('--all', '--branches', '--mirror');
  const implied = has('--tags') ? [] : ['HEAD', ...(isAll ? ['main', 'master'] : [])];
  for (const refspec of given.length > 0 ? given : implied) {
    const [source, target = source] = refspec.replace(/^\+/, '').split(':');
    const branch = /^(?:HEAD|@)$/.test(target ?? '') ? branchOf(process) : target?.replace(/^refs\/heads\//, '');
    const more = [refspec.startsWith('+') || has('--mirror') ? ['--force'] : [], source === '' ? ['--delete'] : []];
    const words = ['git', 'push', remote, branch ?? UNKNOWN, ...options, ...more.flat()];
    process.world.runs.push({ words, cwd: process.cwd });
  }
}

function goTo({ world }: Process, branch: string | undefined): undefined {
  if (branch) world.branch = branch;
}

function branchOf(process: Process): string | undefined {
  const { disk, branch } = process.world;
  const top = topOf(process);
  const folder = top && gitFolderOf(disk, top);
  return branch ?? /^ref: refs\/heads\/(.+)/.exec((folder && disk.read(childOf(folder, 'HEAD'))?.utf8) ?? '')?.[1];
}

function topOf({ world: { disk }, cwd }: Process): string | undefined {
  return markedFolderOf(disk, realPathOf(disk, cwd), ['.git']);
}
