import { AgentbriefError } from '../../text/errors.js';
import { DiskSource } from '../../workspace/disk-source.js';
import { FileIndex } from '../../workspace/file-index.js';
import { childOf, isAbsolute, parentOf, portable, topOf } from '../../workspace/paths.js';
import { type User, Workspace } from '../../workspace/workspace.js';
import { UNKNOWN } from './effects.js';

/** Only listing folders, for a glob or a walk, can take long. */
class TimedSource extends DiskSource {
  readonly #deadline: number;

  constructor(deadline: number) {
    super();
    this.#deadline = deadline;
  }

  override list(folder: string): ReturnType<DiskSource['list']> {
    if (Date.now() >= this.#deadline) throw new AgentbriefError('it takes too long to follow');
    return super.list(folder);
  }
}

/** The disk without a list of the repository's files, which would cost too much on each tool call. */
export function openDisk(root: string, user: User, deadline = Number.POSITIVE_INFINITY): Workspace {
  return new Workspace({ root, source: new TimedSource(deadline), listFiles: () => new FileIndex([]), user });
}

/** A path from a call, made absolute. Its ".." stay, because after a link they lead elsewhere. */
export function pathFrom(cwd: string, typed: string): string {
  // Git Bash spells C:/ as /c/.
  const path = portable(process.platform === 'win32' ? typed.replace(/^\/([a-z])\//i, '$1:/') : typed);
  return isAbsolute(path) || path.startsWith(UNKNOWN) ? path : childOf(cwd, path);
}

/** Where the system would arrive, following each link on the way. The path need not exist. */
export function realPathOf(disk: Workspace, path: string): string {
  if (path.startsWith(UNKNOWN)) return UNKNOWN;
  const top = topOf(path);
  let at = top;
  for (const step of path.slice(top.length).split('/')) {
    if (step === '..') at = parentOf(at);
    else if (step !== '' && step !== '.') at = disk.resolve(childOf(at, step)).real;
  }
  return at;
}
