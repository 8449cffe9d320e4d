import type { SectionKey } from '../config/memory-schema.js';
import { conflictOffsetOf } from '../features/memory/format/conflict-markers.js';
import type { Entry, Journal } from '../features/memory/format/journal.js';
import { excessOfSection, LOG_LIMIT } from '../features/memory/format/pasted-log.js';
import { type Section, type Source, textOf } from '../features/memory/format/sections.js';
import { isMeantAsTask, Store } from '../features/memory/store.js';
import { AgentbriefError } from '../text/errors.js';
import { Lines } from '../text/lines.js';
import { findSecrets } from '../text/secrets.js';
import { listed } from '../text/words.js';
import type { Project } from './project.js';
import type { Report, Rule } from './rule.js';

type Flaw = Pick<Report, 'severity' | 'message' | 'help'> & { offset: number };

export const badNote: Rule = {
  id: 'bad-note',
  summary: 'A note or checkpoint without its sections, or with a pasted log, a secret or a merge conflict.',
  needs: 'project',
  *check({ workspace }: Project): Generator<Report> {
    const store = new Store(workspace);
    for (const path of [store.journalPath, store.archivePath, ...store.checkpointPaths()]) {
      const file = workspace.read(workspace.absolute(path));
      if (!file) continue;
      const { text } = file.decoded;
      const lines = new Lines(text);
      for (const { offset, ...flaw } of flawsOf(store, path, text)) {
        yield { ...flaw, ...lines.positionAt(offset), file: workspace.relative(file.real), agents: [] };
      }
    }
  },
};

function flawsOf(store: Store, path: string, text: string): Flaw[] {
  const conflict = conflictOffsetOf(text);
  if (conflict !== undefined) {
    const help = 'run "agentbrief memory merge", which keeps every entry whole';
    return [{ severity: 'error', offset: conflict, message: 'a merge conflict is not resolved', help }];
  }
  try {
    // Nobody resumes from the archive, so only what must not be committed at all matters there.
    if (store.isArchive(path)) return secretsIn(text);
    if (store.isCheckpoint(path)) return checkpointFlaws(store, path);
    const journal = store.parseJournal(path, text);
    return [...secretsIn(text), ...journal.entries.flatMap((entry) => entryFlaws(journal, entry))];
  } catch (error) {
    if (!(error instanceof AgentbriefError)) throw error;
    const [message = '', help = ''] = error.message.split('; ');
    return [warning(0, message, help)];
  }
}

function entryFlaws(journal: Journal, entry: Entry): Flaw[] {
  const { source } = journal;
  const sections = journal.sectionsOf(entry);
  const introduction = journal.introductionOf(entry, sections);
  const date = entry.typedDate ? `"${entry.typedDate}" is not one certain day` : 'this note has no date';
  return [
    ...(entry.date ? [] : [warning(entry.start, date, 'start its heading with the date as YYYY-MM-DD')]),
    ...missingSections(source, 'note', entry.start, sections, ['result', 'next']),
    ...logIn(entry.start, 'this note', introduction),
    ...sectionFlaws(sections),
  ];
}

function checkpointFlaws(store: Store, path: string): Flaw[] {
  const task = store.readTask(path);
  if (!isMeantAsTask(task, store.checkpointFolder)) return [];
  const { source, sections, status, stateFault, stateBlock, text } = task.checkpoint;
  const needed: SectionKey[] = status === 'complete' ? ['goal'] : ['goal', 'next'];
  const help = 'fix the block, or delete it and save the checkpoint again';
  return [
    ...secretsIn(text),
    ...missingSections(source, 'checkpoint', 0, sections, needed),
    ...sectionFlaws(sections),
    ...(stateFault
      ? [warning(stateBlock?.start ?? 0, `the recorded state cannot be read, as ${stateFault}`, help)]
      : []),
  ];
}

function missingSections(
  { headings }: Source,
  kind: string,
  offset: number,
  sections: readonly Section[],
  keys: readonly SectionKey[],
): Flaw[] {
  const names = keys.filter((key) => textOf(sections, key) === '').map((key) => `"${headings.nameOf(key, sections)}"`);
  if (names.length === 0) return [];
  const help = 'add what is missing, or name your own headings under memory.headings in agentbrief.json';
  return [warning(offset, `this ${kind} lacks ${listed(names)}`, help)];
}

function sectionFlaws(sections: readonly Section[]): Flaw[] {
  const repeated = sections.find(({ key }, i) => key && sections.findIndex((other) => other.key === key) < i);
  const help = 'keep one; if a merge has mixed two entries, restore both from git';
  return [
    ...(repeated ? [warning(repeated.start, `"${repeated.label}" comes twice, and only the first is read`, help)] : []),
    ...sections.flatMap(({ start, label, text }) => logIn(start, `"${label}"`, text)),
  ];
}

function logIn(offset: number, what: string, text: string): Flaw[] {
  const excess = excessOfSection(text);
  const help = `keep the log elsewhere and record what it shows; the limit is ${LOG_LIMIT}`;
  return excess ? [warning(offset, `${what} holds what looks like a pasted log (${excess})`, help)] : [];
}

function secretsIn(text: string): Flaw[] {
  return findSecrets(text).map(({ kind, start }) =>
    warning(start, `this holds a secret (${kind})`, 'revoke it, and say only where it is kept'),
  );
}

function warning(offset: number, message: string, help: string): Flaw {
  return { severity: 'warning', offset, message, help };
}
