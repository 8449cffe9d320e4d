import { remembered } from '../../text/collections.js';
import { mainCheckoutOf, markedFolderOf } from '../../workspace/git-root.js';
import { childOf, foldersBetween, isInside, parentOf, upwardFrom } from '../../workspace/paths.js';
import { inHome, pathsIn, pathVariable, projectFolders } from '../common/environment.js';
import type { Launch, Load, Remarks, Session } from '../model.js';
import { autoMemory } from './auto-memory.js';
import { Deliveries } from './deliveries.js';
import { type ClaudeContext, FileLoader } from './file-loader.js';
import { NativeAgentsFiles, placeOfNative } from './native-agents.js';
import { fitList, offerCommands, offerSkills, offerSubagents } from './offers.js';
import { plainRules, type RuleFolder, type WaitingRule, waitingRules } from './rules.js';
import { type ClaudeSettings, readClaudeSettings } from './settings.js';

const MANAGED_FILES = [
  '/etc/claude-code/CLAUDE.md',
  '/Library/Application Support/ClaudeCode/CLAUDE.md',
  'C:/Program Files/ClaudeCode/CLAUDE.md',
];
const CLAUDE_FILES = ['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md'];
const RULES = '.claude/rules';
const RESTORED_FILES = 5;
const OFF_SWITCH = 'CLAUDE_CODE_DISABLE_CLAUDE_MDS';

export function launchClaude(launch: Launch, remarks: Remarks): Session {
  const session = new ClaudeSession(launch, remarks);
  if (!session.settings.switchOf(OFF_SWITCH)) return session;
  const refuse = (loads: Session['start']): [] => {
    const message = `${OFF_SWITCH} is set`;
    for (const { path } of loads) remarks.skipped.push({ path, reason: 'excluded', message, help: 'unset it' });
    return [];
  };
  return { start: refuse(session.start), read: (path) => refuse(session.read(path)), compact: () => [] };
}

class ClaudeSession implements Session {
  readonly start: Load[];
  readonly settings: ClaudeSettings;
  readonly #context: ClaudeContext;
  readonly #configFolder: string | undefined;
  readonly #project: string;
  readonly #mainCheckout: string;
  /** From the top of the file system, or of the repository, down to the start folder. */
  readonly #ancestors: string[];
  readonly #native: NativeAgentsFiles;
  readonly #waiting = new Map<string, WaitingRule[]>();
  /** By each nested folder that a read has entered, with their imports. */
  readonly #claudeFilesIn = new Map<string, Load[]>();
  readonly #delivered: Deliveries;
  readonly #restorable: Load[] = [];

