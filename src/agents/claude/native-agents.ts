import { isInside, parentOf } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { duplicateSkip } from '../common/candidates.js';
import { cutLoad } from '../common/cut.js';
import { pathsIn } from '../common/environment.js';
import type { Load, Skip } from '../model.js';
import type { ClaudeContext, FileLoader } from './file-loader.js';
import { claudeTextOf } from './text.js';

const NAMES = ['AGENTS.md', '.claude/AGENTS.md'];
const MAX_NESTED_LENGTH = 100_000;
const PREVIEW_LENGTH = 2000;
const BRIDGE = 'run: agentbrief bridge --agent claude';

type Refusal = Omit<Skip, 'path'>;

/** AGENTS.md as Claude Code loads it by itself, without an import or a link. */
export class NativeAgentsFiles {
  readonly #context: ClaudeContext;
  readonly #refusal: Refusal | undefined;
  /** The project's texts from the start, each with the path that brought it. An AGENTS.md that equals one is dropped. */
  readonly #known = new Map<string, string>();
  readonly #userPaths = new Set<string>();

  /** `claudeFile` is a CLAUDE file that loaded at start, if any did. */
  constructor(context: ClaudeContext, claudeFile: string | undefined) {
    this.#context = context;
    const { mode } = context.settings;
    if (mode === 'never' || mode === 'managed-only') {
      this.#refusal = { reason: 'excluded', message: 'a setting turns off AGENTS.md', help: BRIDGE };
    } else if (mode === 'fallback' && claudeFile !== undefined) {
      const message = `${context.launch.workspace.relative(claudeFile)} turns off every AGENTS.md`;
      this.#refusal = { reason: 'shadowed', by: claudeFile, message, help: BRIDGE };
    }
  }

  /** Only the same path stops a file that the user's own have brought, so a link to it sends it twice. */
  noteLoadedAtStart(userFiles: readonly Load[], projectFiles: readonly Load[]): void {
    for (const { path } of userFiles) this.#userPaths.add(path);
    for (const { text, path } of projectFiles) if (!this.#known.has(text)) this.#known.set(text, path);
  }

  atStart(loader: FileLoader, folder: string, names: readonly string[] = NAMES): Load[] {
    const { allowsExternalImports } = this.#context.settings;
    const load = (path: string): Load[] => loader.load(path, 'project', allowsExternalImports);
    return this.#loadNew(pathsIn([folder], names), load, this.#refusal, []);
  }

  /** `own` is a CLAUDE file of that same folder, and `onTheWay` those of all folders down to the file read. */
  onRead(loader: FileLoader, folder: string, own: string | undefined, onTheWay: readonly Load[]): Load[] {
    const { launch, settings } = this.#context;
    let refusal = this.#refusal;
    if (!refusal && own !== undefined && settings.mode === 'fallback') {
      refusal = {
        reason: 'shadowed',
        by: own,
        message: `${launch.workspace.relative(own)} takes its place`,
        help: BRIDGE,
      };
    }
    const loads = this.#loadNew(
      pathsIn([folder], NAMES),
      (path) => loader.load(path, 'nested', settings.allowsExternalImports),
      refusal,
      onTheWay,
    );
    return loads.map((load) => shrunk(launch.workspace, load));
  }

  // Each file is judged alone, so the imports of one that is dropped still load.
  #loadNew(
    paths: string[],
    load: (path: string) => Load[],
    refusal: Refusal | undefined,
    others: readonly Load[],
  ): Load[] {
    const { launch, remarks } = this.#context;
    const isNew = (path: string, text: string): boolean => {
      const twin = this.#known.get(text) ?? others.find((other) => other.text === text)?.path;
      if (twin !== undefined && twin !== path) remarks.skipped.push(duplicateSkip(launch.workspace, path, twin));
      return twin === undefined && !this.#userPaths.has(path);
    };
    if (!refusal) return paths.flatMap(load).filter(({ path, text }) => isNew(path, text));
    for (const path of paths) {
      const file = launch.workspace.read(path);
      if (file && isNew(path, claudeTextOf(file).text)) remarks.skipped.push({ path, ...refusal });
    }
    return [];
  }
}

/** A folder's AGENTS.md goes before the first file of a deeper folder. A linked rule counts where its target lies. */
export function placeOfNative(loads: readonly Load[], folder: string): number {
  const index = loads.findIndex(({ path, file, via, reason }) => {
    // An import follows its importer, unless that is a rule which has not loaded.
    if (via !== undefined && loads.some((load) => load.path === via)) return false;
    const place = reason === 'rule' ? file.real : path;
    const inToolFolder = reason === 'project' ? /^(.*)\/\.claude\/[^/]+$/ : /^(.*)\/\.claude\//;
    const own = inToolFolder.exec(place)?.[1] ?? parentOf(place);
    return own !== folder && isInside(own, folder);
  });
  return index < 0 ? loads.length : index;
}

function shrunk(workspace: Workspace, load: Load): Load {
  if (load.text.length <= MAX_NESTED_LENGTH) return load;
  const message = 'a nested AGENTS.md of over 100,000 characters shrinks to its first 2 KB';
  // The preview opens with the file's path, and ends with a whole line if one ends in its second half.
  const heading = `Contents of ${workspace.user ? load.path : workspace.relative(load.path)}:\n\n`;
  const preview = (heading + load.text).slice(0, PREVIEW_LENGTH);
  const lineEnd = preview.lastIndexOf('\n');
  const kept = preview.slice(heading.length, lineEnd > PREVIEW_LENGTH / 2 ? lineEnd : undefined);
  const fittingBytes = Buffer.byteLength(load.text.slice(0, MAX_NESTED_LENGTH));
  return cutLoad(load, Buffer.byteLength(kept), { message, help: 'shorten it, or link CLAUDE.md to it', fittingBytes });
}
