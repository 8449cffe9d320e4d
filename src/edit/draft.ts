import { encodeText, PLAIN_UTF8 } from '../text/encoding.js';
import { AgentbriefError, causeOf } from '../text/errors.js';
import type { Edit, FileState } from '../workspace/edited-source.js';
import { childOf, isInside, nameOf, parentOf, resolvePath } from '../workspace/paths.js';
import type { Workspace } from '../workspace/workspace.js';

/** What a planner returns. Nothing is written until the writer applies it. */
export interface Plan {
  /** Names the step for `undo`, as in "bridge" or "guard add". */
  title: string;
  edits: Edit[];
}

/** Collects a plan's edits, and shows the workspace as it would then be. Paths are from the repository root. */
export class Draft {
  readonly base: Workspace;
  readonly #edits: Map<string, Edit>;
  #workspace: Workspace | undefined;

  constructor(base: Workspace, edits: readonly Edit[] = []) {
    this.base = base;
    this.#edits = new Map(edits.map((edit) => [edit.path, edit]));
  }

  /** Only those that change something. */
  get edits(): Edit[] {
    return [...this.#edits.values()].filter(({ before, after }) => !isSameState(before, after));
  }

  get workspace(): Workspace {
    this.#workspace ??= this.#edits.size === 0 ? this.base : this.base.withEdits(this.edits);
    return this.#workspace;
  }

  /** A copy, to try something on. */
  fork(): Draft {
    return new Draft(this.base, this.edits);
  }

  /** The decoded text, with its line ends as saved; undefined when there is no such file. */
  readText(path: string): string | undefined {
    const { workspace } = this;
    const real = this.#realPath(path);
    if (workspace.resolve(real).kind === 'missing') return undefined;
    const file = workspace.read(real);
    if (file) return file.decoded.text;
    throw new AgentbriefError(`cannot read ${path}: ${workspace.unreadable.get(real) ?? 'it is not a file'}`);
  }

  /** Writes through links, in the encoding that the file has. Line ends are the caller's: see `lineEndOf`. */
  writeText(path: string, text: string): void {
    const real = this.#realPath(path);
    let bytes: Buffer;
    try {
      bytes = encodeText(text, this.workspace.read(real)?.decoded ?? PLAIN_UTF8);
    } catch (error) {
      throw new AgentbriefError(`cannot change ${path}: ${causeOf(error)}`);
    }
    this.set(this.base.relative(real), { kind: 'file', bytes });
  }

  /** Replaces the entry itself, even when it is a link. */
  set(path: string, after: FileState): void {
    const absolute = childOf(this.#realPath(parentOf(path)), nameOf(path));
    const relative = this.base.relative(absolute);
    const before = this.#edits.get(relative)?.before ?? this.#stateOf(absolute);
    this.#edits.set(relative, { path: relative, before, after });
    this.#workspace = undefined;
  }

  #realPath(path: string): string {
    const { root } = this.base;
    const { kind, real } = this.workspace.resolve(resolvePath(root, path));
    if (kind === 'loop') throw new AgentbriefError(`cannot change ${path}: its links form a loop`);
    if (!isInside(real, root)) throw new AgentbriefError(`cannot change ${path}: it leads out of the repository`);
    return real;
  }

  #stateOf(path: string): FileState {
    const { kind, linkTarget } = this.base.resolve(path);
    if (linkTarget !== undefined) return { kind: 'link', target: linkTarget };
    if (kind === 'missing') return { kind: 'absent' };
    const file = this.base.read(path);
    if (file) return { kind: 'file', bytes: file.bytes };
    const cause = this.base.unreadable.get(path) ?? 'it is not a file';
    throw new AgentbriefError(`cannot change ${this.base.relative(path)}: ${cause}`);
  }
}

export function isSameState(a: FileState, b: FileState): boolean {
  if (a.kind === 'file' && b.kind === 'file') return a.bytes.equals(b.bytes);
  if (a.kind === 'link' && b.kind === 'link') return a.target === b.target;
  return a.kind === b.kind;
}
