// Guards that a repository's files call for.
import { commandMatcher } from '../../runtime/hook/command-pattern.js';
import { escapeGlob, guardMatcher } from '../../runtime/hook/path-pattern.js';
import { type Guard, isPathGuard, subjectOf } from '../../runtime/hook/store.js';
import { groupBy, unique } from '../../text/collections.js';
import { nameOf } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { conflictOf, ownRulesOf } from './own-rules.js';
import { isSameSubject } from './plan.js';

export interface Suggestion {
  kind: 'your own rules' | 'migrations' | 'infrastructure' | 'lock files' | 'generated code';
  guard: Guard;
  /** The files that show the need; for a rule, with its line. */
  evidence: string[];
  /** Where the instructions ask for a call that it would refuse. `--write` leaves it out. */
  conflict?: string | undefined;
}

/** More folders of one name than this share a glob. */
const MAX_SEPARATE = 3;
const NOT_THE_PROJECTS = /(?:^|\/)(?:node_modules|vendor|third_party|tests?\/data|testdata|_*fixtures_*)\//;
// Its name, or that of its own folder, starts with a number or a hash. Each database may have a folder.
const MIGRATION =
  /^((?:.*\/)?(?:(?:_?migrations?|alembic)\/versions|_?migrations?|migrate|drizzle))\/(?:[a-z]+\/)?(?:\d|V\d|[0-9a-f]{12}_)/i;
const GENERATED_FOLDER = /^((?:.*?\/)?(?:_*generated_*|gen))\//;
const GENERATED_ENDING = /(?:\.pb\.go|_pb2\.py|\.(?:gen|generated|g)\.\w+)$/;
const GENERATED_MARK = /do not (?:edit|modify)|@generated|auto-?generated|generated (?:by|from|with)/i;
const LOCK_FILE =
  /^(?:package-lock\.json|pnpm-lock\.yaml|go\.sum|bun\.lockb|(?:yarn|bun|deno|Cargo|uv|poetry|pdm|Pipfile|Gemfile|composer|mix|pubspec|flake)\.lock)$/;
const INFRASTRUCTURE = [
  { sign: /\.tf$/, state: '**/*.tfstate*', commands: ['terraform apply', 'terraform destroy'] },
  { sign: /(?:^|\/)Pulumi\.ya?ml$/, commands: ['pulumi up', 'pulumi destroy'] },
  { sign: /(?:^|\/)cdk\.json$/, commands: ['cdk deploy', 'cdk destroy'] },
];

/** Without those that `guards` already cover. */
export function suggestGuards(workspace: Workspace, guards: readonly Guard[]): Suggestion[] {
  const paths = workspace.index.paths.filter((path) => !NOT_THE_PROJECTS.test(path));
  const own = ownRules(workspace).filter(({ guard }) => !guards.some((other) => covers(other, guard)));
  const all = [...guards, ...own.flatMap(({ guard, conflict }) => (conflict ? [] : guard))];
  const matchers = all.filter(isPathGuard).map(({ path }) => guardMatcher(path));
  const isCovered = ({ kind, guard, evidence }: Suggestion): boolean =>
    all.some((other) => isSameSubject(other, guard)) ||
    (kind !== 'infrastructure' && evidence.every((path) => matchers.some((matches) => matches(path))));
  const found = [
    ...migrations(paths),
    ...infrastructure(paths),
    ...lockFiles(paths),
    ...generatedCode(workspace, paths),
  ];
  return [...own, ...found.filter((suggestion) => !isCovered(suggestion))];
}

function ownRules(workspace: Workspace): Suggestion[] {
  return [...groupBy(ownRulesOf(workspace), ({ guard }) => JSON.stringify(guard)).values()].map((same) => {
    const [{ guard }] = same;
    const evidence = same.map(({ file, line }) => `${file.path}:${line}`);
    const conflict = isPathGuard(guard) ? undefined : conflictOf(workspace, guard.command);
    return { kind: 'your own rules', guard, evidence, conflict };
  });
}

function covers(guard: Guard, other: Guard): boolean {
  if (isSameSubject(guard, other) || isPathGuard(guard) !== isPathGuard(other)) return isSameSubject(guard, other);
  return isPathGuard(guard)
    ? guardMatcher(guard.path)(subjectOf(other))
    : commandMatcher(guard.command)(subjectOf(other).split(' '));
}

function migrations(paths: readonly string[]): Suggestion[] {
  const reason = 'It may have been applied already';
  return folderGlobs(paths, MIGRATION).map(([folder, evidence]) => {
    // Drizzle rewrites its journal, which lies beside them, with each new one.
    const path = nameOf(folder) === 'drizzle' ? `${folder}/*.sql` : `${folder}/**`;
    return { kind: 'migrations', guard: { path, existingOnly: true, reason }, evidence };
  });
}

function infrastructure(paths: readonly string[]): Suggestion[] {
  return INFRASTRUCTURE.flatMap(({ sign, state, commands }) => {
    const evidence = paths.filter((path) => sign.test(path));
    const guards: Guard[] = [
      ...(state ? [{ path: state, reason: 'Only Terraform writes its state' }] : []),
      ...commands.map((command) => ({ command, reason: 'It changes real infrastructure' })),
    ];
    return evidence.length > 0 ? guards.map((guard) => ({ kind: 'infrastructure', guard, evidence })) : [];
  });
}

function lockFiles(paths: readonly string[]): Suggestion[] {
  const found = paths.filter((path) => LOCK_FILE.test(nameOf(path)));
  return [...groupBy(found, nameOf)].map(([name, evidence]) => {
    const path = evidence.length > 1 ? `**/${name}` : escapeGlob(evidence[0]);
    return { kind: 'lock files', guard: { path, reason: 'Let the package manager write it' }, evidence };
  });
}

// A name alone proves nothing: "gen" often holds the generator.
function generatedCode(workspace: Workspace, paths: readonly string[]): Suggestion[] {
  const isMarked = (path: string): boolean =>
    GENERATED_MARK.test(workspace.read(workspace.absolute(path))?.bytes.toString('utf8', 0, 600) ?? '');
  const isMostlyMarked = (files: readonly string[]): boolean => {
    const sample = files.slice(0, 20);
    return sample.filter(isMarked).length > sample.length / 2;
  };
  const named = paths.filter((path) => GENERATED_ENDING.test(path) && !GENERATED_FOLDER.test(path));
  const candidates = [
    ...folderGlobs(paths, GENERATED_FOLDER).map(([folder, files]) => [`${folder}/**`, files] as const),
    ...groupBy(named, (path) => `**/*${GENERATED_ENDING.exec(path)?.[0]}`),
  ];
  return candidates
    .filter(([, evidence]) => isMostlyMarked(evidence))
    .map(([path, evidence]) => ({
      kind: 'generated code',
      guard: { path, reason: 'Change its source and run the generator' },
      evidence,
    }));
}

/** The folders that the pattern's first group names, as globs, each with its matching files. */
function folderGlobs(paths: readonly string[], pattern: RegExp): [string, string[]][] {
  const folderOf = (path: string): string => pattern.exec(path)?.[1] ?? '';
  const byName = groupBy(paths.filter(folderOf), (path) => nameOf(folderOf(path)));
  const isTelling = (name: string): boolean => /migration|generated/i.test(name);
  return [...byName].flatMap(([name, files]): [string, string[]][] =>
    isTelling(name) && unique(files.map(folderOf)).length > MAX_SEPARATE
      ? [[`**/${name}`, files]]
      : [...groupBy(files, (path) => escapeGlob(folderOf(path)))],
  );
}
