// Programs whose output often becomes another's script, patch or list of files.
import { childOf } from '../../../workspace/paths.js';
import { SOME_FILE, UNKNOWN } from '../effects.js';
import { readArguments } from './arguments.js';
import { isFolder, type Place, type Process, type Program, programsNamed, textRead } from './process.js';

/** Some of the files at these places, one a line. */
export function someFilesIn(place: Place, names: readonly string[]): string {
  return names.map((name) => (isFolder(place, name) ? childOf(name, SOME_FILE) : name)).join('\n');
}

function withLineBreaks(text: string): string {
  return text.replace(/\\[n0]/g, '\n').replaceAll('\\t', '\t');
}

function echo({ args }: Process): string {
  const options = /^-[neE]+$/.test(args[0] ?? '') ? args[0] : undefined;
  const text = `${args.slice(options ? 1 : 0).join(' ')}\n`;
  return options?.includes('e') ? withLineBreaks(text) : text;
}

function printf({ args }: Process): string {
  const [format = '', ...values] = args[0] === '--' ? args.slice(1) : args;
  let output = '';
  // The format is used again for as long as values are left.
  do output += withLineBreaks(format).replace(/%[sbd]/g, () => values.shift() ?? '');
  while (values.length > 0 && /%[sbd]/.test(format));
  return output;
}

function grep(process: Process): string | undefined {
  const options = readArguments(process.args, '-e -f -g -t -m -A -B -C --regexp --glob --type --include --exclude');
  if (!options.has('-l', '-L', '--files-with-matches')) return undefined;
  return someFilesIn(process, options.operands.slice(options.has('-e', '-f', '--regexp') ? 0 : 1));
}

export const PRINTERS: [string, Program][] = programsNamed({
  echo,
  printf,
  pwd: ({ cwd }) => cwd,
  cat: (process) => textRead(process, readArguments(process.args).operands),
  ls: (process) =>
    readArguments(process.args)
      .operands.filter((name) => !isFolder(process, name))
      .join('\n') || UNKNOWN,
  'grep egrep rg': grep,
});
