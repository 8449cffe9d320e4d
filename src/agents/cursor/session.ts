import ignore from 'ignore';
import { oncePer, remembered } from '../../text/collections.js';
import { gitRootOf } from '../../workspace/git-root.js';
import { childOf, foldersBetween, isInside, parentOf, relativePath } from '../../workspace/paths.js';
import type { SourceFile } from '../../workspace/source.js';
import { walk } from '../../workspace/walk.js';
import type { Workspace } from '../../workspace/workspace.js';
import { oncePerPath } from '../common/cache.js';
import { duplicateSkip, emptySkip, readCandidate } from '../common/candidates.js';
import { cutLoad } from '../common/cut.js';
import { documentedFiles, documentedSkills } from '../common/documented-offers.js';
import { inHome, pathsIn } from '../common/environment.js';
import { scopedRule } from '../common/scoped.js';
import { readSettings } from '../common/settings.js';
import type { Launch, Load, LoadReason, Remarks, ScopedRule, Session } from '../model.js';
import { parseHooks } from './hooks-file.js';
import { type MdcRule, mdcRuleOf } from './mdc.js';

const MAX_BYTES = 102_400;
const offerSkills = documentedSkills({ depth: Number.POSITIVE_INFINITY, skips: /^node_modules$/ }, ['description']);
const offerSubagents = documentedFiles('subagent', /\.md$/);
const offerCommands = documentedFiles('manual', /\.md$/);
const NESTED_SKILL_FOLDERS = ['.cursor/skills', '.agents/skills'];
const SKILL_FOLDERS = [...NESTED_SKILL_FOLDERS, '.claude/skills', '.codex/skills'];
const DOUBTS = {
  above: 'it is not documented whether files above the start folder load',
  user: "the documentation lists the user's rules, but Cursor's SDK drops them",
  local: "only a reading of Cursor's SDK says that CLAUDE.local.md loads",
  nested: 'the documentation shows CLAUDE.md in the root only',
  compaction: 'what Cursor keeps through a compaction is not documented',
  cut: "the cut is known only from a reading of Cursor's SDK",
};

const mdcFilesIn = oncePerPath((workspace, folder) =>
  walk(workspace, folder, { followLinks: true })
    .filter((path) => path.endsWith('.mdc'))
    .sort(),
);

const ignoreRulesOf = oncePer((file: SourceFile) => ignore({ allowRelativePaths: true }).add(file.decoded.text));

const trimmedTextOf = oncePer((file: SourceFile) => file.utf8.trim());

export class CursorSession implements Session {
  readonly start: Load[];
  readonly #workspace: Workspace;
  readonly #remarks: Remarks;
  readonly #root: string;
  readonly #entered = new Set<string>();
  readonly #pathsWithText = new Map<string, string[]>();
  readonly #waiting = new Map<ScopedRule, Load>();

