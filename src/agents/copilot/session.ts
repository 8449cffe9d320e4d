import { isUtf8 } from 'node:buffer';
import { oncePerPair, remembered, unique } from '../../text/collections.js';
import { gitRootOf } from '../../workspace/git-root.js';
import { childOf, foldersBetween, isInside, nameOf, parentOf, portable, resolvePath } from '../../workspace/paths.js';
import type { SourceFile } from '../../workspace/source.js';
import type { Workspace } from '../../workspace/workspace.js';
import { oncePerPath } from '../common/cache.js';
import { duplicateSkip, emptySkip, isBlank, readCandidate } from '../common/candidates.js';
import { inHome, pathsIn, pathVariable, variable } from '../common/environment.js';
import { scopedRule } from '../common/scoped.js';
import type { Launch, Load, LoadReason, Remarks, ScopedRule, Session } from '../model.js';
import { type Expansion, expansionOf, notUtf8Skip } from './imports.js';
import { instructionFilesIn, modularFilesOf, modularOf } from './modular.js';
import { offerAll } from './search.js';
import { tableRow } from './table.js';

const OWN_FILE = '.github/copilot-instructions.md';
const SHARED_NAMES = ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md'];
const NESTED_NAMES = [OWN_FILE, 'AGENTS.md', 'CLAUDE.md', '.claude/CLAUDE.md', 'GEMINI.md'];

/** File names match in any letter case, and the exact spelling wins unless it is a broken link. */
function spelledOnDisk(workspace: Workspace, top: string, wanted: string): string | undefined {
  const isNested = wanted.includes('/');
  const [folder, name] = isNested ? [childOf(top, parentOf(wanted)), nameOf(wanted)] : [top, wanted];
  const variants = workspace
    .list(folder)
    .filter((other) => other.length === name.length && other.toLowerCase() === name.toLowerCase());
  if (variants.includes(name) && workspace.isFile(childOf(folder, name))) return childOf(folder, name);
  const paths = pathsIn([folder], variants);
  return paths.find((other) => workspace.isFile(other)) ?? paths[0];
}

const spellingsIn = oncePerPath(() => new Map<string, string | undefined>());

const rulesByRoot = oncePerPair((_file: SourceFile, _path: string) => new Map<string, ScopedRule>());

export class CopilotSession implements Session {
  readonly start: Load[];
  readonly #workspace: Workspace;
  readonly #remarks: Remarks;
  readonly #root: string;
  /** The root, the start folder and those between, which a read never adds from. */
  readonly #chain: string[];
  readonly #waitingFromStart: ScopedRule[] = [];
  readonly #waitingByFolder = new Map<string, ScopedRule[]>();
  /** Each real file that a read has found, with the path under which it came. */
  readonly #found = new Map<SourceFile, string>();

  constructor(launch: Launch, remarks: Remarks) {
    const { workspace, startFolder } = launch;
    this.#workspace = workspace;
    this.#remarks = remarks;
    this.#root = gitRootOf(workspace, startFolder) ?? startFolder;
    this.#chain = foldersBetween(this.#root, startFolder);
    const ends = unique([this.#root, startFolder]);
    const userFolder = pathVariable(launch, 'COPILOT_HOME') ?? inHome(launch, '.copilot');
    const extras = (variable(launch, 'COPILOT_CUSTOM_INSTRUCTIONS_DIRS') ?? '')
      .split(',')
      .filter((entry) => entry.trim())
      .map((entry) => resolvePath(startFolder, portable(entry.trim())));

    this.start = [
      ...this.#plainFilesAtStart(userFolder, ends),
      // A link from the project to one of the user's files sends it again.
      ...this.#modularFilesAtStart(
        pathsIn([userFolder], ['instructions'])
          .flatMap((folder) => instructionFilesIn(workspace, folder))
          .filter((path) => this.#isSound(path)),
      ),
      ...this.#modularFilesAtStart([
        ...[...ends, ...extras].flatMap((folder) => modularFilesOf(workspace, folder)),
        ...extras.flatMap((folder) => instructionFilesIn(workspace, folder)),
      ]),
      ...this.#waitingFromStart.map((rule) => tableRow(workspace, rule, ends, extras)),
    ];
    for (const path of pathsIn(unique(extras), ['AGENTS.md'])) {
      const file = workspace.read(path);
      if (file) remarks.onRequest.push({ path, file, reason: 'listed', text: file.utf8 });
    }
    offerAll(launch, userFolder, remarks);
  }

