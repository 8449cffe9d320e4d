import { readdirSync, readFileSync } from 'node:fs';
import { AgentbriefError, causeOf } from '../../text/errors.js';
import { tryGit } from '../../workspace/git.js';
import { gitFolderOf } from '../../workspace/git-root.js';
import { openMachine } from '../../workspace/open.js';
import { childOf, nameOf } from '../../workspace/paths.js';
import { OWN_FOLDER, statsOf } from './entry.js';
import { parseStep, type Step } from './record.js';

const RECORD_NAME = /^(\d{1,15})(\.pending)?\.json$/;

/** Where a step's record is. A pending step was being written or undone, and is to be taken back. */
export interface Slot {
  folder: string;
  number: number;
  isPending: boolean;
}

export function pathOfSlot({ folder, number, isPending }: Slot): string {
  return childOf(folder, `${number}${isPending ? '.pending' : ''}.json`);
}

/** The places for records, best first. The second serves without git, and in a sandbox that closes git's folder. */
export function recordFoldersOf(root: string): string[] {
  const gitFolder = gitFolderOf(openMachine(root, { home: root, env: {} }), root);
  return [...(gitFolder ? [childOf(gitFolder, 'agentbrief-undo')] : []), childOf(root, OWN_FOLDER)];
}

/** The places that a writer has used here. */
export function usedFoldersOf(root: string): string[] {
  return recordFoldersOf(root).filter((folder) => statsOf(folder)?.isDirectory() && !isCommitted(root, folder));
}

/** Oldest first. */
export function slotsOf(root: string): Slot[] {
  return usedFoldersOf(root)
    .flatMap(slotsIn)
    .sort((a, b) => a.number - b.number);
}

/** Records that came with a clone are another person's, or a trap. */
export function isCommitted(root: string, folder: string): boolean {
  return nameOf(folder) === OWN_FOLDER && Boolean(tryGit(root, ['ls-files', '--', `:(icase)${OWN_FOLDER}`]));
}

export function readStep(slot: Slot): Step {
  const path = pathOfSlot(slot);
  try {
    return parseStep(readFileSync(path, 'utf8'));
  } catch (error) {
    throw new AgentbriefError(`cannot use the record ${path}: ${causeOf(error)}; "agentbrief undo --forget" drops it`);
  }
}

function slotsIn(folder: string): Slot[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const [, number, pending] = RECORD_NAME.exec(entry.name) ?? [];
      const slot = { folder, number: Number(number), isPending: pending !== undefined };
      return entry.isFile() && pathOfSlot(slot) === childOf(folder, entry.name) ? [slot] : [];
    });
  } catch (error) {
    // Another writer removes the folder when it leaves it empty.
    if (!statsOf(folder)) return [];
    throw new AgentbriefError(`cannot read the undo records in ${folder}: ${causeOf(error)}`);
  }
}
