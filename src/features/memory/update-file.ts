// Writers take turns through their own temporary files. A writer creates one beside the target and goes ahead only if
// it then sees no other; renaming it onto the target both saves and ends the turn. So a dead writer's file can simply
// be deleted, and deleting a live one's by mistake only makes its rename fail, after which it starts again.
// A lock that goes stale after a time cannot promise that: two writers can both take it over.
import { randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { decodeText, encodeText, PLAIN_UTF8 } from '../../text/encoding.js';
import { AgentbriefError, causeOf, errorCode } from '../../text/errors.js';
import { isRunning } from '../../workspace/is-running.js';
import { childOf, nameOf, parentOf } from '../../workspace/paths.js';

const TURN_FILE = /^\.(.+)\.agentbrief-(\d+)-[0-9a-f]{8}\.tmp$/;
/** A process id can be reused, or belong to a process that has died and is not yet reaped. */
const LONGEST_TURN_MS = 10_000;
const LONGEST_WAIT_MS = 120_000;

/** From the text that is there, if any, to the new one. It may be called more than once. */
export type Change = (text: string | undefined) => string | Promise<string>;

export function isTurnFile(path: string): boolean {
  return TURN_FILE.test(nameOf(path));
}

/** Changes a real file all at once and with no other writer in between, keeping its encoding and its mode. */
export async function updateFile(path: string, change: Change): Promise<void> {
  const deadline = Date.now() + LONGEST_WAIT_MS;
  try {
    fs.mkdirSync(parentOf(path), { recursive: true });
    for (let attempt = 1; !(await tryTurn(path, change)); attempt++) {
      if (Date.now() > deadline) throw new AgentbriefError(`other writers keep ${nameOf(path)} busy; try again`);
      await sleep(Math.random() * Math.min(attempt * 10, 200));
    }
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
    throw new AgentbriefError(`cannot write ${nameOf(path)}: ${causeOf(error)}`);
  }
}

async function tryTurn(path: string, change: Change): Promise<boolean> {
  const name = `.${nameOf(path)}.agentbrief-${process.pid}-${randomBytes(4).toString('hex')}.tmp`;
  const turn = childOf(parentOf(path), name);
  const descriptor = fs.openSync(turn, 'wx');
  try {
    try {
      if (hasRival(path, name)) return false;
      if (!(await fill(descriptor, path, change))) return true;
    } finally {
      fs.closeSync(descriptor);
    }
    return tryRename(turn, path);
  } finally {
    fs.rmSync(turn, { force: true });
  }
}

/** Says whether there is anything to save. */
async function fill(descriptor: number, path: string, change: Change): Promise<boolean> {
  const stats = fs.statSync(path, { throwIfNoEntry: false });
  if (stats) fs.accessSync(path, fs.constants.W_OK);
  const old = stats && decodeText(fs.readFileSync(path));
  const text = await change(old?.text);
  if (text === old?.text) return false;
  try {
    fs.writeFileSync(descriptor, encodeText(text, old ?? PLAIN_UTF8));
  } catch (error) {
    throw new AgentbriefError(`cannot write ${nameOf(path)}: ${causeOf(error)}`);
  }
  if (stats) fs.fchmodSync(descriptor, stats.mode);
  if (stats && process.getuid?.() === 0) fs.fchownSync(descriptor, stats.uid, stats.gid);
  fs.fsyncSync(descriptor);
  return true;
}

function tryRename(turn: string, path: string): boolean {
  try {
    fs.renameSync(turn, path);
    return true;
  } catch (error) {
    // Windows refuses for as long as a reader has the target open.
    const isBusy = process.platform === 'win32' && ['EPERM', 'EBUSY'].includes(errorCode(error) ?? '');
    if (isBusy || errorCode(error) === 'ENOENT') return false;
    throw error;
  }
}

function hasRival(path: string, ownName: string): boolean {
  return fs.readdirSync(parentOf(path)).some((name) => {
    const [, target, pid] = TURN_FILE.exec(name) ?? [];
    if (target !== nameOf(path) || name === ownName) return false;
    const file = childOf(parentOf(path), name);
    const age = Math.abs(Date.now() - (fs.lstatSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0));
    if (age < LONGEST_TURN_MS && isRunning(Number(pid))) return true;
    fs.rmSync(file, { force: true });
    return false;
  });
}
