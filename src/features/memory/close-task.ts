// The end of a task: its note in the journal, and its file once the name goes to a new task.
import { addEntry, changedFilesText, type NoteBodies } from './add-note.js';
import { checksIn } from './evidence.js';
import { formatCheck } from './format/check-line.js';
import type { Checkpoint } from './format/checkpoint.js';
import { asList, asProse, saysNothing } from './format/prose.js';
import type { Store } from './store.js';
import type { Files } from './update.js';
import type { Repository } from './world/repository.js';

export interface Closing {
  name: string;
  date: string;
  checkpoint: Checkpoint;
  /** What follows the task. Its own last next step is done by now. */
  next: string | undefined;
  /** Absent when it is closed from another branch, whose changed files are not the task's. */
  repository: Repository | undefined;
}

export function addClosingNote(
  store: Store,
  files: Files,
  { name, date, checkpoint, next, repository }: Closing,
): void {
  const { checks, claims } = checksIn(checkpoint.textOf('done'));
  const result = [`Completed: ${checkpoint.textOf('goal') || name}`, asList(claims)].filter(
    (text) => !saysNothing(text),
  );
  const bodies: NoteBodies = {
    result: asProse(result.join('\n\n')),
    changedFiles: repository ? changedFilesText(repository) : 'Unknown: the task was closed from another branch.',
    checks: asList(checks.map(formatCheck)) || 'Not run.',
    next: next && asProse(next),
  };
  addEntry(store, files, `${date} — ${name}`, bodies);
}

/** Keeps a finished task whole, under its name and date. Returns that path. */
export function setAside(store: Store, files: Files, name: string, { text, date }: Checkpoint, today: string): string {
  const stem = `${store.checkpointFolder}/${name}-${date ?? today}`;
  let path = `${stem}.md`;
  for (let number = 2; files.read(path) !== undefined; number++) path = `${stem}-${number}.md`;
  files.write(path, text);
  return path;
}
