import { Lines, type Span } from '../../text/lines.js';
import { maskSecrets } from '../../text/secrets.js';
import type { Store } from './store.js';

export interface Match {
  kind: 'note' | 'checkpoint';
  path: string;
  line: number;
  date: string | undefined;
  title: string;
  /** The lines that hold one of the words. */
  lines: { line: number; text: string }[];
}

/** Checkpoints, then notes and archived notes from the newest, that hold every one of the words in any letter case. */
export function searchMemory(store: Store, words: readonly string[]): Match[] {
  const needles = words.flatMap((word) => searchable(word).split(/\s+/)).filter(Boolean);
  const matches: Match[] = [];
  const look = (text: string, lines: Lines, span: Span, about: Omit<Match, 'line' | 'lines'>): void => {
    const haystack = `${about.date ?? ''} ${searchable(about.title + text.slice(span.start, span.end))}`;
    if (!needles.every((needle) => haystack.includes(needle))) return;
    const { line } = lines.positionAt(span.start);
    const own = new Lines(maskSecrets(text.slice(span.start, span.end)));
    const all = Array.from({ length: own.count }, (_, i) => ({ line: line + i, text: own.textOf(i + 1).trim() }));
    const holding = all.slice(1).filter((it) => needles.some((needle) => searchable(it.text).includes(needle)));
    matches.push({ ...about, line, lines: holding });
  };
  for (const { name, path, checkpoint } of store.readTasks().tasks) {
    const { text, date, stateBlock } = checkpoint;
    const span = { start: 0, end: stateBlock?.start ?? text.length };
    look(text, new Lines(text), span, { kind: 'checkpoint', path, date, title: name });
  }
  for (const path of [store.journalPath, store.archivePath]) {
    const journal = store.readJournal(path);
    const lines = new Lines(journal.text);
    for (const entry of journal.newestFirst()) {
      look(journal.text, lines, entry, { kind: 'note', path, date: entry.date, title: entry.title });
    }
  }
  return matches;
}

function searchable(text: string): string {
  return text.normalize('NFKC').toLowerCase().replaceAll('ё', 'е');
}
