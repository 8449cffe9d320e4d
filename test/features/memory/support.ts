import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { addNote, type NoteRequest } from '../../../src/features/memory/add-note.js';
import { compareWithWorld } from '../../../src/features/memory/resume.js';
import { type CheckpointRequest, saveCheckpoint } from '../../../src/features/memory/save-checkpoint.js';
import { Store } from '../../../src/features/memory/store.js';
import { summariseNote } from '../../../src/features/memory/summaries.js';
import { runCommand } from '../../../src/features/memory/world/run-command.js';
import { openMachine } from '../../../src/workspace/open.js';
import { CLI } from '../../support/cli.js';
import { commitAll, repository, type Tree } from '../../support/tree.js';

export const JOURNAL = 'SESSION_NOTES.md';
export const TASK = '.agentbrief/checkpoints/task.md';
export const PASSES = 'node -e 0';

export const read = (root: string, path = JOURNAL) => readFileSync(join(root, path), 'utf8');
export const sample = (name: string) => readFileSync(new URL(`../../samples/memory/${name}`, import.meta.url), 'utf8');
export const storeAt = (cwd: string) => new Store(openMachine(cwd, { home: '/home/kim', env: {} }), cwd);
export const entry = (date: string, title: string) =>
  `## ${date} — ${title}\n\n### Result\n\nDid ${title}.\n\n### Checks\n\nNot run.\n\n### Next step\n\nAfter ${title}.\n\n`;

/** A repository with one commit. */
export function committed(tree: Tree = {}) {
  const lines = Array.from({ length: 30 }, (_, i) => `step(${i})\n`).join('');
  const root = repository({ 'AGENTS.md': '# Rules\n', 'src/a.py': lines, 'src/b.py': 'b\n', ...tree });
  commitAll(root);
  return root;
}

function occasion(cwd: string, now = new Date(2026, 11, 25, 12)) {
  return {
    cwd,
    now,
    run: (command: string, folder: string) => runCommand(command, folder, 60),
  };
}

export function note(cwd: string, request: Partial<NoteRequest> = {}) {
  return addNote(storeAt(cwd), { title: 'Title', result: 'Done.', next: 'Go on.', ...request }, occasion(cwd));
}

export function checkpoint(cwd: string, request: Partial<CheckpointRequest> = {}, now?: Date) {
  return saveCheckpoint(storeAt(cwd), { name: 'task', goal: 'Goal.', next: 'Go on.', ...request }, occasion(cwd, now));
}

/** The newest first. */
export function notesIn(root: string, path = JOURNAL) {
  const journal = storeAt(root).readJournal(path);
  return journal.newestFirst().map((found) => summariseNote(path, journal, found));
}

export function resume(cwd: string, name?: string) {
  const comparison = compareWithWorld(storeAt(cwd), { name });
  const all = [...comparison.observations, ...comparison.evidence.map(({ observation }) => observation)];
  const messages = (wanted: string) => all.filter(({ status }) => status === wanted).map(({ message }) => message);
  const drift = all.filter(({ status }) => status === 'drift').map(({ kind }) => kind);
  return { ...comparison, drift, messages };
}

/** Starts the built CLI and leaves its stdin open, as agents do. Resolves to its exit code. */
export function startCli(cwd: string, args: string[]) {
  const child = spawn(process.execPath, [CLI, ...args], { cwd, env: { PATH: process.env.PATH, HOME: cwd } });
  return new Promise((resolve) => child.on('exit', resolve));
}