  constructor(launch: Launch, remarks: Remarks) {
    const { workspace, startFolder } = launch;
    this.#workspace = workspace;
    this.#remarks = remarks;
    this.#root = gitRootOf(workspace, startFolder) ?? startFolder;
    readSettings(workspace, pathsIn([this.#root], ['.cursor/hooks.json']), parseHooks, remarks);
    const home = inHome(launch, '');
    const userRules = pathsIn([home === this.#root ? undefined : home], ['.cursor/rules']);
    this.start = [
      ...userRules.flatMap((folder) => this.#rules(folder, this.#root, DOUBTS.user)),
      ...foldersBetween(this.#root, startFolder).flatMap((folder) =>
        this.#enter(folder, 'project', folder === startFolder ? undefined : DOUBTS.above),
      ),
    ];
    // No source rules out the skills of a package's own folder.
    const skillFolders = pathsIn([...foldersBetween(this.#root, startFolder), home], SKILL_FOLDERS);
    offerSkills(workspace, skillFolders, remarks);
    offerSubagents(workspace, pathsIn([this.#root, home], ['.cursor/agents', '.claude/agents']), remarks);
    offerCommands(workspace, pathsIn([this.#root, home], ['.cursor/commands']), remarks);
  }

  read(path: string): Load[] {
    const loads = foldersBetween(this.#root, parentOf(path)).flatMap((folder) => this.#enter(folder, 'nested'));
    for (const [rule, load] of this.#waiting) {
      if (rule.matches(path) && this.#waiting.delete(rule)) loads.push(load);
    }
    return loads;
  }

  compact(): Load[] {
    return this.start.map((load) => ({ ...load, uncertain: DOUBTS.compaction }));
  }

  #enter(folder: string, reason: LoadReason, doubt?: string): Load[] {
    if (this.#entered.has(folder)) return [];
    this.#entered.add(folder);
    const workspace = this.#workspace;
    offerSkills(workspace, pathsIn([folder], NESTED_SKILL_FOLDERS), this.#remarks);
    const plain = (name: string, ownDoubt?: string): Load[] =>
      this.#plain(childOf(folder, name), reason, ownDoubt ?? doubt);
    // Of equal texts AGENTS.md is the one kept, although it stands last.
    const agents = plain('AGENTS.md');
    return [
      ...this.#rules(childOf(folder, '.cursor/rules'), folder, doubt),
      ...plain('CLAUDE.md', folder === this.#root ? undefined : DOUBTS.nested),
      ...plain('CLAUDE.local.md', DOUBTS.local),
      ...agents,
      ...(folder === this.#root ? plain('.cursorrules') : []),
    ];
  }

  #unlessIgnored(path: string): SourceFile | undefined {
    const file = readCandidate(this.#workspace, path, this.#remarks);
    const list = file && isInside(path, this.#root) && this.#workspace.read(childOf(this.#root, '.cursorignore'));
    if (!list || !ignoreRulesOf(list).ignores(relativePath(this.#root, path))) return file;
    this.#remarks.skipped.push({ path, reason: 'excluded', by: list.real, message: '.cursorignore matches it' });
    return undefined;
  }

  #plain(path: string, reason: LoadReason, uncertain: string | undefined): Load[] {
    const file = this.#unlessIgnored(path);
    if (!file) return [];
    const text = trimmedTextOf(file);
    const isCompared = path.endsWith('.md');
    const others = remembered(this.#pathsWithText, text, (): string[] => []);
    // Equal files in folders side by side both load.
    const twin = isCompared ? others.find((other) => isInside(path, parentOf(other))) : undefined;
    if (text === '' || twin !== undefined) {
      this.#remarks.skipped.push(twin === undefined ? emptySkip(path) : duplicateSkip(this.#workspace, path, twin));
      return [];
    }
    if (isCompared) others.push(path);
    const load = { path, file, reason, text: file.utf8, uncertain };
    return [isCompared ? withinLimit(load) : load];
  }

  #rules(folder: string, base: string, doubt: string | undefined): Load[] {
    return mdcFilesIn(this.#workspace, folder).flatMap((path): Load[] => {
      const file = this.#unlessIgnored(path);
      if (!file) return [];
      const rule = mdcRuleOf(file);
      if (!rule) {
        const message = 'an .mdc rule without front matter is reported not to load';
        const help = 'start it with "alwaysApply: true", or with globs, between two --- lines';
        this.#remarks.skipped.push(
          file.utf8.trim() ? { path, reason: 'front-matter', message, help } : emptySkip(path),
        );
        return [];
      }
      this.#remarks.faults.push(...rule.faults);
      const load: Load = { path, file, reason: 'rule', text: rule.body, uncertain: rule.uncertain ?? doubt };
      if (rule.isAlwaysOn) return [load];
      if (rule.patterns.length === 0) this.#remarks.onRequest.push({ ...load, reason: 'manual' });
      else this.#waiting.set(this.#scoped(path, file, rule, base), { ...load, reason: 'scoped-rule' });
      return [];
    });
  }

  // Where a nested rule's patterns start is not documented, so both its folder and the root count.
  #scoped(path: string, file: SourceFile, { patterns }: MdcRule, base: string): ScopedRule {
    const folder = relativePath(this.#root, base);
    const fromEither = patterns.map(({ text, matches }) => ({
      text,
      matches: (read: string): boolean =>
        isInside(read, folder) && (matches(read) || matches(relativePath(folder, read))),
    }));
    const rule = scopedRule(path, file, this.#root, fromEither);
    this.#remarks.scoped.push(rule);
    return rule;
  }
}

function withinLimit(load: Load): Load {
  if (load.file.bytes.length <= MAX_BYTES || Buffer.byteLength(load.text) <= MAX_BYTES) return load;
  const cut = cutLoad(load, MAX_BYTES, {
    message: 'a file is cut at 102,400 bytes',
    help: 'split it into smaller rules',
  });
  return { ...cut, uncertain: DOUBTS.cut };
}
