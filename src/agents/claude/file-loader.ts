import { formatNumber } from '../../text/words.js';
import { isInside, nameOf, parentOf } from '../../workspace/paths.js';
import type { SourceFile } from '../../workspace/source.js';
import { duplicateSkip, emptySkip, readCandidate } from '../common/candidates.js';
import { pathsIn, resolveWithHome } from '../common/environment.js';
import { faultAt } from '../common/faults.js';
import { cyclicImport, type ImportSite, luckyImport, missingImport, tooDeepImport } from '../common/import-faults.js';
import type { Launch, Load, LoadReason, Remarks, Skip } from '../model.js';
import { lostTextFaultsOf } from './front-matter.js';
import type { ClaudeSettings } from './settings.js';
import { claudeTextOf } from './text.js';

const MAX_BYTES = 4_194_304;
const MAX_HOPS = 4;
const TEXT_EXTENSIONS = new Set(
  `md txt text rst adoc asciidoc org tex json yaml yml toml xml csv ini cfg conf config properties env html htm css scss
  sass less js jsx ts tsx mjs cjs mts cts vue svelte astro py pyi rb go rs java kt kts scala c h cpp hpp cc cs swift sh
  bash zsh fish ps1 bat cmd sql graphql gql proto php pl lua r dart ex exs erl clj hs ml elm gradle cmake make lock log
  diff patch`.split(/\s+/),
);

export interface ClaudeContext {
  launch: Launch;
  settings: ClaudeSettings;
  remarks: Remarks;
}

/** One pass of loading, in which each real file comes once: the start, or one read. */
export class FileLoader {
  readonly context: ClaudeContext;
  readonly #seen = new Map<SourceFile, string>();

  constructor(context: ClaudeContext) {
    this.context = context;
  }

  /** The file and then its imports, depth first. `mayLeave` lets imports lead out of the start folder. */
  load(path: string, reason: LoadReason, mayLeave: boolean): Load[] {
    const file = readCandidate(this.context.launch.workspace, path, this.context.remarks);
    return file ? this.#expand({ path, file, reason, text: '' }, [], mayLeave) : [];
  }

  /** Whether the session must have approved external imports to reach this file. Notes the skip if so. */
  isWithheld(path: string, mayLeave: boolean, by?: string): boolean {
    const { launch, remarks } = this.context;
    if (mayLeave || isInside(launch.workspace.resolve(path).real, launch.startFolder)) return false;
    const how = by === undefined ? 'it links to a file' : `${launch.workspace.relative(by)} imports it, but it lies`;
    const help = 'start at the root, approve external imports, or run: agentbrief bridge --agent claude';
    remarks.skipped.push({ path, reason: 'external', by, message: `${how} outside the start folder`, help });
    return true;
  }

  #expand(load: Load, chain: SourceFile[], mayLeave: boolean): Load[] {
    const { file } = load;
    const refusal = this.#refusalOf(load);
    if (refusal) {
      this.context.remarks.skipped.push(refusal);
      return [];
    }
    this.#seen.set(file, load.path);
    const { text } = claudeTextOf(file);
    this.context.remarks.faults.push(...lostTextFaultsOf(file));
    if (text === '') {
      this.context.remarks.skipped.push(emptySkip(load.path));
      return [];
    }
    load.text = text;
    const loads = [load];
    for (const site of this.#importsOf(file)) loads.push(...this.#follow(site, load, [...chain, file], mayLeave));
    return loads;
  }

  // A package's name in a title is no reason to parse a thousand files.
  #importsOf(file: SourceFile): ImportSite[] {
    const parsed = claudeTextOf(file);
    const { workspace } = this.context.launch;
    const isThere = (name: string): boolean =>
      pathsIn([parentOf(file.real)], [name]).some((path) => workspace.exists(path));
    return parsed.plainNames && !parsed.plainNames.some(isThere) ? [] : parsed.imports;
  }

  #refusalOf({ path, file, reason }: Load): Skip | undefined {
    const { launch, settings } = this.context;
    const first = this.#seen.get(file);
    if (first !== undefined) return duplicateSkip(launch.workspace, path, first);
    const by = settings.excluderOf(path) ?? (reason === 'rule' ? settings.excluderOf(file.real) : undefined);
    if (by !== undefined) {
      return {
        path,
        reason: 'excluded',
        by,
        message: `claudeMdExcludes in ${launch.workspace.relative(by)} matches it`,
      };
    }
    // A linked rule goes by the name of its target, and any other file by the name that leads to it.
    const judged = reason === 'rule' ? file.real : path;
    if (!isTextFile(judged)) {
      const message = `files like ${nameOf(judged)} never load${judged === path ? '' : ', even through a link'}`;
      return { path, reason: 'wrong-name', message, help: 'give that file the extension .md' };
    }
    if (file.bytes.length <= MAX_BYTES) return undefined;
    return { path, reason: 'too-large', message: `it is over ${formatNumber(MAX_BYTES)} bytes`, help: 'shorten it' };
  }

  #follow(site: ImportSite, parent: Load, chain: SourceFile[], mayLeave: boolean): Load[] {
    const { launch, remarks } = this.context;
    const { workspace } = launch;
    const folder = parentOf(parent.file.real);
    const path = resolveWithHome(launch, folder, site.written);
    if (path === undefined) return [];
    const file = workspace.read(path);
    if (!file) {
      remarks.faults.push(...missingImport(workspace, site, folder));
      return [];
    }
    if (this.isWithheld(path, mayLeave, parent.path)) return [];
    if (chain.includes(file)) remarks.faults.push(cyclicImport(site));
    if (this.#seen.has(file)) return [];
    if (chain.length > MAX_HOPS) {
      remarks.faults.push(tooDeepImport(site));
      remarks.skipped.push({ path, reason: 'import-failed', by: parent.path, message: 'imports load only four deep' });
      return [];
    }
    remarks.faults.push(...luckyImport(workspace, site, path));
    if (!isTextFile(path)) {
      const message = `@${site.written} imports nothing: Claude Code refuses files with this extension`;
      const help = 'rename the file to .md, or name it in backticks for the agent to open';
      remarks.faults.push(faultAt('broken-import', site.file, site.offset, { message, help }));
    }
    return this.#expand({ path, file, reason: 'import', via: parent.path, text: '' }, chain, mayLeave);
  }
}

function isTextFile(path: string): boolean {
  if (path.endsWith('.md')) return true;
  const extension = /(?!^)\.([^.]*)$/.exec(nameOf(path))?.[1];
  return extension === undefined || TEXT_EXTENSIONS.has(extension.toLowerCase());
}