  constructor(launch: Launch, remarks: Remarks) {
    const { workspace, startFolder } = launch;
    const configFolder = pathVariable(launch, 'CLAUDE_CONFIG_DIR') ?? inHome(launch, '.claude');
    const gitRoot = markedFolderOf(workspace, startFolder, ['.git']);
    const project = gitRoot ?? startFolder;
    const mainCheckout = mainCheckoutOf(workspace, project);
    const settings = readClaudeSettings(launch, { configFolder, mainCheckout }, remarks);
    this.settings = settings;
    this.#context = { launch, settings, remarks };
    this.#configFolder = configFolder;
    this.#project = project;
    this.#mainCheckout = mainCheckout;
    this.#ancestors = workspace.user ? upwardFrom(startFolder).reverse() : foldersBetween(project, startFolder);

    const loader = new FileLoader(this.#context);
    const isManagedOnly = settings.mode === 'managed-only';
    const managed = workspace.user ? MANAGED_FILES.flatMap((path) => loader.load(path, 'managed', true)) : [];
    const user = isManagedOnly ? [] : this.#userFiles(loader);
    const projectFiles = isManagedOnly ? [] : this.#ancestors.flatMap((folder) => this.#startFilesOf(loader, folder));
    const loaded = [...managed, ...user, ...projectFiles];
    this.#native = new NativeAgentsFiles(this.#context, this.#claudeFileAtStart(loaded));
    this.#native.noteLoadedAtStart([...managed, ...user], projectFiles);
    const nativeLoader = new FileLoader(this.#context);
    for (const folder of this.#ancestors.filter((at) => !this.#isMainCheckoutPart(at))) {
      const native = this.#native.atStart(nativeLoader, folder, this.#isIdleHome(folder) ? ['AGENTS.md'] : undefined);
      if (native.length > 0) projectFiles.splice(placeOfNative(projectFiles, folder), 0, ...native);
    }
    this.#native.noteLoadedAtStart([], projectFiles);
    const memory = configFolder === undefined ? [] : autoMemory(this.#context, configFolder, mainCheckout);
    this.start = [...managed, ...user, ...projectFiles, ...memory];
    this.#delivered = new Deliveries(this.#context, this.start);

    this.#offerAtStart(pathsIn(projectFolders(launch, gitRoot).reverse(), ['.claude']));
    this.#waitingAtStart();
  }

  read(path: string): Load[] {
    const { workspace, startFolder } = this.#context.launch;
    this.#delivered.reads.add(path);
    if (!isInside(path, startFolder)) return [];
    // Through a link that leaves the start folder, only AGENTS.md is found.
    const isWithin = isInside(workspace.resolve(path).real, startFolder);
    const loader = new FileLoader(this.#context);
    const matching = (rules: WaitingRule[]): Load[] =>
      rules.filter((rule) => isWithin && !this.#delivered.has(rule.load) && rule.matches(path)).map(({ load }) => load);
    const nested = foldersBetween(startFolder, parentOf(path))
      .slice(1)
      .map((folder) => ({ folder, isNew: !this.#claudeFilesIn.has(folder), files: this.#enter(loader, folder) }));
    const own = (files: Load[]): Load[] => (isWithin ? files : []);
    const { user, above } = this.#waitingAtStart();
    const loads = this.#delivered.admit([
      ...matching(user),
      ...nested.flatMap(({ folder, files }) => [...own(files), ...matching(this.#waitingInProject(folder))]),
      ...matching(above),
    ]);
    this.#restorable.push(...loads);
    const onTheWay = nested.flatMap(({ folder }) => this.#claudeFilesIn.get(folder) ?? []);
    const nativeLoader = new FileLoader(this.#context);
    const native = nested.flatMap(({ folder, isNew, files }) =>
      isNew
        ? this.#native.onRead(nativeLoader, folder, files.find(({ reason }) => reason === 'nested')?.path, onTheWay)
        : [],
    );
    return [...loads, ...this.#delivered.admitNative(native)];
  }

  // Nested CLAUDE files and rules compete with the files read for five places, the last modified first.
  // A nested AGENTS.md never returns.
  compact(): Load[] {
    if (this.#restorable.length + this.#delivered.reads.size <= RESTORED_FILES)
      return [...this.#restorable, ...this.start];
    const uncertain = 'only five recent files return after a compaction, and which ones is not predictable';
    return [...this.#restorable.slice(-RESTORED_FILES).map((load) => ({ ...load, uncertain })), ...this.start];
  }

  #userFiles(loader: FileLoader): Load[] {
    const rules = this.#userRules();
    if (!rules) return [];
    return [...loader.load(childOf(parentOf(rules.folder), 'CLAUDE.md'), 'user', true), ...plainRules(loader, rules)];
  }

  /** One that has loaded from the start folder or above, even if an import or a link of the user's brought it. */
  #claudeFileAtStart(loads: readonly Load[]): string | undefined {
    const own = loads.find(({ reason }) => reason === 'project');
    if (own || loads.length === 0) return own?.path;
    const userFile = inHome(this.#context.launch, '.claude/CLAUDE.md');
    const paths = pathsIn(this.#ancestors, CLAUDE_FILES).filter((path) => path !== userFile);
    return paths.find((path) => loads.some(({ file }) => file.real === path));
  }

  #userRules(): RuleFolder | undefined {
    const [folder] = pathsIn([this.#configFolder], ['rules']);
    return folder === undefined ? undefined : { folder, base: this.#context.launch.startFolder, mayLeave: true };
  }

  #startFilesOf(loader: FileLoader, folder: string): Load[] {
    const mayLeave = this.#context.settings.allowsExternalImports;
    const load = (name: string): Load[] => loader.load(childOf(folder, name), 'project', mayLeave);
    if (this.#isMainCheckoutPart(folder)) return load('CLAUDE.local.md');
    if (this.#isHome(folder)) return [...load('CLAUDE.md'), ...load('CLAUDE.local.md')];
    return [
      ...load('CLAUDE.md'),
      ...load('.claude/CLAUDE.md'),
      ...plainRules(loader, projectRules(folder, mayLeave)),
      ...load('CLAUDE.local.md'),
    ];
  }

  #enter(loader: FileLoader, folder: string): Load[] {
    if (this.#claudeFilesIn.has(folder)) return [];
    this.#offerOnRead(folder);
    const loads = pathsIn([folder], CLAUDE_FILES).flatMap((path) => loader.load(path, 'nested', false));
    this.#claudeFilesIn.set(folder, loads);
    return [...loads, ...plainRules(loader, projectRules(folder, false))];
  }

  #waitingAtStart(): { user: WaitingRule[]; above: WaitingRule[] } {
    const userRules = this.#userRules();
    const folders = this.#ancestors.filter((folder) => !this.#isHome(folder) && !this.#isMainCheckoutPart(folder));
    return {
      user: userRules ? this.#waitingIn(userRules) : [],
      above: folders.flatMap((folder) => this.#waitingInProject(folder)),
    };
  }

  #waitingInProject(folder: string): WaitingRule[] {
    return this.#waitingIn(projectRules(folder, false));
  }

  #waitingIn(rules: RuleFolder): WaitingRule[] {
    return remembered(this.#waiting, rules.folder, () => {
      const waiting = waitingRules(this.#context, rules);
      this.#context.remarks.scoped.push(...waiting);
      return waiting;
    });
  }

  // Of two skills with one name the user's wins, and of two subagents the nearest.
  #offerAtStart(claudeFolders: string[]): void {
    const { launch, remarks } = this.#context;
    const { workspace } = launch;
    const present = claudeFolders.filter((folder) => workspace.isFolder(folder));
    offerSkills(workspace, pathsIn([this.#configFolder, ...present], ['skills']), remarks);
    offerCommands(workspace, pathsIn([this.#configFolder, ...present], ['commands']), remarks);
    remarks.onRequest = fitList(remarks.onRequest);
    offerSubagents(workspace, pathsIn([...present, this.#configFolder], ['agents']), remarks);
  }

  #offerOnRead(folder: string): void {
    const { launch, remarks } = this.#context;
    const known = remarks.onRequest.length;
    offerSkills(launch.workspace, [childOf(folder, '.claude/skills')], remarks);
    remarks.onRequest.push(...remarks.onRequest.splice(known).map((load) => ({ ...load, listing: undefined })));
  }

  #isHome(folder: string): boolean {
    const { workspace } = this.#context.launch;
    return workspace.user !== undefined && folder === workspace.resolve(workspace.user.home).real;
  }

  /** With the config folder elsewhere, nothing in ~/.claude loads. */
  #isIdleHome(folder: string): boolean {
    return this.#isHome(folder) && this.#configFolder !== inHome(this.#context.launch, '.claude');
  }

  /** Of the checkout around a worktree, only the private files load. */
  #isMainCheckoutPart(folder: string): boolean {
    if (this.#project === this.#mainCheckout) return false;
    const isWithinMain = isInside(this.#project, this.#mainCheckout) && isInside(folder, this.#mainCheckout);
    return isWithinMain && !isInside(folder, this.#project);
  }
}

function projectRules(base: string, mayLeave: boolean): RuleFolder {
  return { folder: childOf(base, RULES), base, mayLeave };
}