  read(path: string): Load[] {
    // Patterns are matched against the path as given, and folders are those of the real file.
    const { real } = this.#workspace.resolve(path);
    if (!isInside(real, this.#root)) return [];
    const due = (rules: readonly ScopedRule[]): Load[] =>
      rules.flatMap((rule): Load[] => {
        if (this.#found.has(rule.file) || !rule.matches(path)) return [];
        this.#found.set(rule.file, rule.path);
        const reason = modularOf(rule.file).patterns.length > 0 ? 'scoped-rule' : 'rule';
        return [{ path: rule.path, file: rule.file, reason, text: rule.file.utf8 }];
      });
    const folders = foldersBetween(this.#root, parentOf(real)).filter((folder) => !this.#chain.includes(folder));
    return [
      ...due(this.#waitingFromStart),
      ...folders
        .reverse()
        .flatMap((folder) => [
          ...(this.#waitingByFolder.has(folder) ? [] : this.#plainFilesOnRead(folder)),
          ...due(remembered(this.#waitingByFolder, folder, () => this.#modularFilesOnRead(folder))),
        ]),
    ];
  }

  compact(): Load[] {
    return this.start;
  }

  #plainFilesAtStart(userFolder: string | undefined, ends: string[]): Load[] {
    const between = this.#chain.slice(1, -1).reverse();
    const firstWithText = new Map<string, string>();
    const take = (folder: string, name: string, reason: LoadReason, realFiles?: Map<SourceFile, string>): Load[] => {
      const load = this.#plainFile(folder, name, reason);
      if (!load || (reason === 'user' && !this.#isSound(load.path))) return [];
      const { pieces, whole } = this.#expanded(
        load,
        reason === 'user' ? this.#workspace.resolve(folder).real : this.#root,
      );
      const twin = realFiles?.get(load.file) ?? firstWithText.get(whole);
      realFiles?.set(load.file, twin ?? load.path);
      if (twin === undefined) firstWithText.set(whole, load.path);
      else this.#remarks.skipped.push(duplicateSkip(this.#workspace, load.path, twin));
      return twin === undefined ? pieces : [];
    };
    const groups = ends.map((folder) => ({ folder, realFiles: new Map<SourceFile, string>() }));
    return [
      ...(userFolder === undefined ? [] : take(userFolder, 'copilot-instructions.md', 'user')),
      ...groups.flatMap(({ folder, realFiles }) => take(folder, OWN_FILE, 'project', realFiles)),
      ...groups.flatMap(({ folder, realFiles }) =>
        SHARED_NAMES.flatMap((name) => take(folder, name, 'project', realFiles)),
      ),
      ...between.flatMap((folder) => NESTED_NAMES.flatMap((name) => take(folder, name, 'project'))),
    ];
  }

  #plainFilesOnRead(folder: string): Load[] {
    return NESTED_NAMES.flatMap((name) => {
      const load = this.#plainFile(folder, name, 'nested');
      if (!load || !this.#staysInRoot(load.path, load.file)) return [];
      // A scoped rule that links here keeps the file to itself, even while it waits.
      const twin = this.#found.get(load.file) ?? this.#waitingFromStart.find(({ file }) => file === load.file)?.path;
      if (twin !== undefined) {
        this.#remarks.skipped.push(duplicateSkip(this.#workspace, load.path, twin));
        return [];
      }
      this.#found.set(load.file, load.path);
      return this.#expanded(load, this.#root).pieces;
    });
  }

  #plainFile(folder: string, name: string, reason: LoadReason): Load | undefined {
    const workspace = this.#workspace;
    const path = remembered(spellingsIn(workspace, folder), name, () => spelledOnDisk(workspace, folder, name));
    const file = path === undefined ? undefined : readCandidate(this.#workspace, path, this.#remarks);
    if (path === undefined || !file) return undefined;
    if (!isBlank(file.utf8)) return { path, file, reason, text: file.utf8 };
    this.#remarks.skipped.push(emptySkip(path));
    return undefined;
  }

  #expanded(load: Load, boundary: string): Expansion {
    const expansion = expansionOf(this.#workspace, load, boundary);
    this.#remarks.faults.push(...expansion.faults);
    this.#remarks.skipped.push(...expansion.skipped);
    return expansion;
  }

  #modularFilesAtStart(paths: string[]): Load[] {
    const seen = new Set<SourceFile>();
    return paths.flatMap((path): Load[] => {
      const file = this.#modularFile(path);
      if (!file || seen.has(file)) return [];
      seen.add(file);
      if (modularOf(file).patterns.length === 0) return [{ path, file, reason: 'rule', text: file.utf8 }];
      this.#waitingFromStart.push(this.#scoped(path, file));
      return [];
    });
  }

  #modularFilesOnRead(folder: string): ScopedRule[] {
    return modularFilesOf(this.#workspace, folder).flatMap((path): ScopedRule[] => {
      const file = this.#modularFile(path);
      if (!file || !this.#staysInRoot(path, file)) return [];
      const isScoped = modularOf(file).patterns.length > 0;
      return [isScoped ? this.#scoped(path, file) : { path, file, patterns: [], matches: (): boolean => true }];
    });
  }

  #modularFile(path: string): SourceFile | undefined {
    const file = readCandidate(this.#workspace, path, this.#remarks);
    if (!file) return undefined;
    const { faults, isExcluded } = modularOf(file);
    this.#remarks.faults.push(...faults);
    if (isExcluded)
      this.#remarks.skipped.push({ path, reason: 'excluded', message: 'its excludeAgent leaves out the CLI too' });
    else if (isBlank(file.utf8)) this.#remarks.skipped.push(emptySkip(path));
    else return file;
    return undefined;
  }

  #scoped(path: string, file: SourceFile): ScopedRule {
    const make = (): ScopedRule => scopedRule(path, file, this.#root, modularOf(file).patterns);
    const rule = remembered(rulesByRoot(file, path), this.#root, make);
    this.#remarks.scoped.push(rule);
    return rule;
  }

  #isSound(path: string): boolean {
    const file = this.#workspace.read(path);
    if (!file || isUtf8(file.bytes)) return true;
    this.#remarks.skipped.push(notUtf8Skip(path));
    return false;
  }

  #staysInRoot(path: string, file: SourceFile): boolean {
    if (isInside(file.real, this.#root)) return true;
    this.#remarks.skipped.push({
      path,
      reason: 'external',
      message: 'after a read, links out of the root are not followed',
    });
    return false;
  }
}
