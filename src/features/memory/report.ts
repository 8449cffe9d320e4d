import type { Paint } from '../../text/paint.js';
import { printableLine } from '../../text/printable.js';
import { tableLines } from '../../text/table.js';
import { counted, formatNumber } from '../../text/words.js';
import type { AddedNote } from './add-note.js';
import type { Archived } from './archive.js';
import { type Check, formatCheck } from './format/check-line.js';
import { excerptOf } from './format/prose.js';
import type { Resolved } from './merge.js';
import { mergedLines, titleOf } from './report-resume.js';
import type { SavedCheckpoint } from './save-checkpoint.js';
import type { Match } from './search.js';
import type { NoteSummary, TaskSummary } from './summaries.js';
import { placeOf } from './tasks.js';
import { shortId } from './world/repository.js';

const MAX_MATCHING_LINES = 3;

export function addedNoteLines(note: AddedNote, paint: Paint): string[] {
  const files = counted(note.changedFiles.length, 'changed file');
  return [printableLine(`Added "${titleOf(note)}" to ${note.path}, with ${files}.`), ...checkLines(note.checks, paint)];
}

export function savedCheckpointLines(saved: SavedCheckpoint, paint: Paint): string[] {
  const { name, path, isNew, status, repositories, checks, probes } = saved;
  const places = repositories.map(({ path: folder, branch, commit, uncommitted, files }) => {
    const place = [branch, commit && `at ${shortId(commit)}`].filter(Boolean).join(' ') || 'no git repository';
    const inPlay = `${counted(uncommitted.length + files.length, 'file')} in play`;
    return `  ${folder === '.' ? '' : `${folder}: `}${place}; ${inPlay}, ${formatNumber(uncommitted.length)} uncommitted`;
  });
  return [
    ...[`${isNew ? 'Saved' : 'Updated'} ${name} (${status}) in ${path}.`, ...places].map(printableLine),
    ...(saved.setAside ? [printableLine(`The finished task of that name is now in ${saved.setAside}.`)] : []),
    ...(saved.note ? [printableLine(`Added its note to ${saved.note}.`)] : []),
    ...checkLines(checks, paint),
    ...probes.map(({ command, output }) => `  \`${printableLine(command)}\` printed "${excerpt(output)}"`),
  ];
}

export function listLines(
  tasks: readonly TaskSummary[],
  notes: readonly NoteSummary[],
  total: number,
  paint: Paint,
): string[] {
  if (tasks.length + total === 0) return ['No checkpoint and no note yet. Start with "agentbrief note".'];
  const taskRows = tasks.map((task) => [
    ...[task.name, task.status, task.date ?? ''].map(excerpt),
    printableLine(placeOf(task)),
    excerpt(task.next),
  ]);
  const noteRows = notes.map(({ date = 'undated', title, next }) => [date, title, next].map(excerpt));
  const table = (head: string[], rows: string[][]): string[] =>
    rows.length > 0 ? [...tableLines([head.map(paint.dim), ...rows]), ''] : [];
  return [
    ...table(['checkpoint', 'status', 'date', 'where', 'next step'], taskRows),
    ...table(['date', 'note', 'next step'], noteRows),
    ...mergedLines(tasks),
    paint.dim(`${counted(tasks.length, 'checkpoint')}; ${shownOf(notes.length, total, 'note')}`),
  ];
}

export function searchLines(matches: readonly Match[], total: number, paint: Paint): string[] {
  if (total === 0) return ['No note or checkpoint holds all of these words.'];
  const lines = matches.flatMap((match) => [
    `${paint.bold(excerpt(titleOf(match)))}  ${paint.dim(`${printableLine(match.path)}:${match.line}`)}`,
    ...match.lines.slice(0, MAX_MATCHING_LINES).map(({ text }) => `  ${excerpt(text)}`),
  ]);
  return [...lines, '', paint.dim(shownOf(matches.length, total, 'match', 'matches'))];
}

export function archivedLine({ from, to, moved, kept }: Archived, isDryRun: boolean): string {
  if (moved === 0)
    return printableLine(`Nothing to archive: ${from} holds ${counted(kept, 'note')}. See --keep and --before.`);
  return printableLine(
    `${isDryRun ? 'Would move' : 'Moved'} ${counted(moved, 'note')} to ${to}, leaving ${formatNumber(kept)} in ${from}.`,
  );
}

export function resolvedLines(resolved: readonly Resolved[]): string[] {
  if (resolved.length === 0) return ['No note or checkpoint has a merge conflict.'];
  const lines = resolved.map(({ path, notes, theirs }) => {
    if (theirs) return `Kept this side in ${path}, and the other in ${theirs}. Delete the one that is out of date.`;
    return `Resolved ${path}${notes === undefined ? '' : `: ${counted(notes, 'note')}, each one whole`}.`;
  });
  const isStaged = resolved.some((file) => file.isStaged);
  return [...lines.map(printableLine), ...(isStaged ? ['The result is staged; go on with your merge or rebase.'] : [])];
}

function checkLines(checks: readonly Check[], paint: Paint): string[] {
  const marks = { passed: paint.green('✓'), failed: paint.red('✗'), claimed: '?', 'not-run': '?' };
  return checks.map((check) => `${marks[check.outcome]} ${printableLine(formatCheck(check))}`);
}

function shownOf(shown: number, total: number, singular: string, plural?: string): string {
  const all = counted(total, singular, plural);
  return shown < total ? `the newest ${formatNumber(shown)} of ${all}; --all shows the rest` : all;
}

function excerpt(text: string): string {
  return printableLine(excerptOf(text));
}
