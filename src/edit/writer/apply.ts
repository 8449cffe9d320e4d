import { renameSync, rmSync, statSync } from 'node:fs';
import { unique } from '../../text/collections.js';
import type { Edit } from '../../workspace/edited-source.js';
import { openMachine } from '../../workspace/open.js';
import { childOf, upwardFrom } from '../../workspace/paths.js';
import { Draft, isSameState, type Plan } from '../draft.js';
import { attempt, createDurably } from './durable.js';
import { readEntry, statsOf } from './entry.js';
import { withHardLinks } from './hard-links.js';
import { pathOfSlot, type Slot, slotsOf } from './history.js';
import { fingerprintOf, formatStep, type Step } from './record.js';
import {
  changedSince,
  HalfDoneError,
  type Move,
  newFoldersOf,
  removeEmptyFolders,
  StalePlanError,
  swap,
} from './swap.js';
import { takeBack } from './undo.js';
import { atWorkbench, type Workbench } from './workbench.js';

export { StalePlanError };

/** Older steps can no longer be undone. */
const MAX_STEPS = 200;
/** Each note keeps a copy of the whole journal, so past this size only the latest few steps stay. */
const MAX_BYTES = 100 * 2 ** 20;
const MIN_STEPS = 10;

/** Writes all of a plan or nothing of it, and keeps what `undo` needs. */
export function applyPlan(root: string, plan: Plan): void {
  if (plan.edits.every(({ before, after }) => isSameState(before, after))) return;
  atWorkbench(root, (bench) => {
    const interrupted = takeBackInterrupted(bench);
    if (interrupted) throw new StalePlanError(`took back an interrupted "${interrupted}" first; run the command again`);
    addStep(bench, plan);
  });
}

/** For a write with no preview. It is planned while the lock is held, so that it builds on every earlier write. */
export function planAndApply<T>(root: string, title: string, plan: (draft: Draft) => T): T {
  return atWorkbench(root, (bench) => {
    takeBackInterrupted(bench);
    const draft = new Draft(openMachine(root, { home: root, env: {} }));
    const result = plan(draft);
    addStep(bench, { title, edits: draft.edits });
    return result;
  });
}

function takeBackInterrupted(bench: Workbench): string | undefined {
  const last = slotsOf(bench.root).at(-1);
  return last?.isPending ? takeBack(bench, last).title : undefined;
}

function addStep(bench: Workbench, { title, edits }: Plan): void {
  const { root } = bench;
  const moves = edits.filter(({ before, after }) => !isSameState(before, after)).map((edit) => toMove(root, edit));
  if (moves.length === 0) return;
  const slots = slotsOf(root);
  write(bench, title, withHardLinks(root, moves), (slots.at(-1)?.number ?? 0) + 1);
  const removed = moves.filter(({ to }) => to.kind === 'absent');
  removeEmptyFolders(root, unique(removed.flatMap(({ path }) => upwardFrom(path).slice(1, -1))));
  let bytes = 0;
  for (const [i, old] of slots.toReversed().entries()) {
    bytes += statsOf(pathOfSlot(old))?.size ?? 0;
    if (i + 1 >= (bytes > MAX_BYTES ? MIN_STEPS : MAX_STEPS)) attempt(() => rmSync(pathOfSlot(old)));
  }
}

function toMove(root: string, { path, before, after }: Edit): Move {
  const from = readEntry(root, path);
  if (!isSameState(from, before)) throw changedSince(path);
  if (after.kind !== 'file') return { path, from, to: after };
  const mode = from.kind === 'file' ? from.mode : modeOfCopy(root, after.copyOf);
  return { path, from, to: { kind: 'file', bytes: after.bytes, mode } };
}

/** Writable in any case, so that it can be renewed. */
function modeOfCopy(root: string, original: string | undefined): number | undefined {
  const stats = original === undefined ? undefined : statSync(childOf(root, original), { throwIfNoEntry: false });
  return stats && (stats.mode & 0o777) | 0o200;
}

function write(bench: Workbench, title: string, moves: readonly Move[], number: number): void {
  const step: Step = {
    title,
    time: new Date().toISOString(),
    changes: moves.map(({ path, from, to, twinOf }) => ({ path, before: from, after: fingerprintOf(to), twinOf })),
    createdFolders: newFoldersOf(bench.root, moves),
  };
  const slot: Slot = { folder: bench.folder, number, isPending: true };
  const staged = childOf(bench.staging, 'record.json');
  createDurably(staged, formatStep(step));
  try {
    swap(bench, moves, {
      begin: () => renameSync(staged, pathOfSlot(slot)),
      commit: () => renameSync(pathOfSlot(slot), pathOfSlot({ ...slot, isPending: false })),
    });
  } catch (error) {
    if (!(error instanceof HalfDoneError)) attempt(() => rmSync(pathOfSlot(slot)));
    throw error;
  }
}
