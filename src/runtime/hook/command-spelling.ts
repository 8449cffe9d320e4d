// One spelling for the many that a command has, and the options that make a call harmless.
import { programOf } from './shell/arguments.js';

export interface Spelling {
  program: string;
  /** With options taken apart and named in full. */
  words: Word[];
}

export interface Word {
  text: string;
  kind: 'option' | 'value' | 'operand';
  /** An operand that could also be the value of the option before it, like the "prod" of `tool -x prod delete`. */
  mayBeValue?: boolean;
}

const SAME_PROGRAM = tableOf('docker-compose docker, gmake make, gradlew gradle, mvnw mvn, rails rake, yarnpkg yarn');
/** Each operand of these is a job of its own. */
const TASK_RUNNER = /^(?:make|just|task|gradle|mvn|rake|sbt|nox|invoke)$/;
const PACKAGE_MANAGER = /^(?:npm|pnpm|yarn|bun)$/;
const SAME_SUBCOMMAND = tableOf('i install, t test, run-script run, un uninstall, rm uninstall, remove uninstall');
/** In a line that starts so, a word that stands for others. */
const SYNONYMS: [start: string, word: RegExp, meaning: string][] = [
  ['git branch', /^-D$/, '-d -f'],
  ['git stash', /^(?:list|show)$/, '--dry-run'],
  ['helm', /^(?:delete|del|un)$/, 'uninstall'],
  ['aws', /^help$/, '--help'],
];
/** By program, or by program and subcommand: the options that take a value. After "?", only an attached one. */
const VALUED = mapOf({
  git: '-C -c --git-dir --work-tree',
  'git commit': '-m -F -C -c -t --message --file --author --date ? -u -S',
  'git push': '-o --push-option --repo',
  'git clean': '-e --exclude',
  'git tag': '-m -F -u --message',
  'git merge': '-m -s -X',
  make: '-C -f -I -o -W --directory --file ? -j -l -O',
  just: '-f -d --justfile --working-directory',
  task: '-d -t --dir --taskfile',
  gradle: '-x -p -b --exclude-task --project-dir -P -D',
  mvn: '-f -s -P -D --file',
  kubectl: '-n -f -l -o -c --namespace --context --filename',
  helm: '-n -f --namespace --values',
});
const LONG_NAMES = mapOf({
  'git push': tableOf('-f --force, -d --delete, -n --dry-run'),
  'git commit': tableOf('-n --no-verify, -a --all'),
  'git clean': tableOf('-f --force, -n --dry-run'),
  'git add': tableOf('-A --all, -f --force, -n --dry-run'),
  'git rm': tableOf('-f --force, -n --dry-run'),
  'git checkout': tableOf('-f --force'),
  'git branch': tableOf('-d --delete, -f --force'),
  'cargo publish': tableOf('-n --dry-run'),
  'ansible-playbook': tableOf('-C --dry-run, --check --dry-run, --syntax-check --dry-run'),
  rm: tableOf('-f --force, -r --recursive, -R --recursive'),
  make: tableOf('-n --dry-run, -q --dry-run, --just-print --dry-run, --recon --dry-run, --question --dry-run'),
  just: tableOf('-n --dry-run, -s --dry-run, --show --dry-run'),
  task: tableOf('-n --dry-run, --dry --dry-run, --summary --dry-run'),
  gradle: tableOf('-m --dry-run'),
  rake: tableOf('-n --dry-run, -T --dry-run'),
  rsync: tableOf('-n --dry-run'),
  pulumi: tableOf('--preview-only --dry-run'),
  kubectl: tableOf('-n --namespace, -A --all-namespaces'),
  helm: tableOf('-n --namespace'),
  npm: tableOf('-g --global'),
  docker: tableOf('-v --volumes'),
});
const WITHOUT_VALUE = /^--no-|^--?(?:v|verbose|q|quiet|s|silent|y|yes|debug|dry-run)$/;
const HARMLESS = /^--?(?:help|dry-?run|whatif)$/i;
/** To these, -h means something else than help even without a value. */
const OTHER_H = /^(?:shutdown|halt|rsync|ls|du|df|sort|chown|chgrp|chmod|ln|tar|grep|cp|touch|zip)$/;

