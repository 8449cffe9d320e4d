import { groupBy, remembered, unique } from '../../text/collections.js';
import { tryGit, tryGitAside } from '../../workspace/git.js';
import { childOf, nameOf, parentOf, upwardFrom } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { extensionOf } from './file-types.js';
import { lookupOf, stemOf } from './lookup.js';

const MAX_PATHS = 500;
const MAX_COMMITS = 3000;
/** A file that moved again costs one more question to git. */
const MAX_MOVES = 3;

const DIFF = ['-z', '--raw', '--abbrev=7', '--find-renames', '-l200', '--diff-filter=RD'];
// A repository's own settings must not make git run a program.
const INERT = ['--no-ext-diff', '--no-textconv'];
const STAGED = ['diff-index', '--cached', ...DIFF, ...INERT, 'HEAD', '--'];
const EMPTY_BLOB = /^(?:e69de29|473a0f4)/;

/** What became of a path. */
export interface Fate {
  /** The short id of the commit that took it away; nothing when that is only staged. */
  commit: string | undefined;
  /** Where it is now, from the root; nothing when it was deleted. */
  to: string | undefined;
  /** False when git could as well have paired other files, or when a folder's files went several ways. */
  isCertain: boolean;
}

interface Change {
  commit: string | undefined;
  blob: string;
  from: string;
  to: string | undefined;
}

const stagedIn = new WeakMap<Workspace, string | undefined>();

/** The staged renames and deletions. With a large index, asking early spares `fatesOf` the wait. */
export function stagedChangesAside(root: string): Promise<string | undefined> {
  return tryGitAside(root, STAGED);
}

export function noteStagedChanges(workspace: Workspace, changes: string | undefined): void {
  stagedIn.set(workspace, changes);
}

/** What git knows of missing paths, by staged changes and recent commits. Without git it knows nothing. */
export function fatesOf(workspace: Workspace, missing: readonly string[]): Map<string, Fate> {
  const fates = new Map<string, Fate>();
  const isThere = (path: string): boolean => lookupOf(workspace).find('', path) !== undefined;
  let trails = unique(missing)
    .slice(0, MAX_PATHS)
    .map((path) => ({ path, at: path, isCertain: true }));
  const staged =
    trails.length === 0 ? undefined : remembered(stagedIn, workspace, () => tryGit(workspace.root, STAGED));
  for (let moves = 0; staged !== undefined && moves < MAX_MOVES && trails.length > 0; moves++) {
    const history = new History(
      changesIn(
        staged +
          logOf(
            workspace.root,
            trails.map(({ at }) => at),
          ),
      ),
    );
    trails = trails.flatMap(({ path, at, isCertain }) => {
      const fate = history.fateOf(at);
      if (!fate) return [];
      const trail = { path, at: fate.to ?? '', isCertain: isCertain && fate.isCertain };
      if (fate.to !== undefined && !isThere(fate.to)) return [trail];
      fates.set(path, { ...fate, isCertain: trail.isCertain });
      return [];
    });
  }
  return fates;
}

function logOf(root: string, paths: readonly string[]): string {
  const settings = ['--literal-pathspecs', '-c', 'log.showRoot=false', '-c', 'log.follow=false'];
  // The paths pick the commits, but a rename shows only in the whole of a commit's diff.
  const options = [...DIFF, ...INERT, '--no-show-signature', '--full-diff', '--format=%h', '--max-count=200'];
  // Without the full history git passes over a merged branch on which the path both came and went.
  const range = ['--full-history', '--ignore-missing', 'HEAD', `^HEAD~${MAX_COMMITS}`];
  return tryGit(root, [...settings, 'log', ...options, ...range, '--stdin'], `--\n${paths.join('\n')}\n`) ?? '';
}

// Fields are a commit's id, or ":MODE MODE BLOB BLOB STATUS" and then one path, or two for a rename.
function changesIn(output: string): Change[] {
  const fields = output.split('\0');
  const changes: Change[] = [];
  let commit: string | undefined;
  for (let i = 0; i < fields.length; i++) {
    const [head = '', , blob, , status] = (fields[i] ?? '').trim().split(' ');
    if (blob === undefined) commit = head;
    else changes.push({ commit, blob, from: fields[++i] ?? '', to: status?.startsWith('R') ? fields[++i] : undefined });
  }
  return changes;
}

class History {
  /** For each file and folder, what the newest commit that took files from it did to them. */
  readonly #lastChanges = new Map<string, Change[]>();
  readonly #twins: Map<string, Change[]>;

  constructor(newestFirst: readonly Change[]) {
    this.#twins = groupBy(newestFirst, ({ commit, blob }) => `${commit} ${blob}`);
    for (const change of newestFirst) {
      for (const path of upwardFrom(change.from)) {
        const known = this.#lastChanges.get(path);
        if (!known) this.#lastChanges.set(path, [change]);
        else if (known[0]?.commit === change.commit) known.push(change);
      }
    }
  }

  fateOf(path: string): Fate | undefined {
    const changes = this.#lastChanges.get(path) ?? [];
    const [first] = changes;
    if (!first) return undefined;
    const { commit } = first;
    // When "store.py" becomes "store/a.py" and "store/b.py", git pairs it with the largest piece.
    const isSplit =
      first.to?.startsWith(`${childOf(parentOf(path), stemOf(path))}/`) && stemOf(first.to) !== stemOf(path);
    if (first.from === path) return { commit, to: first.to, isCertain: !isSplit && this.#isSurePair(first) };

    const newFolders = changes.flatMap(({ from, to }) => {
      const rest = from.slice(path.length);
      return to?.endsWith(rest) ? to.slice(0, -rest.length) : [];
    });
    const [most] = [...groupBy(newFolders, (folder) => folder).values()].sort((a, b) => b.length - a.length);
    if (most && most.length > changes.length / 2)
      return { commit, to: most[0], isCertain: most.length === changes.length };
    return changes.every(({ to }) => to === undefined) ? { commit, to: undefined, isCertain: true } : undefined;
  }

  // Git pairs files by their content, which says little when it is empty or shared.
  #isSurePair({ commit, blob, from, to = '' }: Change): boolean {
    const twins = this.#twins.get(`${commit} ${blob}`) ?? [];
    if (nameOf(from) === nameOf(to)) return twins.filter((twin) => nameOf(twin.from) === nameOf(from)).length === 1;
    return twins.length === 1 && (!EMPTY_BLOB.test(blob) || extensionOf(from) === extensionOf(to));
  }
}
