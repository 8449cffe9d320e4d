// Programs whose output often becomes another's script, patch or list of files.
import { UNKNOWN } from '../effects.js';
import { readArguments } from './arguments.js';
import { type Process, type Program, programsNamed, textRead } from './process.js';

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

export const PRINTERS: [string, Program][] = programsNamed({
  echo,
  printf,
  pwd: ({ cwd }) => cwd,
  cat: (process) => textRead(process, readArguments(process.args).operands),
  'which realpath readlink': ({ args }) => args.at(-1),
  mktemp: () => `/tmp/${UNKNOWN}`,
});
