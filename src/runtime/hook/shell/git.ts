// Only what changes the files that it names. Switching branches, merging and the like are ordinary work.
import { markedFolderOf } from '../../../workspace/git-root.js';
import { isInside } from '../../../workspace/paths.js';
import { pathFrom, realPathOf } from '../disk.js';
import { unifiedDiffNames } from '../patch.js';
import { readArguments } from './arguments.js';
import { move, remove } from './file-tools.js';
import { someFilesIn } from './printers.js';
import { change, type Process, textRead } from './process.js';

export function git(outer: Process): string | undefined {
  const general = readArguments(outer.args, '-C -c --git-dir --work-tree', true);
  const [subcommand, ...args] = general.operands;
  const process = { ...outer, args, cwd: pathFrom(outer.cwd, general.get('-C') ?? '.') };
  const options = readArguments(args, '-b -B -e -p -s --source --directory --exclude');
  const { operands } = options;
  if (options.has('-n', '--dry-run', '--cached')) return undefined;
  switch (subcommand) {
    case 'rm':
      return remove(process);
    case 'mv':
      return move(process);
    case 'restore':
      if (options.has('-S', '--staged') && !options.has('-W', '--worktree')) return undefined;
      return change(process, 'write', operands);
    case 'checkout':
      return change(
        process,
        'write',
        args.includes('--') ? args.slice(args.indexOf('--') + 1) : existing(process, operands),
      );
    case 'clean':
      return clean(process, operands, options.has('-x', '-X'));
    case 'apply':
    case 'am':
      if (options.has('--check', '--stat', '--numstat', '--summary') && !options.has('--apply')) return undefined;
      return apply(process, textRead(process, operands), Number(options.get('-p') ?? 1), options.get('--directory'));
    case 'rev-parse':
      return options.has('--show-toplevel') ? topOf(process) : undefined;
    case 'ls-files':
      return someFilesIn(process, operands);
    default:
      return undefined;
  }
}

// Without "--", a name that is no file is a branch.
function existing({ world: { disk }, cwd }: Process, names: readonly string[]): string[] {
  return names.filter((name) => disk.exists(realPathOf(disk, pathFrom(cwd, name))));
}

// Which files are untracked takes git to say, but what it ignores, such as a state file, is known.
function clean(process: Process, names: readonly string[], takesIgnored: boolean): undefined {
  const { disk, changes } = process.world;
  change(process, 'remove', names);
  if (!takesIgnored) return;
  const only = (file: string): boolean => isInside(file, disk.root) && disk.isIgnored(disk.relative(file));
  for (const name of names.length > 0 ? names : ['.']) {
    const path = pathFrom(process.cwd, name);
    changes.push({ action: 'remove', path, tree: path, only });
  }
}

function topOf({ world: { disk }, cwd }: Process): string | undefined {
  return markedFolderOf(disk, realPathOf(disk, cwd), ['.git']);
}

function apply(process: Process, diff: string, strip: number, folder = '.'): undefined {
  const cwd = (/^diff --git /m.test(diff) && topOf(process)) || process.cwd;
  change({ ...process, cwd: pathFrom(cwd, folder) }, 'write', unifiedDiffNames(diff, strip));
}
