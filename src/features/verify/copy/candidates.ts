// The files that an agent might load, found without its model. A copy of only the predicted ones could not refute it.

import { catalogOf } from '../../../agents/catalog.js';
import { AGENT_IDS } from '../../../agents/ids.js';
import type { Trace } from '../../../agents/model.js';
import { FOLDER_STEMS, INSTRUCTION_STEMS } from '../../../agents/names.js';
import { unique } from '../../../text/collections.js';
import { childOf, isInside, nameOf, parentOf, portable, resolvePath } from '../../../workspace/paths.js';
import { walk } from '../../../workspace/walk.js';
import type { Workspace } from '../../../workspace/workspace.js';
import { isCredential } from './mirror.js';

const INSTRUCTION_NAME = new RegExp(
  `^(?:(?:agent|${INSTRUCTION_STEMS}|context|memory|(?:.*[.-])?instructions)(?:\\.\\w+)?\\.md|\\.\\w+rules)$`,
  'i',
);
const TOOL_FOLDER = new RegExp(`^\\.(?:${FOLDER_STEMS}|${AGENT_IDS.join('|')})$`, 'i');
const RULE_FOLDER = /^(?:rules|instructions|steering)$/i;
const MARKDOWN = /\.(?:md[cx]?|markdown)$/i;
const MENTION = /(?:@|#\[\[file:)((?:\\ |\S)+)/g;
const MAX_PATH_LENGTH = 1024;

/** What looks like instructions in one folder, and in the agents' folders there. */
export function candidatesIn(workspace: Workspace, folder: string): string[] {
  const toolFolders = pathsIn(workspace, folder, TOOL_FOLDER);
  return [...pathsIn(workspace, folder, INSTRUCTION_NAME), ...toolFolders.flatMap((at) => inToolFolder(workspace, at))];
}

export function inToolFolder(workspace: Workspace, folder: string): string[] {
  const options = { followLinks: true, skip: (name: string): boolean => name === '.git' || name === 'node_modules' };
  const rules = pathsIn(workspace, folder, RULE_FOLDER).flatMap((at) => walk(workspace, at, options));
  return [...pathsIn(workspace, folder, INSTRUCTION_NAME), ...rules.filter((path) => MARKDOWN.test(path))];
}

/** The repository's instruction files and rules, those nearest to the start folder first. */
export function catalogued(workspace: Workspace, startFolder: string, kinds: readonly string[]): string[] {
  const distance = (path: string): number => path.split('/').length + (isInside(path, startFolder) ? 0 : 2);
  const entries = catalogOf(workspace).filter(({ kind }) => kinds.includes(kind));
  return entries.map(({ path }) => workspace.absolute(path)).sort((a, b) => distance(a) - distance(b));
}

/** The files that any agent could take an "@path" in this file for. Outside the repository, only Markdown. */
export function mentionedBy(workspace: Workspace, path: string, home: string): string[] {
  const file = isCredential(path) || isCredential(workspace.resolve(path).real) ? undefined : workspace.read(path);
  if (!file) return [];
  const bases = unique([parentOf(path), parentOf(file.real)]);
  return unique([...file.utf8.matchAll(MENTION)].flatMap(([, token = '']) => readingsOf(token)))
    .flatMap((reading) => bases.map((base) => pathFrom(base, reading, home)))
    .filter((target) => workspace.isFile(target))
    .filter((target) => MARKDOWN.test(target) || isInside(workspace.resolve(target).real, workspace.root));
}

/** Puts the absolute paths of a text's imports where `moved` says. Bytes that are no UTF-8 stay as they are. */
export function withMovedImports(bytes: Buffer, moved: (path: string) => string | undefined): Buffer {
  const [decode, encode] = [recode('latin1', 'utf8'), recode('utf8', 'latin1')];
  const text = bytes.toString('latin1').replace(/@(\/(?:\\ |[^ \t\r\n])+)/g, (whole, token: string) => {
    for (const reading of readingsOf(decode(token))) {
      const prefix = moved(reading)?.slice(0, -reading.length);
      if (prefix) return `@${encode(prefix)}${token}`;
    }
    return whole;
  });
  return Buffer.from(text, 'latin1');
}

export function pathFrom(folder: string, written: string, home: string): string {
  return written.startsWith('~/') ? resolvePath(home, written.slice(2)) : resolvePath(folder, portable(written));
}

function recode(from: BufferEncoding, to: BufferEncoding): (text: string) => string {
  return (text) => Buffer.from(text, from).toString(to);
}

/** Agents differ on where a path ends: each mark of punctuation is a possible end. */
function readingsOf(token: string): string[] {
  if (token.length > MAX_PATH_LENGTH) return [];
  const path = token.replaceAll('\\ ', ' ');
  const ends = [...path.matchAll(/[^\p{L}\p{N}/-]/gu)].map(({ index }) => index).filter((index) => index > 0);
  return [path, ...ends.reverse().map((end) => path.slice(0, end))];
}

function pathsIn(workspace: Workspace, folder: string, name: RegExp): string[] {
  return workspace
    .list(folder)
    .map((entry) => childOf(folder, entry))
    .filter((path) => name.test(nameOf(path)));
}

/** The skills, subagents and prompt files of the start folder and those above it, and any others that a trace met. */
export function offersNear(workspace: Workspace, startFolder: string, { onRequest, skipped }: Trace): string[] {
  const near = catalogOf(workspace).filter(
    ({ kind, folder }) =>
      ['skill', 'subagent', 'prompt'].includes(kind) && isInside(startFolder, workspace.absolute(folder)),
  );
  const met = [...onRequest.filter(({ reason }) => reason !== 'listed'), ...skipped.filter(({ at }) => at)];
  return unique([...near.map(({ path }) => workspace.absolute(path)), ...met.map(({ path }) => path)]);
}
