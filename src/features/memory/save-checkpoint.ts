import type { SectionKey } from '../../config/memory-schema.js';
import { unique } from '../../text/collections.js';
import { AgentbriefError } from '../../text/errors.js';
import { openMachine } from '../../workspace/open.js';
import { childOf } from '../../workspace/paths.js';
import type { Occasion } from './add-note.js';
import { type CheckRequest, refuseToRun, runChecks } from './checks.js';
import { addClosingNote, setAside } from './close-task.js';
import { checksIn } from './evidence.js';
import { type Check, formatCheck, isSameCommand, nameOfCommand, parseCheck } from './format/check-line.js';
import { Checkpoint, type Status } from './format/checkpoint.js';
import { localDate } from './format/dates.js';
import { asItem, asProse, itemsOf, NOTHING, saysNothing } from './format/prose.js';
import { formatState, type Probe, type Snapshot } from './format/recorded-state.js';
import { requestedRepository } from './other-repositories.js';
import { runProbes } from './probes.js';
import { recordState } from './record-state.js';
import { refuseSecrets, Screen } from './screen.js';
import { Store, taskNameOf } from './store.js';
import { summariseTask } from './summaries.js';
import { findTasks, overlapsOf, placeOf } from './tasks.js';
import { updateFiles } from './update.js';
import { Repository } from './world/repository.js';

const NAME = /^(?!(?:readme|con|nul|prn|aux|com\d|lpt\d)$)[\p{L}\p{N}][\p{L}\p{N}._ -]{0,79}(?<![. ])$/iu;

/** What is left out stays as it is. A text replaces the old one, and a list adds to it. */
export interface CheckpointRequest extends CheckRequest {
  name: string;
  status?: Status | undefined;
  goal?: string | undefined;
  state?: string | undefined;
  rollback?: string | undefined;
  next?: string | undefined;
  sources?: string[] | undefined;
  done?: string[] | undefined;
  boundaries?: string[] | undefined;
  probes?: string[] | undefined;
  /** Further files in play, absolute. */
  files?: string[] | undefined;
  /** Folders in the other repositories that the task spans, absolute and real. */
  repositories?: string[] | undefined;
}

export interface SavedCheckpoint {
  name: string;
  path: string;
  isNew: boolean;
  /** The journal, when closing the task added its note. */
  note?: string | undefined;
  /** Where the finished task that had this name is now. */
  setAside?: string | undefined;
  status: Status;
  repositories: Snapshot[];
  checks: Check[];
  probes: Probe[];
  warnings: string[];
}

export async function saveCheckpoint(
  store: Store,
  request: CheckpointRequest,
  occasion: Occasion,
): Promise<SavedCheckpoint> {
  const { cwd, now, run = refuseToRun } = occasion;
  const path = pathOf(store, request.name);
  const name = taskNameOf(path);
  const screen = new Screen(store.workspace);
  const applyWords = screenWords(screen, request);
  const open = (text: string | undefined): Checkpoint => openForUpdate(store, path, text, request);
  // Checks can take minutes, so whatever would stop the save shows first.
  open(store.readText(path));
  if (request.status === 'complete') store.readJournal();
  for (const folder of request.repositories ?? []) requestedRepository(store, folder);

  const place = { cwd, folder: store.workspace.relative(cwd) };
  const probes = await runProbes(request.probes ?? [], screen, place, run);
  const checks = await runChecks(store, request, screen, place, run);
  const own = new Repository(store);
  const others = (request.repositories ?? []).map((folder) => requestedRepository(store, folder));

  const date = localDate(now);
  const saved = updateFiles(store, 'checkpoint', (files): SavedCheckpoint => {
    const text = files.read(path);
    const old = open(text);
    const wasComplete = old.status === 'complete';
    // What the finished task did, checked and forbade says nothing about a new one.
    const isReused = wasComplete && request.goal !== undefined && applyWords(old).textOf('goal') !== old.textOf('goal');
    const isReopened = wasComplete && request.next !== undefined;
    let checkpoint = applyWords((isReused ? Checkpoint.blank(name, store.headings) : old).withSection('date', date));
    if (request.status || isReopened || !checkpoint.textOf('status'))
      checkpoint = checkpoint.withSection('status', request.status ?? 'active');
    checkpoint = checks.reduce(withCheck, checkpoint);
    const state = recordState(checkpoint, { own, others, files: request.files ?? [], cwd, checks, probes, now });
    refuseSecrets('the name of a file or branch', formatState({ ...state, probes: [], checks: [] }));
    checkpoint = checkpoint.withState(state);
    if (!checkpoint.state) throw new AgentbriefError(`${path} ends in a code block or comment; close it first`);
    files.write(path, checkpoint.text);

    const { status } = checkpoint;
    const isClosing = status === 'complete' && (isReused || !wasComplete);
    if (isClosing) {
      const { branch = own.workTree?.branch } = summariseTask({ name, path, checkpoint: old });
      const next = request.next === undefined ? undefined : checkpoint.textOf('next');
      const repository = isReused || branch === own.workTree?.branch ? own : undefined;
      addClosingNote(store, files, { name, date, checkpoint, next, repository });
    }
    return {
      name,
      path,
      isNew: text === undefined || isReused,
      note: isClosing ? store.journalPath : undefined,
      setAside: isReused ? setAside(store, files, name, old, date) : undefined,
      status,
      repositories: state.repositories,
      checks,
      probes,
      warnings: [...screen.warnings, ...(status === 'complete' ? [] : staleCheckWarnings(checkpoint))],
    };
  });
  return saved.status === 'complete'
    ? saved
    : { ...saved, warnings: [...saved.warnings, ...overlapWarnings(store, path)] };
}

