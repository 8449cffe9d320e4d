import { existsSync, lstatSync, type Stats } from 'node:fs';
import { unique } from '../../../text/collections.js';
import { AgentbriefError } from '../../../text/errors.js';
import { git, records, tryGit } from '../../../workspace/git.js';
import { repositoryRootOf } from '../../../workspace/open.js';
import { childOf } from '../../../workspace/paths.js';

/** One path's difference between two states. */
export interface Difference {
  kind: 'added' | 'changed' | 'deleted';
  path: string;
  /** The path that git takes it to be moved from. That one is listed too, as deleted. */
  from?: string | undefined;
  isUntracked?: boolean;
}

/** What git says of a repository now. */
export interface WorkTree {
  /** Absent on a detached HEAD. */
  branch: string | undefined;
  /** Absent before the first commit. */
  commit: string | undefined;
  uncommitted: Difference[];
}

/** Nothing when there is no git, or no repository at `root`. */
export function readWorkTree(root: string): WorkTree | undefined {
  const status = ['status', '-z', '--porcelain', '--untracked-files=all', '--ignore-submodules=dirty', '--renames'];
  const output = tryGit(root, [...withoutOwnFilters(root), ...status]);
  if (output === undefined) return undefined;
  const commit = tryGit(root, ['rev-parse', '--verify', '--quiet', 'HEAD'])?.trim();
  return { branch: branchOf(root), commit, uncommitted: withHiddenChanges(root, parseStatus(output)) };
}

// Status says nothing of a file that git is told to assume unchanged, and it is kept out of submodules, whose own
// config could make it run a program.
function withHiddenChanges(root: string, shown: readonly Difference[]): Difference[] {
  const index = tryGit(root, ['ls-files', '-z', '-v', '--stage']) ?? '';
  const entries = [...index.matchAll(/(?<![^\0])(?:. (160000)|[a-zS] 100\d+) (\w+) 0\t([^\0]+)/g)];
  const submodules = entries.flatMap(([, isSubmodule, , path = '']) => (isSubmodule ? path : []));
  const inner = unique([...submodules, ...shown.map(({ path }) => path)])
    .filter((path) => isRepository(childOf(root, path)))
    .flatMap((folder) =>
      (readWorkTree(childOf(root, folder))?.uncommitted ?? []).map(({ path, from, ...rest }) => ({
        ...rest,
        path: childOf(folder, path),
        from: from && childOf(folder, from),
      })),
    );
  const unwatched = entries.filter(
    ([, isSubmodule, , path = '']) => !isSubmodule && statsOf(childOf(root, path))?.isFile(),
  );
  const request = unwatched.map((entry) => `${entry[3]}\n`).join('');
  const ids =
    request && tryGit(root, [...withoutOwnFilters(root), 'hash-object', '--stdin-paths'], request)?.split('\n');
  const edited = unwatched.filter(([, , id], i) => ids?.[i] !== id);
  return [...shown, ...inner, ...edited.map(([, , , path = '']): Difference => ({ kind: 'changed', path }))];
}

/** Whether a folder, and no link to one, is the top of a repository of its own. */
export function isRepository(folder: string): boolean {
  return (
    existsSync(childOf(folder, '.git')) &&
    statsOf(folder)?.isDirectory() === true &&
    repositoryRootOf(folder) === folder
  );
}

function statsOf(path: string): Stats | undefined {
  return existsSync(path) ? lstatSync(path) : undefined;
}

export function branchOf(root: string): string | undefined {
  return tryGit(root, ['symbolic-ref', '--quiet', 'HEAD'])
    ?.trim()
    .replace(/^refs\/heads\//, '');
}

/** The full id of the commit with this id, if this clone has it. */
export function findCommit(root: string, id: string): string | undefined {
  return tryGit(root, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${id}^{commit}`])?.trim();
}

export function isShallow(root: string): boolean {
  return tryGit(root, ['rev-parse', '--is-shallow-repository'])?.trim() === 'true';
}

/** How many commits only `from` has, and how many only `to` has. */
export function distanceBetween(root: string, from: string, to: string): { lost: number; gained: number } {
  const [lost, gained] = git(root, ['rev-list', '--left-right', '--count', `${from}...${to}`, '--']).split('\t');
  return { lost: Number(lost), gained: Number(gained) };
}

/** Without `from`, every file of `to` counts as added. */
export function differencesBetween(root: string, from: string | undefined, to: string): Difference[] {
  if (from === to) return [];
  if (from)
    return parseNameStatus(
      git(root, ['diff-tree', '-r', '-z', '--name-status', '-M', '--ignore-submodules=none', from, to, '--']),
    );
  return records(git(root, ['ls-tree', '-r', '-z', '--name-only', to])).map((path) => ({ kind: 'added', path }));
}

/** Each commit's own moves, oldest first. They trace a file that was also rewritten, or that `from` does not hold. */
export function movesBetween(root: string, from: string, to: string): Difference[] {
  const moves = ['--format=', '--no-show-signature', '-z', '--name-status', '-M', '--diff-filter=R'];
  return parseNameStatus(git(root, ['log', '--reverse', '--max-count=500', ...moves, `${from}..${to}`, '--']));
}

// To compare a file, `git status` runs the filter that the repository's own config names for it.
function withoutOwnFilters(root: string): string[] {
  const lines = tryGit(root, ['config', '--show-scope', '--name-only', '--get-regexp', '^filter\\.']) ?? '';
  return [...lines.matchAll(/^(?:local|worktree)\t(filter\..*)\.\w+$/gm)].flatMap(([, filter = '']) => {
    if (filter.includes('='))
      throw new AgentbriefError(`cannot turn off git's ${filter}; take the "=" out of its name`);
    return ['clean=', 'process=', 'required=false'].flatMap((setting) => ['-c', `${filter}.${setting}`]);
  });
}

// A record is "XY PATH". That of a move or a copy is followed by one for the old path.
function parseStatus(output: string): Difference[] {
  const differences: Difference[] = [];
  const fields = records(output).values();
  for (const record of fields) {
    const [code, path] = [record.slice(0, 2), record.slice(3).replace(/\/$/, '')];
    const source = /[RC]/.test(code) ? fields.next().value : undefined;
    const from = code.includes('R') ? source : undefined;
    const kind = /D[ D]|[^UA]D|AD/.test(code) ? 'deleted' : /[?ARC]/.test(code) ? 'added' : 'changed';
    if (from) differences.push({ kind: 'deleted', path: from });
    differences.push({ kind, path, from, isUntracked: code === '??' });
  }
  return differences;
}

// A status letter, then one path, or two for a move.
function parseNameStatus(output: string): Difference[] {
  const differences: Difference[] = [];
  const fields = records(output).values();
  for (const code of fields) {
    const path = fields.next().value ?? '';
    if (code.startsWith('R')) {
      differences.push({ kind: 'deleted', path }, { kind: 'added', path: fields.next().value ?? '', from: path });
    } else differences.push({ kind: code === 'A' ? 'added' : code === 'D' ? 'deleted' : 'changed', path });
  }
  return differences;
}
