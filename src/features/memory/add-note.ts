import type { SectionKey } from '../../config/memory-schema.js';
import { AgentbriefError } from '../../text/errors.js';
import { printableLine } from '../../text/printable.js';
import { maskSecrets } from '../../text/secrets.js';
import { counted, formatNumber } from '../../text/words.js';
import { type CheckRequest, refuseToRun, runChecks } from './checks.js';
import { type Check, formatCheck } from './format/check-line.js';
import { localDate } from './format/dates.js';
import { NOTE_SECTIONS } from './format/headings.js';
import { type Journal, journalHead } from './format/journal.js';
import { asCode, asList, asProse, NOTHING, oneLine } from './format/prose.js';
import { isMergedByUnion } from './merge.js';
import { Screen } from './screen.js';
import type { Store } from './store.js';
import { type Files, updateFiles } from './update.js';
import { Repository } from './world/repository.js';
import type { Runner } from './world/run-command.js';
import { type Difference, differencesBetween, findCommit } from './world/work-tree.js';

const MAX_TITLE_LENGTH = 200;
const MAX_LISTED_FILES = 20;

export interface NoteRequest extends CheckRequest {
  title: string;
  result: string;
  next: string;
  decisions?: string[] | undefined;
  notTouched?: string[] | undefined;
  blockers?: string[] | undefined;
  /** Files committed since this revision count as changed too. */
  since?: string | undefined;
}

/** Who writes, where and when. */
export interface Occasion {
  cwd: string;
  now: Date;
  /** Without it, a request with a check or a probe to run is refused. */
  run?: Runner | undefined;
}

/** Markdown for each section. */
export type NoteBodies = Partial<Record<SectionKey, string | undefined>>;

export interface AddedNote {
  path: string;
  date: string;
  title: string;
  changedFiles: string[];
  checks: Check[];
  warnings: string[];
}

export async function addNote(store: Store, request: NoteRequest, occasion: Occasion): Promise<AddedNote> {
  const { cwd, now, run = refuseToRun } = occasion;
  const { journalPath: path, workspace } = store;
  const screen = new Screen(workspace);
  const title = screenTitle(screen, request.title);
  const bodies: NoteBodies = {
    result: asProse(screen.pass('the result', request.result)),
    decisions: asList(screen.passEach('a decision', request.decisions)),
    notTouched: asList(screen.passEach('an untouched part', request.notTouched)),
    blockers: asList(screen.passEach('a blocker', request.blockers)),
    next: asProse(screen.pass('the next step', request.next)),
  };
  store.realPathOf(path);
  const base = request.since === undefined ? undefined : findCommit(workspace.root, request.since);
  if (request.since !== undefined && !base) {
    throw new AgentbriefError(`git does not know the commit "${request.since}"; check its spelling`);
  }
  // Checks can take minutes, so a journal that cannot take the note says so first.
  if (request.checks?.length) store.readJournal();

  const checks = await runChecks(store, request, screen, { cwd, folder: workspace.relative(cwd) }, run);
  const repository = new Repository(store);
  const changed = changedFilesOf(repository, base);
  bodies.changedFiles = changedFilesText(repository, changed);
  bodies.checks = asList(checks.map(formatCheck)) || 'Not run.';

  const date = localDate(now);
  updateFiles(store, 'note', (files) => addEntry(store, files, `${date} — ${title}`, bodies));
  if (isMergedByUnion(workspace.root, path)) {
    screen.warnings.add(`${path} has merge=union, under which git mixes notes; "agentbrief memory setup" turns it off`);
  }
  return { path, date, title, changedFiles: changed.map((file) => file.path), checks, warnings: [...screen.warnings] };
}

export function addEntry(store: Store, files: Files, heading: string, bodies: NoteBodies): void {
  const path = store.journalPath;
  const text = files.read(path) ?? '';
  const journal = store.parseJournal(path, text.trim() ? text : text + journalHead());
  const updated = journal.withEntries([formatEntry(journal, heading, bodies)]);
  if (store.parseJournal(path, updated).entries.length <= journal.entries.length) {
    throw new AgentbriefError(`${path} ends in a code block or comment that would hide the note; close it first`);
  }
  files.write(path, updated);
}

function screenTitle(screen: Screen, typed: string): string {
  const title = oneLine(screen.pass('the title', typed));
  if (title.length <= MAX_TITLE_LENGTH) return title;
  const size = counted(title.length, 'character');
  throw new AgentbriefError(`the title has ${size}, and the limit is ${MAX_TITLE_LENGTH}; put the rest in --result`);
}

function changedFilesOf(repository: Repository, base?: string): Difference[] {
  const { root, workTree } = repository;
  const committed = base && workTree?.commit ? differencesBetween(root, base, workTree.commit) : [];
  const all = [...repository.withoutMemory(committed), ...(workTree?.uncommitted ?? [])];
  const movedAway = new Set(all.map(({ from }) => from));
  const byPath = new Map(all.map((difference) => [difference.path, difference]));
  return [...byPath.values()].filter(({ kind, path }) => kind !== 'deleted' || !movedAway.has(path));
}

export function changedFilesText(
  repository: Repository,
  files: readonly Difference[] = changedFilesOf(repository),
): string {
  if (!repository.workTree) return 'Unknown: this is no git repository.';
  const name = (path: string): string => asCode(printableLine(maskSecrets(path)));
  const lines = files.slice(0, MAX_LISTED_FILES).map(({ kind, path, from }) => {
    const remark = from ? `moved from ${name(from)}` : kind;
    return name(path) + (remark === 'changed' ? '' : ` (${remark})`);
  });
  const rest = files.length - lines.length;
  return asList(rest > 0 ? [...lines, `and ${formatNumber(rest)} more`] : lines);
}

// It takes after the newest entry: the same depth, and headings in the same language.
function formatEntry(journal: Journal, heading: string, bodies: NoteBodies): string {
  const [newest] = journal.newestFirst();
  const known = newest ? journal.sectionsOf(newest).filter(({ key }) => key) : [];
  const marks = '#'.repeat(Math.min(newest?.depth ?? 2, 5));
  const sections = NOTE_SECTIONS.map(
    (key) => `${marks}# ${journal.source.headings.nameOf(key, known)}\n\n${bodies[key] || NOTHING}`,
  );
  return [`${marks} ${heading}`, ...sections].join('\n\n');
}
