// The stored form of one step. Every later release must go on reading each version that was ever written.
import { createHash } from 'node:crypto';
import { fieldAt, isStringList } from '../../document/data.js';
import { parseJson } from '../../document/json.js';
import { AgentbriefError } from '../../text/errors.js';
import { upwardFrom } from '../../workspace/paths.js';
import { type Entry, isWritablePath } from './entry.js';

const RECORD_VERSION = 1;

export interface RecordedChange {
  path: string;
  before: Entry;
  /** The fingerprint of what was written, by which later edits are told. */
  after: string;
  /** The earlier path of this step of which this one is a hard link. */
  twinOf?: string | undefined;
}

export interface Step {
  title: string;
  /** ISO 8601. */
  time: string;
  changes: RecordedChange[];
  createdFolders: string[];
}

export function fingerprintOf(entry: Entry): string {
  if (entry.kind === 'file') return `sha256:${createHash('sha256').update(entry.bytes).digest('hex')}`;
  return entry.kind === 'link' ? `link:${entry.target}` : 'absent';
}

export function formatStep({ changes, ...rest }: Step): string {
  const stored = changes.map(({ before, ...change }) => ({
    ...change,
    before:
      before.kind === 'file'
        ? {
            kind: 'file',
            mode: before.mode,
            fingerprint: fingerprintOf(before),
            base64: before.bytes.toString('base64'),
          }
        : before,
  }));
  return `${JSON.stringify({ version: RECORD_VERSION, ...rest, changes: stored }, undefined, 2)}\n`;
}

/** A record may have come with a download, so nothing in it is taken on trust. */
export function parseStep(text: string): Step {
  const { version, title, time, changes, createdFolders } = parseJson(text).value ?? {};
  if (typeof version === 'number' && version > RECORD_VERSION) {
    throw new AgentbriefError('a later release of agentbrief wrote it');
  }
  if (version !== RECORD_VERSION || typeof title !== 'string' || typeof time !== 'string') throw damaged();
  if (!Array.isArray(changes) || !isStringList(createdFolders)) throw damaged();
  const step = { title, time, changes: changes.map(parseChange), createdFolders };
  const paths = new Set(step.changes.map(({ path }) => path));
  const folders = new Set([...paths].flatMap((path) => upwardFrom(path).slice(1, -1)));
  // A path that is also a folder of another could be made a link first, and then be written through.
  const isConsistent =
    paths.size === changes.length &&
    [...paths].every((path) => !folders.has(path)) &&
    createdFolders.every((folder) => folders.has(folder));
  if (!isConsistent) throw damaged();
  return step;
}

function parseChange(stored: unknown): RecordedChange {
  const [path, after, twinOf] = ['path', 'after', 'twinOf'].map((key) => fieldAt(stored, key));
  if (typeof path !== 'string' || typeof after !== 'string') throw damaged();
  if (!isWritablePath(path)) throw new AgentbriefError(`it names ${path}, which is not one of the repository's files`);
  const before = parseEntry(fieldAt(stored, 'before'));
  return { path, before, after, twinOf: typeof twinOf === 'string' ? twinOf : undefined };
}

function parseEntry(stored: unknown): Entry {
  const [kind, target, mode, base64] = ['kind', 'target', 'mode', 'base64'].map((key) => fieldAt(stored, key));
  if (kind === 'absent') return { kind };
  if (kind === 'link' && typeof target === 'string') return { kind, target };
  if (kind !== 'file' || typeof mode !== 'number' || typeof base64 !== 'string') throw damaged();
  const entry: Entry = { kind, mode: mode & 0o777, bytes: Buffer.from(base64, 'base64') };
  if (fingerprintOf(entry) !== fieldAt(stored, 'fingerprint')) throw damaged();
  return entry;
}

function damaged(): AgentbriefError {
  return new AgentbriefError('it is damaged');
}
