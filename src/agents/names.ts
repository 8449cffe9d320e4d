// The names of all agents' files, for code that must know one when it sees it.
import { nameOf } from '../workspace/paths.js';
import { ofAllAgents } from './registry.js';

/** The hidden folders in a repository. */
export const AGENT_FOLDERS: readonly string[] = ['.agents', ...ofAllAgents(({ files }) => files.folders)];

/** The always-on files that stand directly in a folder, AGENTS.md first. */
export const INSTRUCTION_NAMES: readonly string[] = ofAllAgents(({ files }) =>
  files.alwaysOn.filter((name) => nameOf(name) === name),
);

/** What the Markdown ones among them start with, as alternatives for a regular expression: "AGENTS|…". */
export const INSTRUCTION_STEMS: string = [
  ...new Set(INSTRUCTION_NAMES.flatMap((name) => /^[A-Z]+/.exec(name)?.[0] ?? [])),
].join('|');

/** `AGENT_FOLDERS` without their dots, as alternatives for a regular expression. */
export const FOLDER_STEMS: string = AGENT_FOLDERS.map((folder) => folder.slice(1)).join('|');
