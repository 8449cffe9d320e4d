import { structuredPatch } from 'diff';
import { groupBy } from '../text/collections.js';
import { decodeText } from '../text/encoding.js';
import { splitLines } from '../text/lines.js';
import type { Paint } from '../text/paint.js';
import { printableLine } from '../text/printable.js';
import { maskSecrets } from '../text/secrets.js';
import { compareText, counted } from '../text/words.js';
import type { Edit, FileState } from '../workspace/edited-source.js';
import { nameOf } from '../workspace/paths.js';

/** Past this many changed lines, finding the shortest diff takes too long, and the file is shown as replaced. */
const MAX_EDIT_LENGTH = 4000;
/** A change that more files than this share is shown only for the first few. */
const MAX_ALIKE = 12;
const FIRST_FEW = 3;
/** Hook commands in settings fill many screen lines. */
const MAX_SETTINGS_WIDTH = 160;
const MINIFIED = /^.{2000}/m;

export type Action = 'create' | 'change' | 'remove';

export interface EditJson {
  path: string;
  action: Action;
  /** Set when the path becomes a link. */
  linkTarget?: string;
  /** Unified, without the file header. */
  diff: string;
}

export function actionOf({ before, after }: Edit): Action {
  if (before.kind === 'absent') return 'create';
  return after.kind === 'absent' ? 'remove' : 'change';
}

export function editsJson(edits: readonly Edit[]): EditJson[] {
  return inPathOrder(edits).map((edit) => ({
    path: edit.path,
    action: actionOf(edit),
    ...(edit.after.kind === 'link' && { linkTarget: edit.after.target }),
    diff: hunkLines(edit).join('\n'),
  }));
}

/** A unified diff to read. A link or a file that moves whole takes a line or two, and equal changes are folded. */
export function diffLines(edits: readonly Edit[], paint: Paint): string[] {
  const origins = originsOf(edits);
  const moved = new Set(origins.values());
  const shown = inPathOrder(edits).map((edit) => {
    const origin = origins.get(edit);
    const hunks = origin || moved.has(edit) ? [] : hunkLines(edit);
    const header = origin
      ? [printableLine(`+++ b/${edit.path} (the text of ${origin.path}, unchanged)`)]
      : headerLines(edit, hunks);
    const likeness = [nameOf(edit.path), edit.before.kind, edit.after.kind, ...hunks].join('\n');
    return {
      name: printableLine(nameOf(edit.path)),
      likeness,
      lines: [...header.map(paint.bold), ...hunks.map((line) => painted(shortened(line, edit.path), paint))],
    };
  });
  const groups = groupBy(shown, ({ likeness }) => likeness);
  return shown.flatMap((item) => {
    const group = groups.get(item.likeness) ?? [item];
    if (group.length <= MAX_ALIKE || group.slice(0, FIRST_FEW).includes(item)) return item.lines;
    const more = counted(group.length - FIRST_FEW, 'more folder');
    return item === group[FIRST_FEW]
      ? paint.dim(`and the same for ${item.name} in ${more}; --format json lists all`)
      : [];
  });
}

/** For each new file with the very bytes of one that goes, that one's edit. */
function originsOf(edits: readonly Edit[]): Map<Edit, Edit> {
  const bytesOf = (state: FileState): string => (state.kind === 'file' ? state.bytes.toString('latin1') : '');
  const sorted = inPathOrder(edits);
  const going = groupBy(
    sorted.filter(({ after }) => after.kind !== 'file'),
    ({ before }) => bytesOf(before),
  );
  going.delete('');
  const origins = new Map<Edit, Edit>();
  for (const edit of sorted.filter(({ before }) => before.kind === 'absent')) {
    const origin = going.get(bytesOf(edit.after))?.shift();
    if (origin) origins.set(edit, origin);
  }
  return origins;
}

function inPathOrder(edits: readonly Edit[]): Edit[] {
  return edits.toSorted((a, b) => compareText(a.path, b.path));
}

function headerLines({ path, before, after }: Edit, hunks: readonly string[]): string[] {
  const name = (side: string, state: FileState): string => {
    if (state.kind === 'absent') return '/dev/null';
    return printableLine(state.kind === 'link' ? `${side}/${path} -> ${state.target} (link)` : `${side}/${path}`);
  };
  const added = `+++ ${name('b', after)}`;
  return before.kind === 'absent' && hunks.length === 0 ? [added] : [`--- ${name('a', before)}`, added];
}

// Masked before it is cut into lines, since a key may span several and show only in part.
function hunkLines({ path, before, after }: Edit): string[] {
  const script = [after, before].find((state) => state.kind === 'file');
  if (script && /\.[cm]?js$/.test(path) && MINIFIED.test(script.bytes.toString())) {
    return [`(${counted(script.bytes.length, 'byte')} of generated code, not shown)`];
  }
  const [old = '', next = ''] = [before, after].map((state) =>
    state.kind === 'file' ? maskSecrets(decodeText(state.bytes).text).replace(/\r\n?/g, '\n') : '',
  );
  const patch = structuredPatch('', '', old, next, '', '', { context: 2, maxEditLength: MAX_EDIT_LENGTH });
  if (!patch) return wholeHunk(old, next);
  return patch.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${rangeOf(oldStart, oldLines)} +${rangeOf(newStart, newLines)} @@`,
    ...lines,
  ]);
}

function wholeHunk(old: string, next: string): string[] {
  const marked = (mark: string, text: string): string[] =>
    text === '' ? [] : splitLines(text.replace(/\n$/, '')).map((line) => mark + line);
  const [removed, added] = [marked('-', old), marked('+', next)];
  return [`@@ -${rangeOf(1, removed.length)} +${rangeOf(1, added.length)} @@`, ...removed, ...added];
}

function rangeOf(start: number, count: number): string {
  return `${count === 0 ? start - 1 : start},${count}`;
}

function shortened(line: string, path: string): string {
  return /\.jsonc?$/.test(path) && line.length > MAX_SETTINGS_WIDTH ? `${line.slice(0, MAX_SETTINGS_WIDTH)}…` : line;
}

function painted(line: string, paint: Paint): string {
  if (line.startsWith('+')) return paint.green(line);
  if (line.startsWith('-')) return paint.red(line);
  return line.startsWith('@@') ? paint.cyan(line) : line;
}
