import {
  existsSync,
  lchownSync,
  linkSync,
  mkdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { unique } from '../../text/collections.js';
import { AgentbriefError, causeOf, errorCode } from '../../text/errors.js';
import { childOf, isInside, parentOf, resolvePath, upwardFrom } from '../../workspace/paths.js';
import { isSameState } from '../draft.js';
import { attempt, createDurably, refuseReadOnly } from './durable.js';
import { type Entry, missingFoldersOf, readEntry, statsOf } from './entry.js';
import type { Workbench } from './workbench.js';

export interface Move {
  path: string;
  from: Entry;
  to: Entry;
  /** An earlier move's path, with which this one is to share its file. */
  twinOf?: string | undefined;
}

/** Marks on the disk the time in which the files are neither all old nor all new. */
export interface Journal {
  begin(): void;
  commit(): void;
}

/** A file is no longer what the plan was made from. Planning again may well succeed. */
export class StalePlanError extends AgentbriefError {}

/** Some files are in place and could not be taken back, so the step's record must stay pending. */
export class HalfDoneError extends AgentbriefError {}

/**
 * Makes all the moves or none. Everything that needs room on the disk comes first, the way back included;
 * between the journal's `begin` and `commit` there are only renames.
 */
export function swap(bench: Workbench, moves: readonly Move[], journal: Journal): void {
  const { root } = bench;
  const forth = new Stage(bench, 'new', moves);
  const back = new Stage(bench, 'old', moves);
  const folders = newFoldersOf(root, moves);
  const done: Move[] = [];
  try {
    forEach(moves, ({ path, from }) => from.kind === 'file' && refuseReadOnly(childOf(root, path)));
    forEach(moves, (move) => forth.add(move, move.to));
    forEach(moves, (move) => back.add(move, move.from));
    forEach(moves, ({ path, from }) => {
      if (!isSameState(readEntry(root, path), from)) throw changedSince(path);
    });
    journal.begin();
    // Files that gain text go first, so that at no moment is moved text in neither place.
    forEach(
      moves.toSorted((a, b) => growthOf(b) - growthOf(a)),
      (move) => {
        forth.put(move.path);
        done.push(move);
      },
    );
    journal.commit();
  } catch (error) {
    const isBack = done.reverse().every(({ path }) => attempt(() => back.put(path)));
    if (!isBack) throw new HalfDoneError(`${causeOf(error)}; run "agentbrief undo" to take back what was written`);
    removeEmptyFolders(root, folders);
    if (error instanceof StalePlanError || !(error instanceof AgentbriefError)) throw error;
    throw new AgentbriefError(`${error.message}; nothing was changed`);
  } finally {
    forth.clear();
    back.clear();
  }
}

export function changedSince(path: string): StalePlanError {
  return new StalePlanError(`${path} changed after the plan was made; nothing was written, so run the command again`);
}

export function newFoldersOf(root: string, moves: readonly Move[]): string[] {
  return unique(moves.flatMap(({ path, to }) => (to.kind === 'absent' ? [] : missingFoldersOf(root, path))));
}

/** A folder that holds anything else by now stays. */
export function removeEmptyFolders(root: string, folders: readonly string[]): void {
  for (const folder of folders.toSorted().reverse()) attempt(() => rmdirSync(childOf(root, folder)));
}

/** Entries that are made and wait to be renamed into place. */
class Stage {
  readonly #bench: Workbench;
  readonly #name: string;
  readonly #planned: readonly string[];
  readonly #waiting = new Map<string, string>();

  constructor(bench: Workbench, name: string, moves: readonly Move[]) {
    this.#planned = moves.map(({ path }) => childOf(bench.root, path));
    this.#bench = bench;
    this.#name = name;
  }

  add({ path, twinOf }: Move, entry: Entry): void {
    if (entry.kind === 'absent') return;
    const { root, staging } = this.#bench;
    const target = childOf(root, path);
    const nearest = upwardFrom(parentOf(target)).find(statsOf) ?? root;
    // A rename cannot cross from one disk to another.
    const folder = statsOf(nearest)?.dev === statsOf(staging)?.dev ? staging : nearest;
    const staged = childOf(folder, `.agentbrief-${this.#name}-${this.#waiting.size}.tmp`);
    const twin = this.#waiting.get(twinOf ?? '');
    this.#waiting.set(path, staged);
    rmSync(staged, { force: true });
    if (entry.kind === 'link') createLink(entry.target, staged, linkTypeOf(target, entry.target, this.#planned));
    else if (twin) linkSync(twin, staged);
    else createDurably(staged, entry.bytes, entry.mode);
    const owner = statsOf(target);
    if (owner) attempt(() => lchownSync(staged, owner.uid, owner.gid));
  }

  put(path: string): void {
    const target = childOf(this.#bench.root, path);
    const staged = this.#waiting.get(path);
    if (staged) {
      mkdirSync(parentOf(target), { recursive: true });
      renameSync(staged, target);
    } else rmSync(target, { force: true });
    this.#waiting.delete(path);
  }

  clear(): void {
    for (const staged of this.#waiting.values()) attempt(() => rmSync(staged, { force: true }));
  }
}

/** Windows makes a link of one type or the other, and what it leads to may be created only later in the same write. */
export function linkTypeOf(link: string, target: string, planned: readonly string[]): 'dir' | 'file' {
  const path = resolvePath(parentOf(link), target);
  const willBeFolder = planned.some((other) => other !== path && isInside(other, path));
  return willBeFolder || (existsSync(path) && statSync(path).isDirectory()) ? 'dir' : 'file';
}

function createLink(target: string, path: string, type: 'dir' | 'file'): void {
  try {
    symlinkSync(target, path, type);
  } catch (error) {
    if (!['EPERM', 'ENOTSUP', 'ENOSYS'].includes(errorCode(error) ?? '')) throw error;
    throw new AgentbriefError('this system allows no symbolic links (bridge has --strategy import for that)');
  }
}

function forEach(moves: readonly Move[], action: (move: Move) => void): void {
  for (const move of moves) {
    try {
      action(move);
    } catch (error) {
      if (error instanceof StalePlanError) throw error;
      throw new AgentbriefError(`cannot write ${move.path}: ${causeOf(error)}`);
    }
  }
}

function growthOf({ from, to }: Move): number {
  const sizeOf = (entry: Entry): number => (entry.kind === 'file' ? entry.bytes.length : 0);
  return sizeOf(to) - sizeOf(from);
}
