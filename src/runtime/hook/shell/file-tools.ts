// Programs that change the files named in their arguments.
import { childOf, nameOf } from '../../../workspace/paths.js';
import { pathFrom, realPathOf } from '../disk.js';
import { SOME_FILE, UNKNOWN } from '../effects.js';
import { envelopeChanges, unifiedDiffNames } from '../patch.js';
import { readArguments } from './arguments.js';
import { listsIn } from './listers.js';
import { change, isFolder, type Place, type Process, type Program, programsNamed, textRead } from './process.js';

const TARGET_OPTIONS = '-t -S --target-directory --suffix';

/** A source goes into a target that is a folder, and otherwise takes the target's name. */
export function copyTo(place: Place, sources: readonly string[], target: string, isIntoFolder?: boolean): undefined {
  const isInto = isIntoFolder ?? (sources.length > 1 || target.endsWith('/') || isFolder(place, target));
  for (const source of sources) {
    const name = nameOf(source.replace(/\/+$/, '')).replace(SOME_FILE, UNKNOWN);
    const path = pathFrom(place.cwd, isInto ? childOf(target, name) : target);
    const tree = isFolder(place, source) ? pathFrom(place.cwd, source) : undefined;
    place.world.changes.push({ action: 'write', path, tree });
  }
}

function copier(valued: string, removesSources = false): Program {
  return (process) => {
    const options = readArguments(process.args, valued);
    const folder = options.get('-t', '--target-directory');
    const sources = folder ? options.operands : options.operands.slice(0, -1);
    const firstChange = process.world.changes.length + (removesSources ? sources.length : 0);
    if (removesSources) change(process, 'remove', sources, true);
    if (folder) copyTo(process, sources, folder, true);
    else copyTo(process, sources, options.operands.at(-1) ?? '', options.has('-T') ? false : undefined);
    if (options.has('-n', '--no-clobber') || options.get('--update') === 'none') keepExisting(process, firstChange);
  };
}

/** Drops the writes from `first` on to files that are there. */
function keepExisting({ world: { changes, disk } }: Place, first: number): void {
  changes.push(...changes.splice(first).filter(({ path }) => !disk.isFile(realPathOf(disk, path))));
}

export const move: Program = copier(TARGET_OPTIONS, true);

function remove(process: Process): undefined {
  const options = readArguments(process.args);
  change(process, 'remove', options.operands, options.has('-r', '-R', '--recursive'));
}

function link(process: Process): undefined {
  const options = readArguments(process.args, TARGET_OPTIONS);
  const folder = options.get('-t', '--target-directory');
  const { operands } = options;
  const [sources, target] =
    folder || operands.length < 2 ? [operands, folder ?? '.'] : [operands.slice(0, -1), operands.at(-1) ?? ''];
  const isInto = !options.has('-n', '-T') && isFolder(process, target);
  // It replaces an entry, and never writes through a link that is there.
  change(process, 'remove', isInto ? sources.map((source) => childOf(target, nameOf(source))) : [target]);
}

function rsync(process: Process): undefined {
  const options = readArguments(process.args, '-e -f --exclude --include --filter --rsh');
  const target = options.operands.at(-1) ?? '';
  if (options.has('-n', '--dry-run') || /^[^/]{2,}:/.test(target)) return;
  const sources = options.operands.slice(0, -1).map((source) => source.replace(/\/$/, '/.'));
  const firstChange = process.world.changes.length;
  copyTo(process, sources, target, sources.some((source) => isFolder(process, source)) || undefined);
  if (options.has('--ignore-existing')) keepExisting(process, firstChange);
}

/** Writes its operands. `firstFile` passes over those before them, like the owner after `chown`. */
function writer(valued = '', firstFile = 0): Program {
  return (process) => {
    const options = readArguments(process.args, valued);
    return change(process, 'write', options.operands.slice(firstFile), options.has('-R', '--recursive'));
  };
}

// A mode such as -x reads as an option.
function chmod(process: Process): string | undefined {
  return writer('', process.args.some((word) => /^-[rwx]+$/.test(word)) ? 0 : 1)(process);
}

function tee(process: Process): string {
  writer()(process);
  return process.input;
}

/** With -i it rewrites its files. Its script is the first operand, unless an option gives it. */
function streamEditor(scriptOptions: string, otherValued: string): Program {
  return (process) => {
    const options = readArguments(process.args, `${scriptOptions} ${otherValued}`);
    if (!options.has('-i', '--in-place')) return listsIn(process);
    // On macOS, `sed -i ''` has an empty suffix as its first operand.
    const operands = options.operands.filter(Boolean);
    return change(process, 'write', operands.slice(options.has(...scriptOptions.split(' ')) ? 0 : 1));
  };
}

