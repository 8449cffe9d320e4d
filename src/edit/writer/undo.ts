import { renameSync, rmSync } from 'node:fs';
import { AgentbriefError } from '../../text/errors.js';
import { listed } from '../../text/words.js';
import type { Edit } from '../../workspace/edited-source.js';
import { tryGit } from '../../workspace/git.js';
import { isSameState } from '../draft.js';
import { attempt } from './durable.js';
import { readEntry } from './entry.js';
import { pathOfSlot, readStep, type Slot, slotsOf, usedFoldersOf } from './history.js';
import { fingerprintOf, type Step } from './record.js';
import { HalfDoneError, type Move, removeEmptyFolders, swap } from './swap.js';
import { atWorkbench, type Workbench } from './workbench.js';

/** The taking back of one step. */
export interface Reversal {
  title: string;
  wasInterrupted: boolean;
  /** From what is there now to what was there before the step. */
  edits: Edit[];
}

export interface StepSummary {
  title: string;
  time: string;
  paths: string[];
}

/** Takes back the latest step, if there is one. */
export function undoLastStep(root: string): Reversal | undefined {
  return withLastSlot(root, takeBack);
}

export function countSteps(root: string): number {
  return slotsOf(root).length;
}

/** What `undoLastStep` would do. */
export function previewUndo(root: string): Reversal | undefined {
  const slot = slotsOf(root).at(-1);
  if (!slot) return undefined;
  const step = readStep(slot);
  return toReversal(slot, step, movesBack(root, step, slot));
}

/** The steps that can be undone, latest first. */
export function listSteps(root: string): StepSummary[] {
  const steps = slotsOf(root).reverse().map(readStep);
  return steps.map(({ title, time, changes }) => ({ title, time, paths: changes.map(({ path }) => path) }));
}

/** Takes back a step whose process was killed, so that the next plan starts from whole files. */
export function recoverInterrupted(root: string): Reversal | undefined {
  if (!slotsOf(root).at(-1)?.isPending) return undefined;
  // It may only be under way, and done by the time that the lock is free.
  return withLastSlot(root, (bench, slot) => (slot.isPending ? takeBack(bench, slot) : undefined));
}

/** Drops the latest record and leaves the files as they are. Says whether there was one. */
export function forgetLastStep(root: string): boolean {
  const forget = (_bench: Workbench, slot: Slot): boolean => {
    rmSync(pathOfSlot(slot));
    return true;
  };
  return withLastSlot(root, forget) ?? false;
}

/** An undo marks its step as pending too, so after a kill the way on is always the same: back. */
export function takeBack(bench: Workbench, slot: Slot): Reversal {
  const step = readStep(slot);
  const moves = movesBack(bench.root, step, slot);
  const pending = pathOfSlot({ ...slot, isPending: true });
  try {
    swap(bench, moves, {
      begin: () => renameSync(pathOfSlot(slot), pending),
      commit: () => {
        removeEmptyFolders(bench.root, step.createdFolders);
        rmSync(pending);
      },
    });
  } catch (error) {
    if (!(error instanceof HalfDoneError)) attempt(() => renameSync(pending, pathOfSlot(slot)));
    throw error;
  }
  return toReversal(slot, step, moves);
}

function withLastSlot<T>(root: string, work: (bench: Workbench, slot: Slot) => T): T | undefined {
  if (usedFoldersOf(root).length === 0) return undefined;
  return atWorkbench(root, (bench) => {
    const slot = slotsOf(root).at(-1);
    return slot && work(bench, slot);
  });
}

function movesBack(root: string, { title, time, changes }: Step, { isPending }: Slot): Move[] {
  const moves: Move[] = [];
  const edited: string[] = [];
  const asBefore: string[] = [];
  for (const { path, before, after, twinOf } of changes) {
    const from = readEntry(root, path);
    if (isSameState(from, before)) {
      asBefore.push(path);
      continue;
    }
    if (fingerprintOf(from) !== after) edited.push(path);
    // The step kept the mode, so another one now is the user's choice.
    const to = from.kind === 'file' && before.kind === 'file' ? { ...before, mode: from.mode } : before;
    moves.push({ path, from, to, twinOf });
  }
  const refusal = (cause: string): AgentbriefError =>
    new AgentbriefError(`cannot undo "${title}": ${cause}, or drop the step with "agentbrief undo --forget"`);
  // Taking back only the half that is here would leave the other half, once it returns, without its moved text.
  const holder = isPending ? undefined : holderOf(root, [...asBefore, ...edited], time);
  if (holder && asBefore.length > 0) throw refusal(`its changes to ${listed(asBefore, 3)} are ${holder}`);
  if (edited.length > 0) {
    throw refusal(
      `${listed(edited, 3)} changed since${holder ? `, or is ${holder}` : '; take that change back first'}`,
    );
  }
  if (moves.length > 0 || isPending) return moves;
  throw refusal('its files are as they were before it; bring its changes back first');
}

/** The stash or the other branch in which these paths have changed since a time, and how to get there. */
function holderOf(root: string, paths: readonly string[], time: string): string | undefined {
  if (paths.length === 0) return undefined;
  const stashes: string[] =
    tryGit(root, ['log', '--walk-reflogs', '--format=%H', 'refs/stash', '--'])?.match(/\w+/g) ?? [];
  const log = ['--literal-pathspecs', 'log', '-1', '--no-show-signature', '--format=%S', `--since=${time}`, '--stdin'];
  const source = tryGit(root, [...log, '--branches'], [...stashes, '^HEAD', '--', ...paths, ''].join('\n'))?.trim();
  if (!source) return undefined;
  return stashes.includes(source)
    ? 'in the stash; run "git stash pop" first'
    : `on the branch ${source}; switch to it first`;
}

function toReversal({ isPending }: Slot, { title }: Step, moves: readonly Move[]): Reversal {
  const edits = moves.map(({ path, from, to }) => ({ path, before: from, after: to }));
  return { title, wasInterrupted: isPending, edits };
}
