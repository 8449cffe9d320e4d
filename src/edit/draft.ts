import { type DecodedText, encodeEdit, encodeText, PLAIN_UTF8 } from '../text/encoding.js';
import { AgentbriefError, causeOf } from '../text/errors.js';
import type { Edit, FileState } from '../workspace/edited-source.js';
import type { FileIndex } from '../workspace/file-index.js';
import { childOf, isInside, nameOf, parentOf, resolvePath } from '../workspace/paths.js';
import type { SourceFile } from '../workspace/source.js';
import { Workspace } from '../workspace/workspace.js';
import { DraftSource } from './draft-source.js';

const PROSE_OR_MANIFEST = /(?:\.(?:mdc?|rst|json|toml)|rules|readme)$/i;

/** What a planner returns. Nothing is written until the writer applies it. */
export interface Plan {
  /** Names the step for `undo`, as in "bridge" or "guard add". */
  title: string;
  edits: Edit[];
}

/**
 * Collects a plan's edits, and shows the workspace as it would then be. Paths are from the repository root.
 * Its own methods also see the files that git ignores, so that none is ever taken for absent and overwritten.
 */
export class Draft {
  readonly base: Workspace;
  readonly #edits = new Map<string, Edit>();
  readonly #source: DraftSource;
  #workspace: Workspace | undefined;
  #files: Workspace | undefined;

  constructor(base: Workspace, edits: readonly Edit[] = []) {
    this.base = base;
    this.#source = new DraftSource(base);
    for (const edit of edits) this.#record(edit);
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

  /** Takes over what a fork has changed. This draft must not have changed since the fork was made. */
  adopt(fork: Draft): void {
    for (const edit of fork.#edits.values()) this.#record(edit);
    // With all that has been worked out on it.
    this.#workspace = fork.#workspace;
  }

  /** The entry itself, even when it is a link. */
  stateOf(path: string): FileState {
    const entry = this.#entryPath(path);
    const { kind, linkTarget } = this.#view.resolve(entry);
    if (linkTarget !== undefined) return { kind: 'link', target: linkTarget };
    return kind === 'missing' ? { kind: 'absent' } : { kind: 'file', bytes: this.#read(entry).bytes };
  }

  /** Not even a folder, a broken link or a file that git ignores is there. */
  isAbsent(path: string): boolean {
    return this.#view.resolve(this.#entryPath(path)).kind === 'missing';
  }

  /** The decoded text, with its line ends as saved; undefined when there is no such file. */
  readText(path: string): string | undefined {
    return this.#decoded(this.#realPath(path))?.text;
  }

  /** Writes through links, in the encoding that the file has. Line ends are the caller's: see `lineEndOf`. */
  writeText(path: string, text: string): void {
    const real = this.#realPath(path);
    const old = this.#decoded(real);
    if (old?.text === text) return;
    let bytes: Buffer;
    try {
      bytes = old ? encodeEdit(text, this.#read(real).bytes) : encodeText(text, PLAIN_UTF8);
      const origin = this.#originOfLostBytes(text, old?.text ?? '');
      if (origin) throw new AgentbriefError(`its text from ${origin} is not valid UTF-8; save that as UTF-8 first`);
    } catch (error) {
      throw new AgentbriefError(`cannot change ${path}: ${causeOf(error)}`);
    }
    this.set(this.base.relative(real), { kind: 'file', bytes });
  }

  /** Replaces the entry itself, even when it is a link. */
  set(path: string, after: FileState): void {
    const relative = this.base.relative(this.#entryPath(path));
    this.#record({ path: relative, before: this.#edits.get(relative)?.before ?? this.stateOf(relative), after });
  }

  get #view(): Workspace {
    const { base } = this;
    this.#files ??= new Workspace({ root: base.root, source: this.#source, listFiles: (): FileIndex => base.index });
    return this.#files;
  }

  #record(edit: Edit): void {
    this.#edits.set(edit.path, edit);
    this.#source.set(this.base.absolute(edit.path), edit.after);
    this.#workspace = undefined;
    this.#files = undefined;
  }

  /** The file whose unreadable bytes this text would carry on as U+FFFD. */
  #originOfLostBytes(text: string, old: string): string | undefined {
    if (!text.includes('\ufffd')) return undefined;
    const garbled = text.match(/[\w\ufffd]+/g)?.filter((word) => word.includes('\ufffd') && !old.includes(word)) ?? [];
    if (garbled.length === 0) return undefined;
    return [...this.#edits.keys(), ...this.base.index.paths].find((path) => {
      const decoded = PROSE_OR_MANIFEST.test(path) && this.base.read(this.base.absolute(path))?.decoded;
      return decoded && !decoded.isValid && garbled.some((word) => decoded.text.includes(word));
    });
  }

  #entryPath(path: string): string {
    const clean = resolvePath('', path);
    return childOf(this.#realPath(parentOf(clean), path), nameOf(clean));
  }

  #realPath(path: string, shown = path): string {
    const { root } = this.base;
    const { kind, real } = this.#view.resolve(resolvePath(root, path));
    if (kind === 'loop') throw new AgentbriefError(`cannot change ${shown}: its links form a loop`);
    if (!isInside(real, root)) throw new AgentbriefError(`cannot change ${shown}: it leads out of the repository`);
    return real;
  }

  #decoded(real: string): DecodedText | undefined {
    return this.#view.resolve(real).kind === 'missing' ? undefined : this.#read(real).decoded;
  }

  #read(real: string): SourceFile {
    const file = this.#view.read(real);
    if (file) return file;
    const cause = this.#view.unreadable.get(real) ?? 'it is not a file';
    throw new AgentbriefError(`cannot read ${this.base.relative(real)}: ${cause}`);
  }
}

export function isSameState(a: FileState, b: FileState): boolean {
  if (a.kind === 'file' && b.kind === 'file') return a.bytes.equals(b.bytes);
  if (a.kind === 'link' && b.kind === 'link') return a.target === b.target;
  return a.kind === b.kind;
}
