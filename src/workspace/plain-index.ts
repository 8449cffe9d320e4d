// Reads git's index file (gitformat-index), which in a large repository is several times faster than `git ls-files`.
// Only its usual form is read: version 2 with SHA-1, in one piece, without conflicts. All else is left to git.
import { readFileSync } from 'node:fs';
import { SUBMODULE_MODE } from './blob-source.js';
import { FileIndex } from './file-index.js';
import { decodeListing, records } from './git.js';
import { childOf } from './paths.js';

const SIGNATURE = 'DIRC\0\0\0\x02';
const HEADER_BYTES = 12;
const CHECKSUM_BYTES = 20;
/** Where an entry's fields begin. */
const MODE = 24;
const FLAGS = 60;
const PATH = 62;
const SUBMODULE = Number.parseInt(SUBMODULE_MODE, 8);
/** Flags below this value hold nothing but the path's length. */
const LONG_PATH = 0xfff;

/** The tracked files of the work tree at `root`; undefined when git must be asked. */
export function readPlainIndex(root: string): FileIndex | undefined {
  try {
    return parseIndex(readFileSync(childOf(root, '.git/index')));
  } catch {
    // It is missing or cut short, or this is a linked work tree.
    return undefined;
  }
}

function parseIndex(bytes: Buffer): FileIndex | undefined {
  if (bytes.toString('latin1', 0, SIGNATURE.length) !== SIGNATURE) return undefined;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const submodules = new Set<string>();
  let entry = HEADER_BYTES;
  // The paths are moved together at the buffer's start, to be decoded in one go.
  let gathered = 0;
  for (let left = view.getUint32(SIGNATURE.length); left > 0; left--) {
    const length = view.getUint16(entry + FLAGS);
    const start = entry + PATH;
    const end = start + length;
    if (length >= LONG_PATH || bytes[end] !== 0) return undefined;
    if (view.getUint32(entry + MODE) === SUBMODULE) submodules.add(bytes.toString('utf8', start, end));
    else {
      bytes.copyWithin(gathered, start, end + 1);
      gathered += length + 1;
    }
    // One to eight zeros pad an entry to a multiple of eight bytes.
    entry += (PATH + length + 8) & ~7;
  }
  if (!hasOnlyOptionalExtensions(bytes.subarray(entry))) return undefined;
  return new FileIndex(records(decodeListing(bytes.subarray(0, gathered))), submodules);
}

// An extension with a lower-case name, as a split index has, changes what the entries mean.
function hasOnlyOptionalExtensions(rest: Buffer): boolean {
  const end = rest.length - CHECKSUM_BYTES;
  let at = 0;
  while (at < end && /^[A-Z]/.test(rest.toString('latin1', at, at + 4))) at += 8 + rest.readUInt32BE(at + 4);
  return at === end;
}