/** Writes to the file that one of these options names. */
function writerTo(outputOptions: string, otherValued = ''): Program {
  return (process) => {
    const output = readArguments(process.args, `${outputOptions} ${otherValued}`).get(...outputOptions.split(' '));
    return change(process, 'write', output && output !== '-' ? [output] : []);
  };
}

/** A formatter. Given a folder it changes only what it does not ignore, so just the names count. */
function writerWith(flags: string, valued = ''): Program {
  return (process) => {
    const options = readArguments(process.args, valued);
    return change(process, 'write', options.has(...flags.split(' ')) ? options.operands : []);
  };
}

function compress(process: Process): undefined {
  const options = readArguments(process.args);
  if (!options.has('-c', '-k', '-l', '-t', '--stdout', '--keep')) change(process, 'remove', options.operands);
}

function tar(process: Process): undefined {
  const [first = '', ...rest] = process.args;
  const options = readArguments([first.startsWith('-') ? first : `-${first}`, ...rest], '-f -C --file --directory');
  const archive = options.get('-f', '--file') ?? '-';
  if (options.has('-c', '-r', '--create') && archive !== '-') change(process, 'write', [archive]);
  if (options.has('-x', '--extract') && !options.has('-O')) {
    change(process, 'write', [childOf(options.get('-C', '--directory') ?? '.', UNKNOWN)]);
  }
}

function unzip(process: Process): undefined {
  const options = readArguments(process.args, '-d');
  if (!options.has('-l', '-p', '-t')) change(process, 'write', [childOf(options.get('-d') ?? '.', UNKNOWN)]);
}

function patch(process: Process): undefined {
  const options = readArguments(process.args, '-p -i -d -o -r -F --strip --input --directory --output');
  if (options.has('--dry-run')) return;
  const [file, diffFile = options.get('-i', '--input') ?? '-'] = options.operands;
  const inFolder = { ...process, cwd: pathFrom(process.cwd, options.get('-d', '--directory') ?? '.') };
  const target = options.get('-o', '--output') ?? file;
  const strip = Number(options.get('-p', '--strip') ?? 0);
  change(inFolder, 'write', target ? [target] : unifiedDiffNames(textRead(inFolder, [diffFile]), strip));
}

function applyPatch({ world, args, input, cwd }: Process): undefined {
  world.changes.push(...envelopeChanges(args[0] ?? input, cwd));
}

export const FILE_TOOLS: [string, Program][] = programsNamed({
  'rm unlink': remove,
  'rmdir rimraf trash': (process) => change(process, 'remove', readArguments(process.args).operands, true),
  mv: move,
  cp: copier(TARGET_OPTIONS),
  install: copier(`${TARGET_OPTIONS} -m -o -g --mode --owner --group`),
  ln: link,
  rsync,
  tee,
  sponge: writer(),
  touch: writer('-d -r -t --date --reference'),
  'truncate shred': writer('-s -r -n --size --reference'),
  chmod,
  'chown chgrp': writer('', 1),
  dd: (process) =>
    change(
      process,
      'write',
      process.args.map((word) => /^of=(.+)/.exec(word)?.[1] ?? ''),
    ),
  'sed gsed': streamEditor('-e -f --expression --file', '-l'),
  'perl ruby': streamEditor('-e -E', '-I -M -r'),
  'awk gawk': (process) =>
    process.args.includes('inplace') ? streamEditor('-f', '-i -v -F')(process) : listsIn(process),
  yq: (process) =>
    readArguments(process.args).has('-i', '--inplace') ? change(process, 'write', process.args.slice(-1)) : undefined,
  sort: (process) => writerTo('-o --output', '-k -t')(process) ?? process.input,
  sd: (process) => (readArguments(process.args).has('-p', '--preview') ? undefined : writer('-f -n', 2)(process)),
  'dos2unix unix2dos': writer(),
  curl: writerTo('-o --output', '-d -H -X -u -A'),
  wget: writerTo('-O --output-document'),
  prettier: writerWith('-w --write', '--config --ignore-path'),
  'gofmt goimports shfmt': writerWith('-w'),
  'eslint biome ruff': writerWith('--fix --write', '-c --config --ignore-pattern --exclude'),
  'gzip gunzip bzip2 xz': compress,
  tar,
  unzip,
  patch,
  'apply_patch applypatch': applyPatch,
});
