import { configOf } from '../../config/load.js';
import { AgentbriefError, causeOf } from '../../text/errors.js';
import { Lines } from '../../text/lines.js';
import { compareText } from '../../text/words.js';
import { childOf, foldersBetween, isInside, nameOf, parentOf, resolvePath } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { Checkpoint } from './format/checkpoint.js';
import { conflictOffsetOf } from './format/conflict-markers.js';
import { Headings } from './format/headings.js';
import { Journal } from './format/journal.js';

const JOURNAL = 'SESSION_NOTES.md';
const CHECKPOINTS = '.agentbrief/checkpoints';
/** Where people keep a single typed checkpoint. */
export const LONE_CHECKPOINT = 'CHECKPOINT.md';
const ARCHIVE_ENDING = '.archive.md';
const MAX_MIB = 16;

export interface Task {
  name: string;
  path: string;
  checkpoint: Checkpoint;
}

/** A file that should hold notes or a checkpoint, and cannot be read as one. */
export interface Unreadable {
  path: string;
  message: string;
}

/** Where a repository keeps its memory. Paths are from its root. */
export class Store {
  readonly workspace: Workspace;
  readonly headings: Headings;
  /** The nearest journal at or above the start folder. It need not exist yet. */
  readonly journalPath: string;
  readonly checkpointFolder: string;

  constructor(workspace: Workspace, startFolder: string = workspace.root) {
    const { notes, checkpoints = CHECKPOINTS, headings } = configOf(workspace).memory ?? {};
    this.workspace = workspace;
    this.headings = new Headings(headings);
    this.checkpointFolder = resolvePath('', checkpoints);
    const found = foldersBetween('', workspace.relative(startFolder)).map((folder) => this.#find(folder, JOURNAL));
    this.journalPath = notes ? resolvePath('', notes) : (found.findLast(Boolean) ?? JOURNAL);
  }

  get archivePath(): string {
    return this.journalPath.replace(/\.md$/i, ARCHIVE_ENDING);
  }

  isJournal(path: string): boolean {
    return path === this.journalPath || nameOf(path).toUpperCase() === JOURNAL.toUpperCase();
  }

  isArchive(path: string): boolean {
    return path.endsWith(ARCHIVE_ENDING) && this.isJournal(`${path.slice(0, -ARCHIVE_ENDING.length)}.md`);
  }

  isCheckpoint(path: string): boolean {
    if (path.toUpperCase() === LONE_CHECKPOINT.toUpperCase()) return true;
    return parentOf(path) === this.checkpointFolder && /(?<!(?:^|\/)readme)\.md$/i.test(path);
  }

  /** Writing these is no change to the work. */
  isMemoryFile(path: string): boolean {
    if (this.isJournal(path) || this.isArchive(path) || this.isCheckpoint(path)) return true;
    return this.workspace.absolute(path) === this.workspace.resolve(this.workspace.absolute(this.journalPath)).real;
  }

  /** The absolute path to read or write, which is in the repository and is a regular file or nothing. */
  realPathOf(path: string): string {
    const { workspace } = this;
    const { kind, real } = workspace.resolve(workspace.absolute(path));
    if (!isInside(real, workspace.root) || /(?:^|\/)\.git(?:\/|$)/i.test(workspace.relative(real))) {
      throw new AgentbriefError(`${path} leads out of the repository's files; replace the link with a file`);
    }
    if (kind === 'file' || kind === 'missing' || kind === 'dangling') return real;
    throw new AgentbriefError(`${path} is not a regular file; move it away`);
  }

  readText(path: string): string | undefined {
    const real = this.realPathOf(path);
    if (!this.workspace.isFile(real)) return undefined;
    const file = this.workspace.read(real);
    if (!file) throw new AgentbriefError(`cannot read ${path}: ${this.workspace.unreadable.get(real)}`);
    return file.decoded.text;
  }

  readJournal(path: string = this.journalPath): Journal {
    return this.parseJournal(path, this.readText(path) ?? '');
  }

  parseJournal(path: string, text: string): Journal {
    return new Journal(usable(path, text), this.headings);
  }

  parseCheckpoint(path: string, text: string): Checkpoint {
    return new Checkpoint(usable(path, text), this.headings);
  }

  checkpointPaths(): string[] {
    const names = this.workspace.list(this.workspace.absolute(this.checkpointFolder));
    const paths = names.map((name) => childOf(this.checkpointFolder, name)).filter((path) => this.isCheckpoint(path));
    const lone = this.#find('', LONE_CHECKPOINT);
    return [...paths.sort(compareText), ...(lone && !paths.includes(lone) ? [lone] : [])];
  }

  /** Whatever its letter case, since some disks do not tell them apart. */
  checkpointPathOf(name: string): string | undefined {
    return this.checkpointPaths().find((path) => taskNameOf(path).toLowerCase() === name.toLowerCase());
  }

  readTask(path: string): Task {
    return { name: taskNameOf(path), path, checkpoint: this.parseCheckpoint(path, this.readText(path) ?? '') };
  }

  /** The most recently saved first. One damaged file does not hide the others. */
  readTasks(): { tasks: Task[]; unreadable: Unreadable[] } {
    const tasks: Task[] = [];
    const unreadable: Unreadable[] = [];
    for (const path of this.checkpointPaths()) {
      try {
        const task = this.readTask(path);
        if (isMeantAsTask(task, this.checkpointFolder)) tasks.push(task);
      } catch (error) {
        if (!(error instanceof AgentbriefError)) throw error;
        unreadable.push({ path, message: causeOf(error) });
      }
    }
    return { tasks: tasks.sort((a, b) => compareText(savedAtOf(b), savedAtOf(a))), unreadable };
  }

  #find(folder: string, name: string): string | undefined {
    const names = this.workspace.list(this.workspace.absolute(folder));
    const found = names.includes(name) ? name : names.find((other) => other.toUpperCase() === name.toUpperCase());
    return found && childOf(folder, found);
  }
}

export function taskNameOf(path: string): string {
  return nameOf(path).replace(/\.md$/i, '');
}

export function savedAtOf({ checkpoint }: Pick<Task, 'checkpoint'>): string {
  return checkpoint.state?.savedAt ?? checkpoint.date ?? '';
}

/** A CHECKPOINT.md may as well describe a model's weights. */
export function isMeantAsTask({ path, checkpoint }: Task, folder: string): boolean {
  return parentOf(path) === folder || checkpoint.textOf('next') !== '' || checkpoint.textOf('goal') !== '';
}

function usable(path: string, text: string): string {
  if (text.length > MAX_MIB * 2 ** 20) {
    throw new AgentbriefError(`${path} is over the limit of ${MAX_MIB} MiB; move its older part to another file`);
  }
  if (text.includes('\0')) throw new AgentbriefError(`${path} is not text; restore it from git or move it away`);
  const conflict = conflictOffsetOf(text);
  if (conflict === undefined) return text;
  const { line } = new Lines(text).positionAt(conflict);
  throw new AgentbriefError(`${path}:${line} holds a merge conflict; run "agentbrief memory merge"`);
}
