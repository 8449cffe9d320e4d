// All that is known of one agent. A part that the agent lacks is `undefined` or empty, so that none is forgotten.

import type { Fields } from '../document/data.js';
import type { JsonDialect } from '../document/json.js';
import type { SourceFile } from '../workspace/source.js';
import type { Workspace } from '../workspace/workspace.js';
import type { ImportSite } from './common/import-faults.js';
import type { HookFormat } from './hook-format.js';
import type { AgentId } from './ids.js';
import type { Fault, Launch, Remarks, Session } from './model.js';
import type { Wire } from './wire.js';

export interface Agent {
  name: string;
  /** Checked against the real program, or read from its documentation or source alone. */
  basis: 'observed' | 'documented';
  /** The release that the model describes. */
  version: string;
  /** What no trace can show, or what every trace assumes. */
  caveat: string | undefined;
  /** The files that it looks for, in a clause that follows "it reads", to explain why another never loads. */
  reads: string;
  files: AgentFiles;
  launch(launch: Launch, remarks: Remarks): Session;
  /** Why moving text into nested AGENTS.md files may not pay, as sentences. */
  nestingCaveat: string | undefined;
  rules: RuleFormat | undefined;
  /** Each is NAME/SKILL.md in one of these folders of the root. A new skill goes into the first. */
  skillFolders: string[];
  customAgents: CustomAgents | undefined;
  /** Absent where there is nothing to arrange for AGENTS.md to arrive once. */
  bridge: Bridge | undefined;
  hooks: HookFormat | undefined;
  mcp: McpFormat | undefined;
  /** What it ignores in a file of the kind `settings` or `unread`. What changes loading, the model itself notes. */
  settingsFaults: ((settings: SettingsFile) => Fault[]) | undefined;
  /** Absent where it cannot be run against a mock model. */
  wire: Wire | undefined;
}

export type FileKind = 'instructions' | 'rule' | 'skill' | 'subagent' | 'prompt' | 'settings';

/** Settings that say nothing about who is on the team: a list of MCP servers, and a file that the agent never opens. */
export type SettingsRole = 'mcp' | 'unread';

/** Paths start at any folder of the repository. */
export interface AgentFiles {
  /** Its own files by kind, including those in a wrong place. `misspelt` are instructions that a page may pass for. */
  patterns: Record<FileKind | SettingsRole | 'misspelt', RegExp | undefined>;
  /** Common slips in a name or place, each with the spelling that loads. */
  slips: [wrong: RegExp, right: string][];
  /** The always-on files that it looks for by name, its own or not. */
  alwaysOn: string[];
  /** Its hidden folders in a repository. */
  folders: string[];
  /** Its folder in the home folder. */
  userFolder: string;
  /** Its counterpart of .gitignore. */
  ignoreFile: string | undefined;
  /** What its editor starts programs from as it opens a folder. A wire names those of a command-line agent. */
  startedByEditor: string[];
  /** Another agent whose own files are meant for this one too, and put both on a team that nobody has named. */
  sharedWith: AgentId | undefined;
}

export interface SettingsFile {
  workspace: Workspace;
  file: SourceFile;
  /** The folder that it speaks for, absolute. */
  folder: string;
  /** Its path from there. */
  name: string;
}

/** A rule apart from any agent's format. */
export interface PortableRule {
  /** `match` is after a read of a matching file, and `request` when the model or the user asks for it. */
  loads: 'always' | 'match' | 'request';
  /** In minimatch's dialect, from the folder that the rule speaks for: "*.ts" is only the files directly there. */
  globs: string[];
  description?: string | undefined;
  body: string;
}

export interface RuleFormat {
  /** Where it looks for rules. A new one goes into the first. */
  folders: [string, ...string[]];
  /** Follows a rule's name, as in ".instructions.md". */
  suffix: string;
  /** Nothing for a file that the agent never loads. */
  read(file: SourceFile): PortableRule | undefined;
  /**
   * The YAML between the "---" lines; "" where none is needed, and nothing where the agent has no such rule. Where its
   * dialect cannot say a glob exactly, it matches more, never less.
   */
  frontMatterOf(rule: Omit<PortableRule, 'body'>): string | undefined;
  /**
   * For an agent that reads another's folder too, how it is kept from a second copy there: a line of that copy's front
   * matter, or a JSON setting that maps folders to true or false.
   */
  optOut?: string | { path: string; key: string };
}

/** Named setups that a whole session can run as. */
export interface CustomAgents {
  namesIn(workspace: Workspace, startFolder: string): string[];
  /** The entries of their lists that name files which they inherit anyway. */
  doubledEntriesIn(workspace: Workspace, startFolder: string): DoubledEntry[];
}

export interface DoubledEntry {
  /** JSON, or Markdown with front matter. */
  file: SourceFile;
  /** Of the list. */
  key: string;
  entry: string;
  /** Entries for the other files that its pattern matches, which would otherwise no longer load. */
  replacements: string[];
}

export type BridgeStrategy = 'none' | 'symlink' | 'import' | 'settings';

/** A change to an agent's files in one folder. src/features/bridge carries it out. */
export type BridgeStep =
  | 'addLink'
  | 'addImport'
  /** An import in the second of its places. */
  | 'addHiddenImport'
  | 'dropImports'
  | 'dropBridges'
  /** Moves hand-written text into this always-on rule. */
  | { moveTo: string }
  | { addName: NamesSetting }
  | { dropName: NamesSetting };

/** A JSON setting that lists the names of always-on files. */
export interface NamesSetting {
  path: string;
  keys: string[];
  byDefault: string;
}

export interface Bridge {
  /** Where it looks for its own file in a folder, from that folder, the usual place first. */
  placesIn(workspace: Workspace, folder: string): string[];
  /** The models say which is right. Of two that are as good and as small, the earlier wins. */
  layouts: [BridgeStrategy, ...BridgeStep[]][];
  /** Whether one person's files or settings can undo a bridge. */
  dependsOnUser: boolean;
  /** For the one agent whose file becomes the AGENTS.md of a repository that has none. */
  adoption: { names: [string, ...string[]]; importsIn(file: SourceFile): ImportSite[] } | undefined;
}

/** Where a repository registers an MCP server, from the root. */
export interface McpFormat {
  path: string;
  syntax: JsonDialect | 'toml';
  /** Of the table of servers by name. */
  keys: string[];
  /** The entry for a server that talks over stdio. */
  entryFor(command: string, args: string[]): Fields;
}
