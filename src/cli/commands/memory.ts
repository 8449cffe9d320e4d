import { archiveNotes } from '../../features/memory/archive.js';
import { findDate } from '../../features/memory/format/dates.js';
import { resolveConflicts } from '../../features/memory/merge.js';
import { archivedLine, listLines, resolvedLines, searchLines } from '../../features/memory/report.js';
import { searchMemory } from '../../features/memory/search.js';
import { summariseNote } from '../../features/memory/summaries.js';
import { findTasks, overlapsOf } from '../../features/memory/tasks.js';
import { AgentbriefError } from '../../text/errors.js';
import type { ExitCode, Invocation } from '../invocation.js';
import { openStore, printOutcome } from './memory-input.js';

const USUALLY_KEPT = 20;

interface Extent {
  limit: number;
  all?: boolean;
}

export function list(invocation: Invocation, _args: [], { limit, all }: Extent): ExitCode {
  const store = openStore(invocation);
  const { all: tasks, open, unreadable } = findTasks(store);
  const entries = [store.journalPath, store.archivePath].flatMap((path) => {
    const journal = store.readJournal(path);
    return journal.newestFirst().map((entry) => ({ path, journal, entry }));
  });
  const shown = all ? entries : entries.slice(0, limit);
  const notes = shown.map(({ path, journal, entry }) => summariseNote(path, journal, entry));
  const checkpoints = tasks.map(({ summary }) => summary);
  const overlaps = open.flatMap((task, i) => overlapsOf(task, open.slice(i + 1)));
  const outcome = {
    checkpoints,
    notes,
    totalNotes: entries.length,
    warnings: [...unreadable, ...overlaps].map(({ message }) => message),
  };
  printOutcome(invocation, outcome, listLines(checkpoints, notes, entries.length, invocation.paint));
  return 0;
}

export function search(invocation: Invocation, [words]: [string[]], { limit, all }: Extent): ExitCode {
  const found = searchMemory(openStore(invocation), words);
  const matches = all ? found : found.slice(0, limit);
  if (invocation.format === 'json') invocation.printJson({ matches, total: found.length });
  else invocation.print(searchLines(matches, found.length, invocation.paint).join('\n'));
  return 0;
}

export function archive(
  invocation: Invocation,
  _args: [],
  flags: { keep?: number; before?: string; dryRun?: boolean },
): ExitCode {
  const before = flags.before && findDate(flags.before)?.date;
  if (flags.before !== undefined && !before)
    throw new AgentbriefError(`cannot read the date "${flags.before}"; write it as YYYY-MM-DD`);
  const { keep = before ? 1 : USUALLY_KEPT, dryRun = false } = flags;
  const archived = archiveNotes(openStore(invocation), { keep, before, dryRun });
  if (invocation.format === 'json') invocation.printJson({ ...archived, written: !dryRun && archived.moved > 0 });
  else invocation.print(archivedLine(archived, dryRun));
  return 0;
}

export function merge(invocation: Invocation): ExitCode {
  const resolved = resolveConflicts(openStore(invocation));
  if (invocation.format === 'json') invocation.printJson({ resolved });
  else invocation.print(resolvedLines(resolved).join('\n'));
  return 0;
}
