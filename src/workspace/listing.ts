import { type Dirent, readdirSync, readFileSync } from 'node:fs';
import { decodeText } from '../text/encoding.js';
import { AgentbriefError } from '../text/errors.js';
import { formatNumber } from '../text/words.js';
import { type Blob, SUBMODULE_MODE } from './blob-source.js';
import { FileIndex } from './file-index.js';
import { git, records, tryGit, tryGitAside } from './git.js';
import { IgnoreRules } from './ignore-rules.js';
import { childOf } from './paths.js';

/** Without git, a folder with more entries is probably no repository, but a home folder or a whole disk. */
const MAX_WALKED_ENTRIES = 500_000;

const LIST = ['ls-files', '-z', '-t'];
const TRACKED = ['--stage', '--cached'];
const UNTRACKED = ['--others', '--exclude-standard'];

export interface Listing {
  index: FileIndex;
  /** The files whose content is in git and not on the disk, by absolute path. */
  blobs: Map<string, Blob>;
}

/** Tracked files and those that git does not ignore; undefined when git cannot say. */
export function listWorkTree(root: string): Listing | undefined {
  const output = tryGit(root, [...LIST, ...TRACKED, ...UNTRACKED]);
  return output === undefined ? undefined : parseListing(root, output);
}

/** `listWorkTree` in two parts, because git is far slower to find the untracked files. */
export function listInTwoParts(root: string): { tracked: Listing; whole: Promise<Listing | undefined> } | undefined {
  const untracked = tryGitAside(root, [...LIST, ...UNTRACKED]);
  const tracked = listTracked(root);
  if (!tracked) return undefined;
  const completed = (more: string | undefined): Listing | undefined => {
    if (more === undefined) return undefined;
    if (more === '') return tracked;
    const { paths, sealedFolders } = parseListing(root, more).index;
    const sealed = new Set([...sealedFolders, ...tracked.index.sealedFolders]);
    return { index: new FileIndex(paths.concat(tracked.index.paths), sealed), blobs: tracked.blobs };
  };
  return { tracked, whole: untracked.then(completed) };
}

function listTracked(root: string): Listing | undefined {
  const output = tryGit(root, [...LIST, ...TRACKED]);
  return output === undefined ? undefined : parseListing(root, output);
}

function parseListing(root: string, output: string): Listing {
  const paths: string[] = [];
  const sealed = new Set<string>();
  const blobs = new Map<string, Blob>();
  // A record is "? PATH", or "TAG MODE ID STAGE\tPATH". A file in conflict comes once for each side.
  for (let start = 0, end = output.indexOf('\0'); end >= 0; start = end + 1, end = output.indexOf('\0', start)) {
    const tag = output[start];
    const path = output.slice(tag === '?' ? start + 2 : output.indexOf('\t', start) + 1, end);
    if (tag === '?' ? path.endsWith('/') : output.slice(start + 2, start + 8) === SUBMODULE_MODE) {
      sealed.add(path.replace(/\/$/, ''));
    } else if (tag !== 'M' || path !== paths.at(-1)) {
      paths.push(path);
      if (tag === 'S') {
        const [, mode = '', id = ''] = output.slice(start, end).split(' ', 3);
        blobs.set(childOf(root, path), { mode, id });
      }
    }
  }
  return { index: new FileIndex(paths, sealed), blobs };
}

export function listRevision(root: string, revision: string): Listing {
  const paths: string[] = [];
  const sealed = new Set<string>();
  const blobs = new Map<string, Blob>();
  // A record is "MODE TYPE ID\tPATH".
  for (const record of records(git(root, ['ls-tree', '-r', '-z', '--full-tree', revision]))) {
    const tab = record.indexOf('\t');
    const [mode, path] = [record.slice(0, 6), record.slice(tab + 1)];
    if (mode === SUBMODULE_MODE) sealed.add(path);
    else {
      paths.push(path);
      blobs.set(childOf(root, path), { mode, id: record.slice(12, tab) });
    }
  }
  return { index: new FileIndex(paths, sealed), blobs };
}

/** Lists a folder as git would, by its .gitignore files. Installed dependencies are never the project's own. */
export function listWithoutGit(root: string): Listing {
  const ignoreTexts = new Map<string, string>();
  const rules = new IgnoreRules((folder) => ignoreTexts.get(folder));
  const paths: string[] = [];
  const sealed = new Set<string>();
  const folders = [''];
  for (const folder of folders) {
    const entries = entriesOf(childOf(root, folder));
    if (folder !== '' && entries.some(({ name }) => name === '.git')) {
      sealed.add(folder);
      continue;
    }
    if (entries.some((entry) => entry.name === '.gitignore' && entry.isFile())) {
      ignoreTexts.set(folder, textOf(childOf(root, childOf(folder, '.gitignore'))));
    }
    for (const entry of entries) {
      if (entry.name === '.git' || entry.name === 'node_modules') continue;
      const path = childOf(folder, entry.name);
      if (!rules.ignores(entry.isDirectory() ? `${path}/` : path)) (entry.isDirectory() ? folders : paths).push(path);
    }
    if (paths.length + folders.length > MAX_WALKED_ENTRIES) {
      const limit = formatNumber(MAX_WALKED_ENTRIES);
      throw new AgentbriefError(
        `${root} is no git repository and holds over ${limit} entries; name a project's folder`,
      );
    }
  }
  return { index: new FileIndex(paths.sort(), sealed), blobs: new Map() };
}

// Like git, pass over what we may not read.
function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

function textOf(file: string): string {
  try {
    return decodeText(readFileSync(file)).text;
  } catch {
    return '';
  }
}
