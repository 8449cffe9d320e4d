// Notes and checkpoints as plain data. A section that is missing, or says "None", is an empty text.
import type { SectionKey } from '../../config/memory-schema.js';
import type { Status } from './format/checkpoint.js';
import { CHECKPOINT_SECTIONS, NOTE_SECTIONS } from './format/headings.js';
import type { Entry, Journal } from './format/journal.js';
import { saysNothing } from './format/prose.js';
import { COMMIT_ID } from './format/recorded-state.js';
import { type Section, textOf } from './format/sections.js';
import type { Task } from './store.js';

type Texts<Key extends SectionKey> = Record<Key, string> & { otherSections: { heading: string; text: string }[] };

export interface NoteSummary extends Texts<(typeof NOTE_SECTIONS)[number]> {
  path: string;
  date: string | undefined;
  title: string;
  /** What stands before its first section. */
  introduction: string;
}

export interface TaskSummary extends Texts<(typeof CHECKPOINT_SECTIONS)[number]> {
  name: string;
  path: string;
  status: Status;
  date: string | undefined;
  savedAt: string | undefined;
  branch: string | undefined;
  commit: string | undefined;
  /** Absent for a task in this worktree. */
  location?: Location | undefined;
  /** The branch that an open task's own was merged into. */
  mergedInto?: string | undefined;
}

/** Where a task lives: another worktree, or a branch that is checked out nowhere. */
export interface Location {
  branch: string | undefined;
  worktree?: string;
  /** The shell command that leads there. */
  command: string;
}

export function summariseNote(path: string, journal: Journal, entry: Entry): NoteSummary {
  const sections = journal.sectionsOf(entry);
  const introduction = journal.introductionOf(entry, sections);
  return { path, date: entry.date, title: entry.title, introduction, ...textsOf(sections, NOTE_SECTIONS) };
}

export function summariseTask({ name, path, checkpoint }: Task): TaskSummary {
  const { status, date, state, sections } = checkpoint;
  const own = state?.repositories.find((snapshot) => snapshot.path === '.');
  const [branch, id] = (['branch', 'commit'] as const).map((key) => /[^\s`]+/.exec(checkpoint.textOf(key))?.[0]);
  const place = own ?? { branch, commit: id && COMMIT_ID.test(id) ? id : undefined };
  const head = { name, path, status, date, savedAt: state?.savedAt, branch: place.branch, commit: place.commit };
  return { ...head, ...textsOf(sections, CHECKPOINT_SECTIONS) };
}

function textsOf<Key extends SectionKey>(sections: readonly Section[], keys: readonly Key[]): Texts<Key> {
  const texts = keys.map((key) => [key, saysNothing(textOf(sections, key)) ? '' : textOf(sections, key)]);
  const others = sections.filter(({ key, text }) => key === undefined && text !== '');
  return { ...Object.fromEntries(texts), otherSections: others.map(({ label, text }) => ({ heading: label, text })) };
}