function overlapWarnings({ workspace }: Store, path: string): string[] {
  const { open } = findTasks(new Store(openMachine(workspace.root, { home: workspace.root, env: {} })));
  const task = open.find((other) => other.path === path && !other.location);
  return task ? overlapsOf(task, open).map(({ message }) => message) : [];
}

// Otherwise the first to learn of them is the next session, as drift in a checkpoint that was just saved.
function staleCheckWarnings(checkpoint: Checkpoint): string[] {
  const stale = checkpoint.state?.checks.filter(({ isCurrent }) => !isCurrent) ?? [];
  return checksIn(checkpoint.textOf('done'))
    .checks.filter((check) => stale.some((other) => isSameCommand(other, check)))
    .map((check) => `${nameOfCommand(check)} ran on earlier files; give it again with --check to bring it up to date`);
}

function pathOf(store: Store, name: string): string {
  refuseSecrets('the name', name);
  const known = store.checkpointPathOf(name);
  if (known ?? NAME.test(name)) return known ?? childOf(store.checkpointFolder, `${name}.md`);
  throw new AgentbriefError(
    `"${name}" cannot name a checkpoint's file; use up to 80 letters, digits, "-", "_" and "."`,
  );
}

function openForUpdate(store: Store, path: string, text: string | undefined, request: CheckpointRequest): Checkpoint {
  if (!text?.trim()) {
    if (request.goal?.trim() && request.next?.trim()) return Checkpoint.blank(request.name, store.headings);
    const away = findTasks(store).open.find(({ name }) => name.toLowerCase() === request.name.toLowerCase())?.summary;
    if (away?.location) {
      throw new AgentbriefError(`${away.name} lives ${placeOf(away)}; get there with "${away.location.command}"`);
    }
    throw new AgentbriefError(`there is no checkpoint "${request.name}" yet; a new one needs --goal and --next`);
  }
  const checkpoint = store.parseCheckpoint(path, text);
  if (checkpoint.stateFault === undefined) return checkpoint;
  throw new AgentbriefError(
    `${path}: the recorded state cannot be read, as ${checkpoint.stateFault}; fix or delete that block`,
  );
}

/** Screens now, and returns what puts the words in later. */
function screenWords(screen: Screen, request: CheckpointRequest): (checkpoint: Checkpoint) => Checkpoint {
  const texts = [
    ['goal', 'the goal'],
    ['state', 'the current state'],
    ['rollback', 'the rollback'],
    ['next', 'the next step'],
  ] as const;
  const lists = [
    ['sources', 'a source'],
    ['done', 'a finished step'],
    ['boundaries', 'a boundary'],
  ] as const;
  const replaced = texts.flatMap(([key, what]) => {
    const typed = request[key];
    return typed === undefined ? [] : { key, markdown: asProse(screen.pass(what, typed)) || NOTHING };
  });
  const added = lists.map(([key, what]) => ({ key, items: unique(screen.passEach(what, request[key])) }));
  return (checkpoint) => {
    const withTexts = replaced.reduce((at, { key, markdown }) => at.withSection(key, markdown), checkpoint);
    return added.reduce((at, { key, items }) => withItems(at, key, items), withTexts);
  };
}

function withItems(checkpoint: Checkpoint, key: SectionKey, items: readonly string[]): Checkpoint {
  const known = itemsOf(checkpoint.textOf(key)).map(asItem);
  const lines = items.map(asItem).filter((line) => !known.includes(line));
  if (lines.length === 0) return checkpoint;
  const old = checkpoint.markdownOf(key);
  return checkpoint.withSection(key, [...(saysNothing(old) ? [] : [old]), ...lines].join('\n'));
}

// A new result takes the place of the line that we wrote for the same command. A typed line may say more, and stays.
function withCheck(checkpoint: Checkpoint, check: Check): Checkpoint {
  const lines = checkpoint.markdownOf('done').split('\n');
  const index = lines.findIndex((line) => {
    const old = parseCheck(line.slice(2));
    return old && isSameCommand(old, check) && line === asItem(formatCheck(old));
  });
  if (index < 0) return withItems(checkpoint, 'done', [formatCheck(check)]);
  return checkpoint.withSection('done', lines.with(index, asItem(formatCheck(check))).join('\n'));
}
