import { resolve } from 'node:path';
import { oncePer, unique } from '../../text/collections.js';
import { estimateTokens } from '../../text/tokens.js';
import { portable } from '../../workspace/paths.js';
import { render, type Section, sectionOf, startSections } from './section.js';
import type { Settings } from './settings.js';
import { Snapshot } from './snapshot.js';
import type { AgentsSession, ContextFile, ContextWarning } from './types.js';
import { caseWarnings, warningsAbout } from './warnings.js';

const tokensOf = oncePer((section: Section) => estimateTokens(section.text));

export class Session implements AgentsSession {
  readonly #settings: Settings;
  #snapshot: Snapshot;
  #start: Section[];
  /** The nested folders that reads of this conversation have passed through. */
  readonly #visited = new Set<string>();
  /** The nested files that the model has as they now are, by their real path. */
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
    const folders = this.#snapshot.nestedFoldersOf(portable(resolve(this.#settings.cwd, path)));
    return render(this.#deliver(folders));
  }

  afterCompact(): string {
    this.#deliver([...this.#visited]);
    const files = [...this.#visited].flatMap((folder) => this.#snapshot.fileIn(folder) ?? []);
    return render(unique(files.flatMap(({ real }) => this.#delivered.get(real) ?? [])));
  }

  clear(): string {
    this.#visited.clear();
    this.#delivered.clear();
    return this.prompt;
  }

  reload(): boolean {
    const [before, after] = [this.#snapshot, new Snapshot(this.#settings)];
    const start = startSections(after, this.#settings);
    const changed = [...before.startFolders, ...this.#visited].filter((folder) => {
      const [old, now] = [before.fileIn(folder), after.fileIn(folder)];
      return old?.path !== now?.path || old?.text !== now?.text;
    });
    const isChanged = changed.length > 0 || render(start) !== this.prompt;
    for (const folder of changed) this.#delivered.delete(before.fileIn(folder)?.real ?? '');
    this.#snapshot = after;
    this.#start = start;
    if (isChanged) this.#warn(() => this.warnings);
    return isChanged;
  }

  #deliver(folders: readonly string[]): Section[] {
    // All are read first, so that none counts as delivered when another cannot be read.
    const files = folders.flatMap((folder) => this.#snapshot.fileIn(folder) ?? []);
    for (const folder of folders) this.#visited.add(folder);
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
