// What was wrong when an agent's session began, and what it has been told since. It lies outside the work tree.
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { replaceFile } from '../../edit/writer/durable.js';
import { gitFolderOf } from '../../workspace/git-root.js';
import { openMachine } from '../../workspace/open.js';
import { childOf, parentOf } from '../../workspace/paths.js';
import type { User } from '../../workspace/workspace.js';
import type { KnownFinding } from '../check/known.js';

const KEPT_MS = 14 * 24 * 60 * 60 * 1000;

export interface SessionRecord {
  /** In seconds, as git counts. */
  began: number;
  commit: string | undefined;
  known: KnownFinding[];
}

export function recordPathOf(root: string, user: User, session: string): string {
  const gitFolder = gitFolderOf(openMachine(root, user), root);
  const folder = gitFolder
    ? childOf(gitFolder, 'agentbrief-sessions')
    : childOf(user.home, '.cache/agentbrief/sessions');
  return childOf(folder, `${createHash('sha256').update(`${root}\0${session}`).digest('hex').slice(0, 32)}.json`);
}

export function readRecord(path: string): SessionRecord | undefined {
  try {
    const record: SessionRecord = JSON.parse(readFileSync(path, 'utf8'));
    return Array.isArray(record.known) ? record : undefined;
  } catch {
    return undefined;
  }
}

/** Also deletes the records of sessions that are long over. */
export function writeRecord(path: string, record: SessionRecord): void {
  const folder = parentOf(path);
  mkdirSync(folder, { recursive: true });
  replaceFile(path, JSON.stringify(record));
  for (const other of readdirSync(folder).map((name) => childOf(folder, name))) {
    const changed = statSync(other, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (changed < Date.now() - KEPT_MS) rmSync(other, { force: true });
  }
}
