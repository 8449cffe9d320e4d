import { childOf } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { duplicateSkip } from '../common/candidates.js';
import { cutLoad } from '../common/cut.js';
import type { Load, Skip } from '../model.js';
import type { ClaudeContext, FileLoader } from './file-loader.js';
import { claudeTextOf } from './text.js';

const NAMES = ['AGENTS.md', '.claude/AGENTS.md'];
const MAX_NESTED_LENGTH = 100_000;
const PREVIEW_LENGTH = 2000;
const BRIDGE = 'run: agentbrief bridge --agent claude';

/** AGENTS.md as Claude Code loads it by itself, without an import or a link. */
export class NativeAgentsFiles {
  readonly #context: ClaudeContext;
  readonly #refusal: Omit<Skip, 'path'> | undefined;
  /** The project's texts so far, each with the path that brought it. An AGENTS.md that equals one is dropped. */
  readonly #known = new Map<string, string>();

  /** `claudeFile` is a CLAUDE file that loaded at start, if any did. */
  constructor(context: ClaudeContext, claudeFile: string | undefined) {
    this.#context = context;
    const { mode } = context.settings;
    if (mode === 'never' || mode === 'managed-only') {
      this.#refusal = { reason: 'excluded', message: 'a setting turns off AGENTS.md', mend: BRIDGE };
    } else if (mode === 'fallback' && claudeFile !== undefined) {
      const message = `${context.launch.workspace.relative(claudeFile)} turns off every AGENTS.md`;
      this.#refusal = { reason: 'shadowed', by: claudeFile, message, mend: BRIDGE };
    }
  }

  noteLoaded(loads: readonly Load[]): void {
    for (const { text, path } of loads) if (!this.#known.has(text)) this.#known.set(text, path);
  }

  atStart(loader: FileLoader, folder: string): Load[] {
    const { allowsExternalImports } = this.#context.settings;
    return this.#wanted(folder, this.#refusal).flatMap((path) => loader.load(path, 'project', allowsExternalImports));
  }

  /** `claudeFile` is a CLAUDE file of that same folder that loads, if any does. */
  onRead(loader: FileLoader, folder: string, claudeFile: string | undefined): Load[] {
    let refusal = this.#refusal;
    if (!refusal && claudeFile !== undefined && this.#context.settings.mode === 'fallback') {
      const message = `${this.#context.launch.workspace.relative(claudeFile)} takes its place`;
      refusal = { reason: 'shadowed', by: claudeFile, message, mend: BRIDGE };
    }
    return this.#wanted(folder, refusal).flatMap((path) =>
      loader.load(path, 'nested', false).map((load) => shrunk(this.#context.launch.workspace, load)),
    );
  }

  #wanted(folder: string, refusal: Omit<Skip, 'path'> | undefined): string[] {
    const { launch, remarks } = this.#context;
    return NAMES.map((name) => childOf(folder, name)).filter((path) => {
      const file = launch.workspace.read(path);
      if (!file) return !refusal;
      const twin = this.#known.get(claudeTextOf(file).text);
      if (twin !== undefined && twin !== path) remarks.skipped.push(duplicateSkip(launch.workspace, path, twin));
      else if (twin === undefined && refusal) remarks.skipped.push({ path, ...refusal });
      return twin === undefined && !refusal;
    });
  }
}

function shrunk(workspace: Workspace, load: Load): Load {
  if (load.text.length <= MAX_NESTED_LENGTH) return load;
  const message = 'a nested AGENTS.md of over 100,000 characters shrinks to its first 2 KB';
  // The preview opens with the file's path, and ends with a whole line if one ends in its second half.
  const heading = `Contents of ${workspace.user ? load.path : workspace.relative(load.path)}:\n\n`;
  const preview = (heading + load.text).slice(0, PREVIEW_LENGTH);
  const lineEnd = preview.lastIndexOf('\n');
  const kept = preview.slice(heading.length, lineEnd > PREVIEW_LENGTH / 2 ? lineEnd : undefined);
  return cutLoad(load, Buffer.byteLength(kept), { message, mend: 'shorten it, or link CLAUDE.md to it' });
}
