import { oncePer } from '../text/collections.js';
import { historyGapOf } from '../workspace/history/history.js';
import type { Workspace } from '../workspace/workspace.js';

const NOTES = {
  'no-git': 'Without git history fewer stale references are found; run this in a git clone',
  shallow: 'This clone is shallow, and its history would find more stale references; run "git fetch --unshallow"',
  partial: 'This clone is partial, and its history would find more stale references; clone it without --filter',
};

/** One line that says how to get the history, where some of it is missing. */
export const historyNoteOf: (workspace: Workspace) => string | undefined = oncePer((workspace) => {
  const gap = historyGapOf(workspace);
  return gap && NOTES[gap];
});
