import { structuredPatch } from 'diff';
import { decodeText } from '../text/encoding.js';
import { splitLines } from '../text/lines.js';
import { printableLine } from '../text/printable.js';
import { maskSecrets } from '../text/secrets.js';
import { compareText, counted } from '../text/words.js';
import type { Edit, FileState } from '../workspace/edited-source.js';
import type { Paint } from './paint.js';

/** Past this many changed lines, finding the shortest diff takes too long, and the file is shown as replaced. */
const MAX_EDIT_LENGTH = 4000;
/** Past this many files, a kind of small change that many share is shown only for the first few. */
const MAX_ALIKE = 5;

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

/** A unified diff to read. A link takes one line, and a thousand equal changes take a few. */
export function diffLines(edits: readonly Edit[], paint: Paint): string[] {
  const seen = new Map<string, number>();
  const lines = inPathOrder(edits).flatMap((edit) => {
    const hunks = hunkLines(edit);
    const key = [edit.after.kind === 'link' ? edit.after.target : actionOf(edit), ...hunks].join('\n');
    seen.set(key, (seen.get(key) ?? 0) + 1);
    if ((seen.get(key) ?? 0) > MAX_ALIKE) return [];
    return [...headerLines(edit, hunks.length > 0).map(paint.bold), ...hunks.map((line) => painted(line, paint))];
  });
  const folded = [...seen.values()].reduce((total, count) => total + Math.max(0, count - MAX_ALIKE), 0);
  if (folded > 0) lines.push(paint.dim(`and the same in ${counted(folded, 'more file')}; --format json lists all`));
  return lines;
}

function inPathOrder(edits: readonly Edit[]): Edit[] {
  return edits.toSorted((a, b) => compareText(a.path, b.path));
}

function headerLines({ path, before, after }: Edit, hasHunks: boolean): string[] {
  const name = (side: string, state: FileState): string => {
    if (state.kind === 'absent') return '/dev/null';
    return printableLine(state.kind === 'link' ? `${side}/${path} -> ${state.target} (link)` : `${side}/${path}`);
  };
  const added = `+++ ${name('b', after)}`;
  return before.kind === 'absent' && !hasHunks ? [added] : [`--- ${name('a', before)}`, added];
}

// Masked before it is cut into lines, since a key may span several and show only in part.
function hunkLines({ before, after }: Edit): string[] {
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

function painted(line: string, paint: Paint): string {
  if (line.startsWith('+')) return paint.green(line);
  if (line.startsWith('-')) return paint.red(line);
  return line.startsWith('@@') ? paint.cyan(line) : line;
}
