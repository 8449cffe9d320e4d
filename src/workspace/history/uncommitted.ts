// How a workspace differs from its head. It asks the workspace and not git, so that staged, unstaged and unsaved changes all count.
import { groupBy, oncePer } from '../../text/collections.js';
import { splitLines } from '../../text/lines.js';
import { nameOf, parentOf } from '../paths.js';
import type { SourceFile } from '../source.js';
import type { Workspace } from '../workspace.js';
import { type History, historyOf } from './history.js';
import type { Change } from './output.js';
import { blobIdOf, filesAtHead, MAX_TEXT_BYTES, textsAt } from './snapshots.js';

/** With more new files, a move is looked for only among those of the same name or folder. */
const MAX_NEW_FILES = 5000;
const MAX_COMPARISONS = 10_000;

/** Whether a file, or a folder with a file in it, is there. A tracked file stays in the index after it is deleted. */
export function isPresent(workspace: Workspace, path: string): boolean {
  const { index } = workspace;
  if (!index.hasFolder(path)) return index.has(path) && workspace.stillHas(path);
  return index.sealedFolders.has(path) || index.entriesOf(path).some((entry) => isPresent(workspace, entry));
}

/** The files of the head that are gone, each with the new file that holds its content or most of it. */
export const uncommittedRemovalsOf: (workspace: Workspace) => Change[] = oncePer((workspace) => {
  const history = workspace.revision === undefined ? historyOf(workspace) : undefined;
  if (!history) return [];
  const committed = filesAtHead(history);
  const gone = [...committed].filter(([path]) => workspace.index.hasFolder(path) || !isPresent(workspace, path));
  const fresh = gone.length === 0 ? [] : workspace.index.paths.filter((path) => !committed.has(path));
  const files = fewOf(
    fresh,
    gone.map(([path]) => path),
  ).flatMap((path) => {
    const file = workspace.peek(workspace.absolute(path));
    return file ? { path, file } : [];
  });
  const byId = groupBy(files, ({ file }) => blobIdOf(history, file));
  const changes = gone.map(([from, blob]): Change => {
    const copies = byId.get(blob) ?? [];
    const namesakes = copies.filter(({ path }) => nameOf(path) === nameOf(from));
    const [copy, other] = namesakes.length > 0 ? namesakes : copies;
    return { commit: undefined, from, blob, to: other ? undefined : copy?.path };
  });
  const taken = new Set(changes.map(({ to }) => to));
  return withEditedMoves(
    history,
    changes,
    files.filter(({ path }) => !taken.has(path)),
  );
});

function fewOf(fresh: string[], gone: string[]): string[] {
  if (fresh.length <= MAX_NEW_FILES) return fresh;
  const [names, folders] = [new Set(gone.map(nameOf)), new Set(gone.map(parentOf))];
  const near = fresh.filter((path) => names.has(nameOf(path)) || folders.has(parentOf(path)));
  return near.length > MAX_NEW_FILES ? [] : near;
}

// As git does: a file has moved when one new file has more than half of its lines.
function withEditedMoves(history: History, changes: Change[], fresh: { path: string; file: SourceFile }[]): Change[] {
  const open = changes.filter(({ to }) => to === undefined).map(({ from }) => ({ commit: history.head, path: from }));
  if (fresh.length === 0 || open.length * fresh.length > MAX_COMPARISONS) return changes;
  const linesOf = (text: string): Set<string> => new Set(splitLines(text).filter((line) => /\w/.test(line)));
  const textOf = textsAt(history, open);
  const candidates = fresh
    .filter(({ file }) => file.bytes.length <= MAX_TEXT_BYTES)
    .map(({ path, file }) => ({ path, lines: linesOf(file.decoded.text) }));
  return changes.map((change) => {
    if (change.to !== undefined) return change;
    const old = [...linesOf(textOf({ commit: history.head, path: change.from }) ?? '')];
    const [like, other] = candidates.filter(
      ({ lines }) => old.filter((line) => lines.has(line)).length > Math.max(old.length, lines.size) / 2,
    );
    return { ...change, to: other ? undefined : like?.path };
  });
}
