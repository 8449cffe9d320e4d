import { isAscii } from 'node:buffer';
import { execFile, type SpawnSyncReturns, spawnSync } from 'node:child_process';
import { closeSync, writeSync } from 'node:fs';
import { AgentbriefError, causeOf, errorCode } from '../text/errors.js';
import { Input, isTracking } from '../text/tracking.js';
import { openNamelessFile } from './nameless-file.js';

// A repository's own config must not make git run a program or fetch.
const SAFE_CONFIG = ['-c', 'core.fsmonitor=false', '-c', 'protocol.allow=never', '-c', 'core.quotePath=false'];
// Inside a git hook these name the caller's repository, which need not be the one at hand.
const REDIRECTS = [
  'GIT_DIR',
  'GIT_WORK_TREE',
  'GIT_INDEX_FILE',
  'GIT_COMMON_DIR',
  'GIT_PREFIX',
  'GIT_OBJECT_DIRECTORY',
];

/** Stands for all saved files at once. A session changes it whenever one of them is written. */
export const WORK_TREE: Input = new Input();

/** Call this where a cached value rests on what git says of the work tree's contents, as with grep or diff. */
export function dependOnWorkTree(): void {
  if (isTracking()) WORK_TREE.use();
}

/** Runs git in `folder` and returns what it printed. Throws with git's own words when it fails. */
export function gitBytes(folder: string, args: readonly string[], input?: string): Buffer {
  const run = spawnGit(folder, [...SAFE_CONFIG, ...args], input);
  if (errorCode(run.error) === 'ENOENT') throw new AgentbriefError('git is needed for this and is not on the PATH');
  if (run.status !== 0) throw new AgentbriefError(`git failed: ${causeOf(run.error ?? run.stderr.toString())}`);
  return run.stdout;
}

export function git(folder: string, args: readonly string[], input?: string): string {
  return decodeListing(gitBytes(folder, args, input));
}

/** UTF-8. A listing has megabytes, nearly always of ASCII, which as Latin-1 is merely copied. */
function decodeListing(bytes: Buffer): string {
  return bytes.toString(isAscii(bytes) ? 'latin1' : 'utf8');
}

/** For questions to which "no git, or no such thing" is an answer. */
export function tryGit(folder: string, args: readonly string[], input?: string): string | undefined {
  try {
    return git(folder, args, input);
  } catch (error) {
    if (error instanceof AgentbriefError) return undefined;
    throw error;
  }
}

/** What git printed, even if it then failed, as it does at a missing or damaged object. */
export function gitSoFar(folder: string, args: readonly string[], input?: string): Buffer {
  return spawnGit(folder, [...SAFE_CONFIG, ...args], input).stdout ?? Buffer.alloc(0);
}

/** Like `tryGit`, but the caller goes on while git runs. */
export function tryGitAside(folder: string, args: readonly string[]): Promise<string | undefined> {
  return new Promise<string | undefined>((resolve) => {
    execFile('git', [...SAFE_CONFIG, ...args], optionsIn(folder), (error, output) =>
      resolve(error ? undefined : output),
    );
  }).catch(() => undefined);
}

/** Splits the output of `-z`. */
export function records(output: string): string[] {
  return output === '' ? [] : output.slice(0, -1).split('\0');
}

/** Where this is off, git checks a link out as a file that holds its target, which delivers nothing. */
export function canHoldLinks(root: string): boolean {
  const setting = tryGit(root, ['config', '--type=bool', 'core.symlinks'])?.trim();
  return setting === undefined ? process.platform !== 'win32' : setting === 'true';
}

function optionsIn(cwd: string): { cwd: string; env: NodeJS.ProcessEnv; maxBuffer: number } {
  const env: NodeJS.ProcessEnv = { ...process.env, GIT_OPTIONAL_LOCKS: '0', GIT_NO_LAZY_FETCH: '1', LC_ALL: 'C' };
  for (const name of REDIRECTS) delete env[name];
  return { cwd, env, maxBuffer: 2 ** 30 };
}

// In Codex's sandbox a child never sees the end of a pipe from Node, so the input goes through a file.
function spawnGit(folder: string, args: readonly string[], input: string | undefined): SpawnSyncReturns<Buffer> {
  const options = optionsIn(folder);
  if (input === undefined) return spawnSync('git', args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  const descriptor = namelessFileWith(input);
  if (descriptor !== undefined) {
    try {
      return spawnSync('git', args, { ...options, stdio: [descriptor, 'pipe', 'pipe'] });
    } finally {
      closeSync(descriptor);
    }
  }
  if (process.platform === 'win32') return spawnSync('git', args, { ...options, input });
  // Where nothing may be written, `head` ends the input by its length.
  const script = 'head -c "$0" | git "$@"';
  return spawnSync('/bin/sh', ['-c', script, String(Buffer.byteLength(input)), ...args], { ...options, input });
}

function namelessFileWith(text: string): number | undefined {
  let descriptor: number | undefined;
  try {
    descriptor = openNamelessFile();
    if (writeSync(descriptor, text, 0) < Buffer.byteLength(text)) throw new Error('the disk is full');
    return descriptor;
  } catch {
    if (descriptor !== undefined) closeSync(descriptor);
    return undefined;
  }
}
