import { existsSync, realpathSync } from 'node:fs';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { AgentId } from '../agents/ids.js';
import { Session } from '../session/session.js';
import { watchDisk } from '../session/watch.js';
import { remembered } from '../text/collections.js';
import { repositoryRootOf } from '../workspace/open.js';
import { childOf, isInside, nameOf, parentOf, portable, relativePath } from '../workspace/paths.js';

/** A file as the editor names it, and where that is. */
export interface Located {
  session: Session;
  /** Absolute, with the links among its folders resolved. */
  path: string;
}

/** The repositories that an editor has open, each with a session that follows the disk. */
export class Repositories {
  readonly #agents: readonly AgentId[] | undefined;
  readonly #onChange: (session: Session) => void;
  readonly #open = new Map<string, { session: Session; stopWatching(): void }>();
  /** The URI of each workspace folder, as the editor spells it, by its real path. */
  readonly #folders = new Map<string, string>();

  constructor(agents: readonly AgentId[] | undefined, onChange: (session: Session) => void) {
    this.#agents = agents;
    this.#onChange = onChange;
  }

  get sessions(): Session[] {
    return [...this.#open.values()].map(({ session }) => session);
  }

  addFolder(uri: string): void {
    const path = pathOf(uri);
    if (path === undefined || !existsSync(path)) return;
    const folder = realPathOf(path);
    this.#folders.set(folder, uri.replace(/\/$/, ''));
    this.#sessionAt(repositoryRootOf(folder));
  }

  /** Gives the sessions that this closes. */
  removeFolder(uri: string): Session[] {
    const removed = realPathOf(pathOf(uri) ?? '');
    this.#folders.delete(removed);
    const isRelated = (root: string, folder: string): boolean => isInside(root, folder) || isInside(folder, root);
    const isWanted = (root: string): boolean => [...this.#folders.keys()].some((folder) => isRelated(root, folder));
    const closed = this.sessions.filter(({ root }) => isRelated(root, removed) && !isWanted(root));
    for (const { root } of closed) {
      this.#open.get(root)?.stopWatching();
      this.#open.delete(root);
    }
    return closed;
  }

  /** A file belongs to the git repository around it, else to its workspace folder, else to its own folder. */
  locate(uri: string): Located | undefined {
    const typed = pathOf(uri);
    if (typed === undefined) return undefined;
    const folder = realPathOf(parentOf(typed));
    const path = childOf(folder, nameOf(typed));
    const top = repositoryRootOf(folder);
    if (existsSync(childOf(top, '.git'))) return { session: this.#sessionAt(top), path };
    const around = this.#folderAround(path) ?? (existsSync(folder) && /\.mdc?$/i.test(path) ? folder : undefined);
    return around === undefined ? undefined : { session: this.#sessionAt(around), path };
  }

  /** Editors compare URIs as text, so a file's is built on the spelling of its workspace folder. */
  uriOf(path: string): string {
    const folder = this.#folderAround(path);
    if (folder === undefined) return pathToFileURL(path).href;
    return `${this.#folders.get(folder)}${pathToFileURL(`/${relativePath(folder, path)}`).pathname.replace(/^\/[A-Z]:/i, '')}`;
  }

  #folderAround(path: string): string | undefined {
    const around = [...this.#folders.keys()].filter((folder) => isInside(path, folder));
    return around.sort((a, b) => b.length - a.length)[0];
  }

  #sessionAt(root: string): Session {
    return remembered(this.#open, root, () => {
      const session = new Session(root, this.#agents);
      const stopWatching = watchDisk(session, () => this.#onChange(session));
      this.#onChange(session);
      return { session, stopWatching };
    }).session;
  }
}

/** Nothing for an untitled text, a revision from git or another machine's file. */
function pathOf(uri: string): string | undefined {
  try {
    return portable(fileURLToPath(uri)).replace(/(?<=[^:/])\/$/, '');
  } catch {
    return undefined;
  }
}

/** The path need not exist. */
function realPathOf(path: string): string {
  if (existsSync(path)) return portable(realpathSync.native(path));
  return parentOf(path) === path ? path : childOf(realPathOf(parentOf(path)), nameOf(path));
}
