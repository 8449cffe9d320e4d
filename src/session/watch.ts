import Watchpack, { type WatchMethodOptions } from 'watchpack';
import { gitFolderOf } from '../workspace/git-root.js';
import { openMachine } from '../workspace/open.js';
import { childOf, nameOf, portable } from '../workspace/paths.js';
import type { Session } from './session.js';

type Watcher = InstanceType<typeof Watchpack>;

/** An editor's save, or a checkout, is many events. */
const SETTLING_MS = 50;
/** A commit, a switch of branch and a change of what is staged each write one of these. */
const GIT_STATE = ['HEAD', 'index', 'logs/HEAD'];

/** Keeps a session up to date with the disk, and calls back after each change. Gives the function that ends it. */
export function watchDisk(session: Session, onChange: () => void): () => void {
  const { root } = session;
  const gitFolder = gitFolderOf(openMachine(root, { home: root, env: {} }), root);
  const gitState = gitFolder ? GIT_STATE.map((name) => childOf(gitFolder, name)) : [];
  const changed = new Set<string>();
  let timer: NodeJS.Timeout | undefined;

  const settle = (): void => {
    const paths = [...changed];
    changed.clear();
    session.changedOnDisk(paths);
    if (paths.some((path) => nameOf(path) === '.gitignore')) {
      files.close();
      files = watchFiles();
    }
    onChange();
  };
  const notice = (path: string): void => {
    changed.add(portable(path));
    clearTimeout(timer);
    timer = setTimeout(settle, SETTLING_MS);
  };
  const start = (what: WatchMethodOptions, ignored?: (path: string) => boolean): Watcher => {
    const watcher = new Watchpack({ ignored });
    // With a start time, a change counts that comes while the folders are still being scanned.
    watcher.watch({ ...what, startTime: Date.now() });
    return watcher.on('change', notice).on('remove', notice);
  };
  const watchFiles = (): Watcher => start({ directories: [root] }, (path) => isIrrelevant(session, portable(path)));
  let files = watchFiles();
  const git = start({ files: gitState });
  return () => {
    clearTimeout(timer);
    files.close();
    git.close();
  };
}

function isIrrelevant({ workspace }: Session, path: string): boolean {
  const relative = workspace.relative(path);
  if (relative === path || workspace.index.has(relative)) return false;
  return (
    /(?:^|\/)(?:\.git|node_modules)(?:\/|$)/.test(relative) ||
    workspace.isIgnored(relative) ||
    workspace.isIgnored(`${relative}/`)
  );
}
