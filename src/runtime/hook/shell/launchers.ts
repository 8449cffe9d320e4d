// Programs that start another.
import { UNKNOWN } from '../effects.js';
import { readArguments } from './arguments.js';
import { type Process, type Program, programsNamed, textRead } from './process.js';

const FOLDER_OPTIONS = ['-C', '--chdir', '--dir', '--directory', '--cwd', '--prefix'];
const TAKES_ARGUMENTS = /^(?:cargo|go|dotnet|pytest|jest|vitest|tox|nox|man|tldr|type|wc|diff|stat|file|less|jq|set)$/;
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

// These also run an installed program that is named as if it were a command of their own.
function packageManager(process: Process): string | undefined {
  const [subcommand = ''] = readArguments(process.args, PACKAGE_OPTIONS, true).operands;
  if (/^(?:rm|install|unlink|patch)$/.test(subcommand)) return undefined;
  if (subcommand === 'workspace') return packageManager({ ...process, args: process.args.slice(2) });
  return launcherAfter('exec', 'dlx', 'x', 'run')(process) ?? launcher(PACKAGE_OPTIONS)(process);
}

function shell({ args, input, start, startShell }: Process): string | undefined {
  const options = readArguments(args, '-o -O --rcfile --init-file', true);
  const [first, ...rest] = options.operands;
  if (options.has('-n')) return undefined;
  if (options.has('-c')) return startShell(first ?? '', rest);
  return first === undefined || first === '-' || options.has('-s') ? startShell(input) : start(options.operands);
}

/** Starts its command in a container or on another machine, after the name of that. */
function remote(valued: string): Program {
  return ({ args, start, startShell }) => {
    const [, ...words] = readArguments(args, valued, true).operands;
    return words.length === 1 ? startShell(words[0] ?? '', [], UNKNOWN) : start(words, UNKNOWN);
  };
}

function container(process: Process): string | undefined {
  const at = process.args.findIndex((word) => word === 'exec' || word === 'run');
  const valued = '-e -u -w -v -p --env --user --workdir --volume --name --env-file --network --platform --entrypoint';
  return at < 0 ? undefined : remote(valued)({ ...process, args: process.args.slice(at + 1) });
}

/** Sets up secrets or an environment. Its command follows "--", is the value of an option, or follows `ownOperands`. */
function wrapper(ownOperands: number, valued = ''): Program {
  return (process) => {
    const { args, startShell } = process;
    const script = args.findIndex((word) => /^--(?:command|run)\b/.test(word));
    const dashes = args.indexOf('--');
    if (dashes >= 0 && (script < 0 || dashes < script)) return process.start(args.slice(dashes + 1));
    if (script >= 0) return startShell(/=(.*)/s.exec(args[script] ?? '')?.[1] ?? args.slice(script + 1).join(' '));
    let words = args;
    for (let left = ownOperands; left >= 0; left--) {
      words = readArguments(words, valued, true).operands.slice(left > 0 ? 1 : 0);
    }
    return words.length === 1 ? startShell(words[0] ?? '') : process.start(words);
  };
}

/** Any other program is taken to start what follows "--", unless it is known to take plain arguments there. */
export function startAfterDashes(program: string, { args, start }: Process): string | undefined {
  const dashes = args.indexOf('--');
  if (dashes < 0 || TAKES_ARGUMENTS.test(program) || /^(?:test|bench)$/.test(args[0] ?? '')) return undefined;
  // One word alone is more often a file to read.
  if (dashes === args.length - 2 && !/env|secret|vault|with|exec/.test([program, ...args.slice(0, dashes)].join(' ')))
    return undefined;
  return start(args.slice(dashes + 1), /^(?:kubectl|oc|gcloud|fly|heroku)$/.test(program) ? UNKNOWN : '.');
}

function xargs(process: Process): string {
  const { args, start } = process;
  const options = readArguments(args, '-a -d -E -j -I -J -L -n -P -s --max-args --max-procs --delimiter', true);
  const input = textRead(process, options.all('-a'));
  const placeholder = options.get('-I', '-J') ?? (options.operands.some((word) => word.includes('{}')) ? '{}' : '');
  if (!placeholder) return start([...options.operands, ...input.split(/\s+/).filter(Boolean)]);
  for (const line of input.split('\n').filter(Boolean)) {
    start(options.operands.map((word) => word.replaceAll(placeholder, () => line)));
  }
  return UNKNOWN;
}

export const LAUNCHERS: [string, Program][] = programsNamed({
  'sh bash zsh dash ksh ash': shell,
  'builtin nohup setsid busybox caffeinate corepack unbuffer chronic source . cross-env': launcher(),
  command: (process) =>
    readArguments(process.args, '', true).has('-v', '-V') ? process.args.at(-1) : launcher()(process),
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
  'npm bundle': (process) => launcherAfter('exec', 'x')(process) ?? startAfterDashes('', process),
  mise: (process) => (/^(?:exec|x)$/.test(process.args[0] ?? '') ? wrapper(1)(process) : undefined),
  'uv poetry pipenv pdm hatch pipx rye': launcherAfter('run'),
  'pnpm yarn bun': packageManager,
  'dotenv dotenv-cli env-cmd with-env': wrapper(0, '-e -f -c -v --file'),
  'doppler op infisical dotenvx railway envchain teller bws devbox pixi nix-shell conda mamba micromamba rbenv pyenv asdf':
    wrapper(1, '-n -p -c -e -f --name'),
  nix: ({ args, start }) =>
    start(args.slice(args.findIndex((word) => /^(?:-c|--command)$/.test(word)) + 1 || args.length)),
  'aws-vault chamber direnv sops': wrapper(2),
  'docker podman docker-compose': container,
  ssh: remote('-i -p -o -l -F -J -L -R'),
  concurrently: ({ args, startShell }) =>
    readArguments(args, '-n -c')
      .operands.map((it) => startShell(it))
      .join(''),
  terraform: ({ args, world, cwd }) => {
    if (args.includes('apply') && args.includes('-destroy')) world.runs.push({ words: ['terraform', 'destroy'], cwd });
    return undefined;
  },
  'xargs parallel': xargs,
});
