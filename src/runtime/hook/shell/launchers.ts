// Programs that start another.
import { UNKNOWN } from '../effects.js';
import { readArguments } from './arguments.js';
import { type Process, type Program, programsNamed } from './process.js';

const FOLDER_OPTIONS = ['-C', '--chdir', '--dir', '--directory', '--cwd', '--prefix'];
const PACKAGE_OPTIONS = `-p --package -w --workspace -F --filter --with --from --python --project --group --extra ${FOLDER_OPTIONS.join(' ')}`;

/** `ownOperands` stand between its options and the other program, like the time after `timeout`. */
function launcher(valued = '', ownOperands = 0): Program {
  return ({ args, start }) => {
    const options = readArguments(args, valued, true);
    const words = options.operands.slice(ownOperands);
    const first = words.findIndex((word) => !/^\w+=|^--?$/.test(word));
    return first < 0 ? undefined : start(words.slice(first), options.get(...FOLDER_OPTIONS));
  };
}

/** One that launches after a word of its own, as in `uv run`. */
function launcherAfter(...subcommands: string[]): Program {
  return (process) => {
    const options = readArguments(process.args, PACKAGE_OPTIONS, true);
    const [subcommand = '', ...rest] = options.operands;
    if (!subcommands.includes(subcommand)) return undefined;
    const folder = options.get(...FOLDER_OPTIONS);
    return launcher(PACKAGE_OPTIONS)({ ...process, args: folder ? ['-C', folder, ...rest] : rest });
  };
}

// These two also run an installed program that is named as if it were a command of their own.
function packageManager(process: Process): string | undefined {
  const [subcommand = ''] = readArguments(process.args, PACKAGE_OPTIONS, true).operands;
  if (/^(?:rm|install|unlink|patch)$/.test(subcommand)) return undefined;
  return launcherAfter('exec', 'dlx')(process) ?? launcher(PACKAGE_OPTIONS)(process);
}

function shell({ args, input, start, startShell }: Process): string | undefined {
  const options = readArguments(args, '-o -O --rcfile --init-file', true);
  const [first, ...rest] = options.operands;
  if (options.has('-n')) return undefined;
  if (options.has('-c')) return startShell(first ?? '', rest);
  return first === undefined || first === '-' || options.has('-s') ? startShell(input) : start(options.operands);
}

function python({ args, start }: Process): string | undefined {
  const options = readArguments(args, '-c -W -X', true);
  return options.has('-c') ? undefined : start(options.operands);
}

function xargs({ args, input, start }: Process): string {
  const options = readArguments(args, '-a -d -E -I -J -L -n -P -s --max-args --max-procs --delimiter', true);
  const placeholder = options.get('-I', '-J');
  if (!placeholder) return start([...options.operands, ...input.split(/\s+/).filter(Boolean)]);
  for (const line of input.split('\n').filter(Boolean)) {
    start(options.operands.map((word) => word.replaceAll(placeholder, () => line)));
  }
  return UNKNOWN;
}

export const LAUNCHERS: [string, Program][] = programsNamed({
  'sh bash zsh dash ksh ash': shell,
  'builtin nohup setsid busybox source . cross-env': launcher(),
  command: (process) => (readArguments(process.args, '', true).has('-v', '-V') ? undefined : launcher()(process)),
  exec: launcher('-a'),
  env: launcher('-u -C --unset --chdir'),
  'sudo doas': launcher('-u -g -h -p -r -t -U --user --group --chdir'),
  'nice ionice': launcher('-n -c --adjustment'),
  time: launcher('-f -o'),
  stdbuf: launcher('-i -o -e'),
  timeout: launcher('-k -s --kill-after --signal', 1),
  flock: launcher('-w -E', 1),
  watch: ({ args, startShell }) => startShell(readArguments(args, '-n --interval', true).operands.join(' ')),
  'npx pnpx bunx uvx': launcher(PACKAGE_OPTIONS),
  'npm bun bundle mise': launcherAfter('exec', 'x'),
  'uv poetry pipenv pdm hatch pipx': launcherAfter('run'),
  'pnpm yarn': packageManager,
  python,
  xargs,
});
