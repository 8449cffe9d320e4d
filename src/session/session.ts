import type { AgentId } from '../agents/ids.js';
import { openProject, type Project } from '../rules/project.js';
import { oncePer } from '../text/collections.js';
import { Input, Keeper } from '../text/tracking.js';
import { DiskSource } from '../workspace/disk-source.js';
import type { Edit } from '../workspace/edited-source.js';
import { WORK_TREE } from '../workspace/git.js';
import { openRepository, repositoryRootOf } from '../workspace/open.js';
import { isInside, nameOf } from '../workspace/paths.js';
import type { SourceFile } from '../workspace/source.js';
import type { Workspace } from '../workspace/workspace.js';
import { LiveSource } from './live-source.js';

/**
 * A long-lived view of one repository, with unsaved edits on top. Paths are absolute.
 * A new text drops only the cached values that were computed from that file. When files come or go, the repository is
 * listed and traced again, and only what was parsed from the unchanged files is kept.
 */
export class Session {
  readonly root: string;
  readonly #projectOf: (workspace: Workspace) => Project;
  readonly #unsaved = new Map<string, string>();
  readonly #keeper = new Keeper();
  #source: LiveSource | undefined;
  /** Undefined when the repository must be listed again. */
  #workspace: Workspace | undefined;
  /** The unsaved files that are not on the disk. */
  #added: string[] = [];

  constructor(folder: string, agents?: readonly AgentId[]) {
    this.root = repositoryRootOf(folder);
    this.#projectOf = oncePer((workspace: Workspace) => openProject(workspace, agents));
  }

  get workspace(): Workspace {
    this.#workspace ??= this.#open();
    return this.#workspace;
  }

  /** Throws when the config is broken. */
  get project(): Project {
    return this.#projectOf(this.workspace);
  }

  /** Asks the question that comes again after each edit. Cached values that it did not need are freed. */
  ask<T>(question: (project: Project) => T): T {
    return this.#keeper.run(() => question(this.project));
  }

  /** Gives a file an unsaved text, or with `undefined` its saved one back. The file need not exist. */
  edit(path: string, text: string | undefined): void {
    const { workspace } = this;
    const { kind, real } = workspace.resolve(path);
    if (text === undefined) this.#unsaved.delete(real);
    else this.#unsaved.set(real, text);
    const comesOrGoes =
      text === undefined ? this.#added.includes(real) : kind === 'missing' && canHold(workspace, real);
    if (comesOrGoes) this.refresh();
    else this.#update(real);
  }

  /** Takes note that these files or folders were written, created or deleted. */
  changedOnDisk(paths: Iterable<string>): void {
    const disk = new DiskSource();
    for (const path of paths) {
      const workspace = this.#workspace;
      if (!workspace) return;
      const { kind, linkTarget } = workspace.resolve(path);
      const now = disk.kindOf(path);
      const isSameKind = kind === (now ?? 'missing') && linkTarget === undefined && !this.#added.includes(path);
      if (decidesListing(workspace, path) || (!isSameKind && (kind !== 'missing' || isListed(workspace, path, now)))) {
        this.refresh();
      } else if (kind === 'file') this.#update(path, () => disk.read(path));
    }
    Input.change([WORK_TREE]);
  }

  /** Looks at the whole disk again, for a caller that does not know what has changed. */
  refresh(): void {
    this.#workspace = undefined;
  }

  #update(path: string, readSaved?: () => SourceFile): void {
    // That a file could not be read is no cached value, so it would outlast its cause.
    if (this.#workspace?.unreadable.size) this.refresh();
    try {
      if (this.#workspace) Input.change(this.#source?.update(path, readSaved) ?? []);
    } catch {
      // It has gone or grown too large since, which a fresh look reports.
      this.refresh();
    }
  }

  #open(): Workspace {
    const disk = openRepository(this.root);
    this.#added = [...this.#unsaved.keys()].filter(
      (path) => disk.resolve(path).kind === 'missing' && canHold(disk, path),
    );
    const empty = { kind: 'file', bytes: Buffer.alloc(0) } as const;
    const edits = this.#added.map(
      (path): Edit => ({ path: disk.relative(path), before: { kind: 'absent' }, after: empty }),
    );
    return (edits.length > 0 ? disk.withEdits(edits) : disk).through((base) => {
      this.#source = new LiveSource(base, this.#unsaved, this.#source);
      return this.#source;
    });
  }
}

function canHold(workspace: Workspace, path: string): boolean {
  return isInside(path, workspace.root) && !workspace.isIgnored(workspace.relative(path));
}

/** Whether git would list a path that it did not list before. */
function isListed(workspace: Workspace, path: string, kind: string | undefined): boolean {
  const relative = workspace.relative(path);
  return workspace.index.has(relative) || !workspace.isIgnored(kind === 'folder' ? `${relative}/` : relative);
}

/** Ignore rules and git's own state, which in a linked worktree lies outside the root. */
function decidesListing({ root }: Workspace, path: string): boolean {
  return nameOf(path) === '.gitignore' || !isInside(path, root) || isInside(path, `${root}/.git`);
}
