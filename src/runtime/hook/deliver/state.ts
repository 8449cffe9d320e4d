// What the hook remembers between calls. It lies in the temporary folder, where losing it only repeats a text.
import {
  closeSync,
  existsSync,
  fstatSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import type { Sent } from '../../../agents/hook-delivery/message.js';
import { AgentbriefError, errorCode } from '../../../text/errors.js';
import { childOf, portable } from '../../../workspace/paths.js';

const KEPT_MS = 7 * 24 * 60 * 60 * 1000;

/** One folder for each user, which nobody else can write to. */
export function stateFolder(): string {
  const uid = process.getuid?.();
  const folder = childOf(portable(tmpdir()), `agentbrief-hook-${uid ?? 'state'}`);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const stats = lstatSync(folder);
  if (!stats.isDirectory() || (uid !== undefined && stats.uid !== uid)) {
    throw new AgentbriefError(`${folder} belongs to someone else`);
  }
  return folder;
}

/** An empty file for each text that was sent, since only one of several calls at once can make it. */
export class SessionState implements Sent {
  readonly #folder: string;
  readonly #sent: string;

  constructor(parent: string, session: string) {
    this.#folder = childOf(parent, nameFor(session));
    this.#sent = childOf(this.#folder, 'sent');
    if (!existsSync(this.#folder)) removeOld(parent);
    mkdirSync(this.#sent, { recursive: true });
  }

  has(key: string): boolean {
    return existsSync(childOf(this.#sent, nameFor(key)));
  }

  claim(key: string): boolean {
    return createOnce(childOf(this.#sent, nameFor(key)));
  }

  /** For an agent that loads a nested file only once: whether this call loads it. A resumed session has a new process. */
  isFirstLoad(key: string): boolean {
    return createOnce(childOf(this.#folder, nameFor(`${process.ppid} ${key}`)));
  }

  forget(): void {
    rmSync(this.#sent, { recursive: true, force: true });
    mkdirSync(this.#sent, { recursive: true });
  }

  /** Whether the agent has written `mark` to its transcript since the last call. */
  hasGained(transcript: string, mark: string): boolean {
    if (!existsSync(transcript)) return false;
    const record = childOf(this.#folder, 'transcript');
    const [path, seen] = readState<[string, number]>(record) ?? [];
    const descriptor = openSync(transcript, 'r');
    try {
      const { size } = fstatSync(descriptor);
      writeState(record, [transcript, size]);
      if (seen === undefined) return false;
      const from = path === transcript && seen <= size ? seen : 0;
      const added = Buffer.allocUnsafe(size - from);
      return added.subarray(0, readSync(descriptor, added, 0, added.length, from)).includes(mark);
    } finally {
      closeSync(descriptor);
    }
  }
}

export function readState<T>(path: string): T | undefined {
  try {
    return JSON.parse(readFileSync(path, 'utf8'));
  } catch {
    return undefined;
  }
}

export function writeState(path: string, value: unknown): void {
  writeFileSync(`${path}.${process.pid}`, JSON.stringify(value));
  renameSync(`${path}.${process.pid}`, path);
}

/** A 64-bit FNV-1a hash, since loading node:crypto would cost more than the rest of a call. */
export function nameFor(key: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(key)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(36);
}

function createOnce(path: string): boolean {
  try {
    closeSync(openSync(path, 'wx'));
    return true;
  } catch (error) {
    return errorCode(error) !== 'EEXIST';
  }
}

function removeOld(parent: string): void {
  for (const path of readdirSync(parent).map((name) => childOf(parent, name))) {
    const age = Date.now() - (lstatSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Date.now());
    if (age > KEPT_MS) rmSync(path, { recursive: true, force: true });
  }
}