export function spellingOf([name, ...given]: readonly string[]): Spelling {
  const own = programOf(name);
  const program = usualProgramOf(name);
  const [, synonym, meaning = ''] =
    SYNONYMS.find(([start]) => [own, ...given, ''].join(' ').startsWith(`${start} `)) ?? [];
  const args = given.flatMap((arg) => (synonym?.test(arg) ? meaning.split(' ') : arg));
  if (own === 'docker-compose') args.unshift('compose');
  const words: Word[] = [];
  let scope = program;
  let awaited: 'value' | 'perhaps' | undefined;
  for (const arg of args) {
    if (awaited === 'value' || !/^-./.test(arg)) {
      const kind = awaited === 'value' ? 'value' : 'operand';
      words.push({ text: arg, kind, mayBeValue: awaited === 'perhaps' || /^\w+=|^\+/.test(arg) });
      if (kind === 'operand' && scope === program && !/^\+/.test(arg)) scope = `${program} ${arg}`;
      awaited = undefined;
      continue;
    }
    const [valued = [], attached = []] = (VALUED.get(scope) ?? VALUED.get(program) ?? '')
      .split(' ? ')
      .map((it) => it.split(' '));
    const { options, value } = takenApart(arg, program, [...valued, ...attached]);
    const names = LONG_NAMES.get(scope) ?? LONG_NAMES.get(program);
    for (const option of options) words.push({ text: names?.get(option) ?? option, kind: 'option' });
    if (value !== undefined) words.push({ text: value, kind: 'value' });
    const last = options.at(-1) ?? '';
    awaited = value !== undefined || WITHOUT_VALUE.test(last) ? undefined : valued.includes(last) ? 'value' : 'perhaps';
  }
  return { program, words: PACKAGE_MANAGER.test(program) ? withUsualSubcommand(program, words) : words };
}

export function usualProgramOf(name: string | undefined): string {
  return SAME_PROGRAM.get(programOf(name)) ?? programOf(name);
}

export function isTaskRunner(program: string): boolean {
  return TASK_RUNNER.test(program);
}

/** The option that makes this call only print something, if there is one. */
export function harmlessOptionOf({ program, words }: Spelling): string | undefined {
  const end = words.findIndex(({ text }) => text === '--');
  // npm keeps a script's options before "--" for itself, and runs the script. Elsewhere those after it are another program's.
  const isScript = program === 'npm' && words.find(({ kind }) => kind === 'operand')?.text === 'run';
  return words.find(({ text, kind }, index) => {
    const next = words[index + 1];
    const isOwn = end < 0 || index < end;
    if (kind !== 'option' || (isScript ? isOwn && /dry/.test(text) : !isOwn)) return false;
    if (text === '-h') return !OTHER_H.test(program) && (!next || next.kind === 'option');
    if (text === '--version') return words.length === 1;
    return HARMLESS.test(text) && !(next?.kind === 'value' && /^(?:false|none|no|0)$/.test(next.text));
  })?.text;
}

/** -rf is -r and -f, and --a=b is --a and b. A long option with one dash, as in Terraform, stays whole. */
function takenApart(arg: string, program: string, valued: readonly string[]): { options: string[]; value?: string } {
  const options: string[] = [];
  const isCluster = /^-[A-Za-z]{2,4}$/.test(arg) ? arg !== '-help' : /^(?:git|rm|make|rsync)$/.test(program);
  for (let at = 1; !arg.startsWith('--') && at < arg.length; at++) {
    options.push(`-${arg[at]}`);
    const isLast = at === arg.length - 1;
    if (valued.includes(`-${arg[at]}`) && !isLast) return { options, value: arg.slice(at + 1).replace(/^=/, '') };
    if (!isCluster) break;
    if (isLast) return { options };
  }
  const equals = arg.indexOf('=');
  return equals > 0 ? { options: [arg.slice(0, equals)], value: arg.slice(equals + 1) } : { options: [arg] };
}

// All but npm run a script with or without "run".
function withUsualSubcommand(program: string, words: readonly Word[]): Word[] {
  const at = words.findIndex(({ text, kind, mayBeValue }) => kind === 'operand' && (!mayBeValue || text === 'run'));
  const word = words[at];
  if (!word) return [...words];
  if (word.text === 'workspace') return withUsualSubcommand(program, words.toSpliced(at, 2));
  const text = SAME_SUBCOMMAND.get(word.text) ?? word.text;
  // `bun test` and `bun build` are its own, and not the scripts of those names.
  const next = words[at + 1]?.text ?? '';
  const isOptional = program === 'npm' ? /^(?:test|start)$/.test(next) : !/^(?:publish|install)$/.test(next);
  const isOwnCommand = program === 'bun' && /^(?:test|build)$/.test(next);
  return text === 'run' && next && isOptional && !isOwnCommand
    ? words.toSpliced(at, 1)
    : words.with(at, { ...word, text });
}

function mapOf<T>(table: Record<string, T>): Map<string, T> {
  return new Map(Object.entries(table));
}

function tableOf(pairs: string): Map<string, string> {
  return new Map(pairs.split(', ').map((pair) => pair.split(' ') as [string, string]));
}
