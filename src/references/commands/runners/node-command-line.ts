import { readArguments, wordSet } from '../arguments.js';

/** What an npm, pnpm, yarn or bun command line asks for. */
export interface NodeCommandLine {
  script: string | undefined;
  /** Without such a script, the tool runs a dependency's program of that name. */
  mayBeProgram: boolean;
  filters: string[];
  directory: string | undefined;
  /** Which package's scripts count when there is no filter. */
  scope: 'nearest' | 'root' | 'members';
}

const SHARED_BUILT_INS = `add audit bin cache config create exec help info init install link list login logout outdated
  pack patch patch-commit publish remove unlink update upgrade version why`;

const BUILT_INS: Record<string, ReadonlySet<string>> = {
  pnpm: wordSet(`${SHARED_BUILT_INS} i it ls ll la ln rm un up rb c approve-builds ignored-builds cat-file cat-index
    find-hash ci clean completion dedupe deploy dlx doctor env fetch get set import install-test licenses patch-remove
    prune rebuild root runtime self-update server setup store uninstall access adduser bugs deprecate dist-tag docs edit
    home owner peers ping pkg prefix profile repo restart sbom search show star team token unpublish view whoami`),
  yarn: wordSet(`${SHARED_BUILT_INS} autoclean check constraints dedupe dlx explain generate-lock-entry global import
    licenses node npm owner plugin policies rebuild search set stage tag team unplug up upgrade-interactive versions
    workspaces env`),
  bun: wordSet(`${SHARED_BUILT_INS} a c i rm x build ci completions discord feedback pm repl test uninstall whoami`),
};

const SHARED_VALUE_FLAGS = '--cwd --prefix --loglevel --registry --script-shell';
const VALUE_FLAGS: Record<string, ReadonlySet<string>> = {
  npm: wordSet(`${SHARED_VALUE_FLAGS} -C -w --workspace`),
  pnpm: wordSet(`${SHARED_VALUE_FLAGS} -C --dir -F --filter --filter-prod --reporter --workspace-concurrency
    --resume-from --test-pattern`),
  yarn: wordSet(`${SHARED_VALUE_FLAGS} --from --include --exclude -j --jobs --mutex`),
  bun: wordSet(`${SHARED_VALUE_FLAGS} -F --filter -e --eval -p --print -r --preload -c --config -d --define --env-file
    --port --shell --elide-lines --conditions`),
};

const RUN = wordSet('run run-script');
const LIFECYCLE: ReadonlyMap<string, string> = new Map([
  ['test', 'test'],
  ['t', 'test'],
  ['start', 'start'],
  ['stop', 'stop'],
]);

export function readNodeCommandLine(program: string, args: readonly string[]): NodeCommandLine {
  const valueFlags = VALUE_FLAGS[program] ?? new Set();
  const { operands } = readArguments(args, valueFlags);
  const prefix = program === 'yarn' ? yarnPrefixLength(operands) : Number(operands[0] === 'recursive');
  const [first = '', second] = operands.slice(prefix);
  const isExplicit = RUN.has(first);
  const lifecycle = program === 'bun' ? undefined : LIFECYCLE.get(first);
  const isShorthand = BUILT_INS[program]?.has(first) === false;

  // npm reads its flags anywhere before "--". The others hand what follows the name to the script.
  const length = program === 'npm' || !(isExplicit || isShorthand) ? undefined : prefix + (isExplicit ? 2 : 1);
  const { has, valuesOf } = readArguments(args, valueFlags, length);
  const filters = program === 'npm' ? valuesOf('-w', '--workspace') : valuesOf('-F', '--filter', '--filter-prod');
  if (program === 'yarn' && operands[0] === 'workspace') filters.push(operands[1] ?? '');
  const isForMembers =
    has('--workspaces', '-ws', '--ws') ||
    (program === 'pnpm' && (has('-r', '--recursive') || prefix > 0)) ||
    (program === 'yarn' && operands[0] === 'workspaces');
  const isForRoot = program !== 'npm' && has('-w', '--workspace-root', '-T', '--top-level');
  const script = isExplicit ? second : (lifecycle ?? (isShorthand ? first : undefined));
  return {
    script: has('--if-present', '--help', '-h', '--version', '-v') ? undefined : script,
    mayBeProgram: program !== 'npm' && !(program === 'pnpm' && isExplicit) && lifecycle === undefined,
    filters,
    directory: valuesOf('--cwd', '--prefix', '-C', '--dir').at(-1),
    scope: isForMembers ? 'members' : isForRoot ? 'root' : 'nearest',
  };
}

/** How many words "workspace NAME", "workspaces foreach" or the "workspaces" of "workspaces run" take. */
function yarnPrefixLength([first, second]: readonly string[]): number {
  if (first === 'workspace' || (first === 'workspaces' && second === 'foreach')) return 2;
  return Number(first === 'workspaces' && second === 'run');
}
