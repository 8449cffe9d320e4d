import { encodeText } from '../text/encoding.js';
import { Input } from '../text/tracking.js';
import { type EntryKind, type Source, SourceFile } from '../workspace/source.js';

interface Entry {
  input: Input;
  saved: SourceFile;
  /** With the unsaved text, if there is one. */
  shown: SourceFile;
}

/** Another source whose files can get a new text. Which paths exist never changes. */
export class LiveSource implements Source {
  readonly #base: Source;
  readonly #unsaved: ReadonlyMap<string, string>;
  readonly #entries = new Map<string, Entry>();
  /** An unchanged file stays the same object, and so keeps all that was parsed from it. */
  readonly #earlier: ReadonlyMap<string, SourceFile>;

  constructor(base: Source, unsaved: ReadonlyMap<string, string>, earlier?: LiveSource) {
    this.#base = base;
    this.#unsaved = unsaved;
    this.#earlier = new Map(earlier && [...earlier.#entries].map(([path, { shown }]) => [path, shown]));
  }

  kindOf(path: string): EntryKind | undefined {
    return this.#base.kindOf(path);
  }

  linkTarget(path: string): string {
    return this.#base.linkTarget(path);
  }

  list(folder: string): readonly string[] {
    return this.#base.list(folder);
  }

  read(path: string): SourceFile {
    let entry = this.#entries.get(path);
    if (!entry) {
      const saved = this.#base.read(path);
      entry = { input: new Input(), saved, shown: this.#show(saved, this.#earlier.get(path)) };
      this.#entries.set(path, entry);
    }
    entry.input.use();
    return entry.shown;
  }

  /** Takes in a file's present unsaved text, and its saved one if that has changed. Gives the inputs that changed. */
  update(path: string, readSaved?: () => SourceFile): Input[] {
    const entry = this.#entries.get(path);
    if (!entry) return [];
    const before = entry.shown;
    entry.saved = readSaved?.() ?? entry.saved;
    entry.shown = this.#show(entry.saved, before);
    return entry.shown === before ? [] : [entry.input];
  }

  #show(saved: SourceFile, before: SourceFile | undefined): SourceFile {
    const text = this.#unsaved.get(saved.real);
    // An editor keeps the encoding and the byte order mark when it saves.
    const bytes =
      text === undefined || text === saved.decoded.text
        ? saved.bytes
        : encodeText(text, { ...saved.decoded, isValid: true });
    if (before?.bytes.equals(bytes)) return before;
    return bytes === saved.bytes ? saved : new SourceFile(saved.real, bytes);
  }
}
