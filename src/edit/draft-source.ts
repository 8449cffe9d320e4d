import { DiskSource } from '../workspace/disk-source.js';
import type { FileState } from '../workspace/edited-source.js';
import { isInside, parentOf, upwardFrom } from '../workspace/paths.js';
import { type EntryKind, type Source, SourceFile } from '../workspace/source.js';
import type { Workspace } from '../workspace/workspace.js';

/** What a write would meet: pending edits, over a workspace, over the ignored files that the workspace hides. */
export class DraftSource implements Source {
  readonly #base: Workspace;
  readonly #disk = new DiskSource();
  readonly #states = new Map<string, FileState>();
  readonly #newFolders = new Set<string>();

  constructor(base: Workspace) {
    this.#base = base;
  }

  set(path: string, state: FileState): void {
    this.#states.set(path, state);
    if (state.kind !== 'absent') for (const folder of upwardFrom(parentOf(path))) this.#newFolders.add(folder);
  }

  kindOf(path: string): EntryKind | undefined {
    const state = this.#states.get(path);
    if (state) return state.kind === 'absent' ? undefined : state.kind;
    if (this.#newFolders.has(path)) return 'folder';
    const { kind, linkTarget } = this.#base.resolve(path);
    if (linkTarget !== undefined) return 'link';
    if (kind === 'file' || kind === 'folder' || kind === 'special') return kind;
    return isInside(path, this.#base.root) ? this.#disk.kindOf(path) : undefined;
  }

  linkTarget(path: string): string {
    const state = this.#states.get(path);
    return state?.kind === 'link' ? state.target : (this.#base.resolve(path).linkTarget ?? this.#disk.linkTarget(path));
  }

  // The workspace's copy comes first: it is what the planner saw, so a later change on the disk gets noticed.
  read(path: string): SourceFile {
    const state = this.#states.get(path);
    if (state?.kind === 'file') return new SourceFile(path, state.bytes);
    return this.#base.read(path) ?? this.#disk.read(path);
  }

  list(folder: string): readonly string[] {
    return this.#base.list(folder);
  }
}
