import { unique } from '../../text/collections.js';
import { decodeText } from '../../text/encoding.js';
import { AgentbriefError } from '../../text/errors.js';
import { splitLines } from '../../text/lines.js';
import { git, gitBytes, records, tryGit } from '../../workspace/git.js';
import { conflictOffsetOf, isConflictMarker, sidesOf } from './format/conflict-markers.js';
import { Journal } from './format/journal.js';
import { mergeJournals } from './format/merge-journals.js';
import { type Store, taskNameOf } from './store.js';
import { type Files, updateFiles } from './update.js';

export interface Resolved {
  path: string;
  /** For a journal: how many notes it now holds. */
  notes?: number;
  /** For a checkpoint: the file that now holds the other side's. */
  theirs?: string;
  /** Marked as resolved in git's index. */
  isStaged: boolean;
}

interface Sides {
  base: string;
  ours: string;
  theirs: string;
}

/** Resolves the conflicts that a merge, a rebase or a cherry-pick left in notes and checkpoints. */
export function resolveConflicts(store: Store): Resolved[] {
  const stages = unmergedStages(store);
  const paths = unique([store.journalPath, store.archivePath, ...store.checkpointPaths(), ...stages.keys()]).filter(
    (path) => stages.has(path) || conflictOffsetOf(store.readText(path) ?? '') !== undefined,
  );
  if (paths.length === 0) return [];
  const resolved = updateFiles(store, 'memory merge', (files) =>
    paths.map((path) => resolve(store, files, path, stages.get(path))),
  );
  const staged = resolved.flatMap(({ path, theirs, isStaged }) =>
    isStaged ? [path, ...(theirs ? [theirs] : [])] : [],
  );
  if (staged.length > 0) git(store.workspace.root, ['--literal-pathspecs', 'add', '--force', '--', ...staged]);
  return resolved;
}

function resolve(store: Store, files: Files, path: string, staged: Sides | undefined): Resolved {
  const outcome = { path, isStaged: staged !== undefined };
  const text = files.read(path) ?? '';
  const sides = sidesToMerge(text, staged);
  if (!store.isCheckpoint(path)) {
    const read = (side: string): Journal => new Journal(side, store.headings);
    const merged = sides ? mergeJournals(read(sides.base), read(sides.ours), read(sides.theirs)) : text;
    files.write(path, merged);
    return { ...outcome, notes: read(merged).entries.length };
  }
  files.write(path, sides?.ours || sides?.theirs || text);
  if (!sides?.ours || !sides.theirs) return outcome;
  // Two accounts of one task cannot be joined: a next step from one and a state from the other would be false.
  const theirs = freePathBeside(store, path);
  files.write(theirs, sides.theirs);
  return { ...outcome, theirs };
}

/** Whether git would join both sides' lines without a word, which mixes entries. */
export function isMergedByUnion(root: string, path: string): boolean {
  return records(tryGit(root, ['check-attr', '-z', 'merge', '--', path]) ?? '')[2] === 'union';
}

// A record is "MODE ID STAGE\tPATH". A side that deleted the file has none.
function unmergedStages(store: Store): Map<string, Sides> {
  const { root } = store.workspace;
  const stages = new Map<string, Sides>();
  for (const record of records(tryGit(root, ['ls-files', '-z', '--unmerged']) ?? '')) {
    const [, id = '', stage, path = ''] = /^100\d+ (\w+) (\d)\t(.*)$/s.exec(record) ?? [];
    if (!path || !store.isMemoryFile(path)) continue;
    const side = stage === '1' ? 'base' : stage === '2' ? 'ours' : 'theirs';
    const { text, isValid } = decodeText(gitBytes(root, ['cat-file', 'blob', id]));
    if (!isValid && side !== 'base')
      throw new AgentbriefError(`one side of ${path} is not valid UTF-8; merge it by hand`);
    stages.set(path, { base: '', ours: '', theirs: '', ...stages.get(path), [side]: text });
  }
  return stages;
}

// Git's own copies are exact, but know nothing of what was typed into the file since. Nothing means: take it as it is.
function sidesToMerge(text: string, staged: Sides | undefined): Sides | undefined {
  const known = new Set(Object.values(staged ?? {}).flatMap(splitLines));
  const isUnedited = splitLines(text).every((line) => known.has(line) || isConflictMarker(line));
  const hasMarkers = conflictOffsetOf(text) !== undefined;
  // Git leaves one side as it is when it cannot compare lines, as in UTF-16.
  const isOneSide = [staged?.ours, staged?.theirs].some(
    (side) => splitLines(side ?? '').join() === splitLines(text).join(),
  );
  if (staged && isUnedited && (hasMarkers || isOneSide)) return staged;
  return hasMarkers ? { base: staged?.base ?? '', ...sidesOf(text) } : undefined;
}

function freePathBeside(store: Store, path: string): string {
  const stem = `${taskNameOf(path)}-theirs`;
  let name = stem;
  for (let number = 2; store.checkpointPathOf(name); number++) name = `${stem}-${number}`;
  return `${store.checkpointFolder}/${name}.md`;
}
