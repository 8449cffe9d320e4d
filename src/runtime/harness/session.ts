import { resolve } from 'node:path';
import { oncePer, unique } from '../../text/collections.js';
import { estimateTokens } from '../../text/tokens.js';
import { portable } from '../../workspace/paths.js';
import { render, type Section, sectionOf, startSections } from './section.js';
import type { Settings } from './settings.js';
import { type FoundFile, Snapshot } from './snapshot.js';
import type { AgentsSession, ContextFile, ContextWarning } from './types.js';
import { caseWarnings, warningsAbout } from './warnings.js';

const tokensOf = oncePer((section: Section) => estimateTokens(section.text));

export class Session implements AgentsSession {
  readonly #settings: Settings;
  #snapshot: Snapshot;
  #start: Section[];
  /** The paths that this conversation has read, absolute. */
  readonly #reads = new Set<string>();
  /** The nested files and rules that the model has as they now are, by their real path. */
  readonly #delivered = new Map<string, Section>();

  constructor(settings: Settings) {
    this.#settings = settings;
    this.#snapshot = new Snapshot(settings);
    this.#start = startSections(this.#snapshot, settings);
    this.#warn(() => this.warnings);
  }

  get prompt(): string {
    return render(this.#start);
  }

  get files(): ContextFile[] {
    return [
      ...this.#start.map((section) => describe(section, 'start')),
      ...[...this.#delivered.values()].map((section) => describe(section, 'read')),
    ];
  }

  get warnings(): ContextWarning[] {
    const sections = [...this.#start, ...this.#delivered.values()];
    return [...caseWarnings(this.#snapshot, this.#snapshot.startFolders), ...this.#warningsAbout(sections)];
  }

  afterRead(path: string): string {
    const read = portable(resolve(this.#settings.cwd, path));
    // All are read first, so that none counts as delivered when another cannot be read.
    const files = this.#snapshot.filesFor(read);
    this.#reads.add(read);
    return render(this.#deliver(files));
  }

  afterCompact(): string {
    const files = this.#broughtBy(this.#snapshot);
    this.#deliver(files);
    return render(unique(files.flatMap(({ real }) => this.#delivered.get(real) ?? [])));
  }

  clear(): string {
    this.#reads.clear();
    this.#delivered.clear();
    return this.prompt;
  }

  reload(): boolean {
    const [before, after] = [this.#snapshot, new Snapshot(this.#settings)];
    const start = startSections(after, this.#settings);
    const [old, now] = [before, after].map((snapshot) => {
      const files = [...before.startFolders.flatMap((at) => snapshot.fileIn(at) ?? []), ...this.#broughtBy(snapshot)];
      return new Map(files.map((file) => [file.path, file]));
    }) as [Map<string, FoundFile>, Map<string, FoundFile>];
    const changed = [...old.values()].filter(({ path, text }) => now.get(path)?.text !== text);
    const isChanged = changed.length > 0 || now.size !== old.size || render(start) !== this.prompt;
    for (const { real } of changed) this.#delivered.delete(real);
    this.#snapshot = after;
    this.#start = start;
    if (isChanged) this.#warn(() => this.warnings);
    return isChanged;
  }

  #broughtBy(snapshot: Snapshot): FoundFile[] {
    return [...this.#reads].flatMap((path) => snapshot.filesFor(path));
  }

  #deliver(files: readonly FoundFile[]): Section[] {
    const added: Section[] = [];
    for (const file of files) {
      if (this.#delivered.has(file.real) || this.#start.some((section) => section.file.real === file.real)) continue;
      const section = sectionOf(file, this.#settings);
      this.#delivered.set(file.real, section);
      added.push(section);
    }
    this.#warn(() => this.#warningsAbout(added));
    return added;
  }

  #warningsAbout(sections: readonly Section[]): ContextWarning[] {
    return sections.flatMap((section) => [...warningsAbout(section, this.#settings)]);
  }

  /** Looks for warnings only when someone listens. */
  #warn(find: () => readonly ContextWarning[]): void {
    const { onWarning } = this.#settings;
    if (onWarning) for (const warning of find()) onWarning(warning);
  }
}

function describe(section: Section, loadedAt: ContextFile['loadedAt']): ContextFile {
  const { file, bytes, truncated } = section;
  return { path: file.path, loadedAt, bytes, tokens: tokensOf(section), ...(truncated && { truncated }) };
}
