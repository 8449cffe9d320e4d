import { AgentbriefError } from '../../text/errors.js';
import { replaceSpans } from '../../text/lines.js';
import { type Entry, identitiesOf, type Journal, journalHead } from './format/journal.js';
import type { Store } from './store.js';
import { updateFiles } from './update.js';

export interface ArchiveRequest {
  /** How many of the newest notes stay in any case. */
  keep: number;
  /** Only notes from before this day move. */
  before?: string | undefined;
  dryRun?: boolean | undefined;
}

export interface Archived {
  from: string;
  to: string;
  moved: number;
  kept: number;
}

/** Moves old notes, word for word. */
export function archiveNotes(store: Store, request: ArchiveRequest): Archived {
  const { journalPath: from, archivePath: to } = store;
  const oldOnes = (journal: Journal): Entry[] =>
    journal
      .newestFirst()
      // A permanent section, such as "Current status", can look like a note that lacks its date.
      .filter(({ typedDate }) => typedDate !== undefined)
      .slice(request.keep)
      .filter(({ date }) => !request.before || (date !== undefined && date < request.before))
      .reverse();
  const outcomeOf = (journal: Journal): Archived => {
    const moved = oldOnes(journal).length;
    return { from, to, moved, kept: journal.entries.length - moved };
  };
  const outcome = outcomeOf(store.readJournal());
  if (request.dryRun || outcome.moved === 0) return outcome;
  if (store.realPathOf(to) === store.realPathOf(from))
    throw new AgentbriefError(`${to} is a link to ${from}; delete it`);

  return updateFiles(store, 'memory archive', (files) => {
    const text = files.read(from) ?? '';
    const journal = store.parseJournal(from, text);
    const entries = oldOnes(journal);
    const cuts = entries.map(({ start, end }) => ({ start, end, text: '' }));
    files.write(from, replaceSpans(text, cuts));
    files.write(to, withCopies(store, files.read(to) ?? journalHead('Archived session notes'), journal, entries));
    return outcomeOf(journal);
  });
}

function withCopies(store: Store, text: string, journal: Journal, entries: readonly Entry[]): string {
  const archive = store.parseJournal(store.archivePath, text);
  const known = identitiesOf(archive);
  const missing = [...identitiesOf(journal, entries)].filter(([identity]) => !known.has(identity));
  const updated = archive.withEntries(missing.map(([, entry]) => journal.textOf(entry)));
  if (missing.length === 0 || store.parseJournal(store.archivePath, updated).entries.length > known.size)
    return updated;
  throw new AgentbriefError(
    `${store.archivePath} ends in a code block or comment that would hide notes; close it first`,
  );
}
