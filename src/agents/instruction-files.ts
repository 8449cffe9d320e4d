import { isDeepStrictEqual } from 'node:util';
import { type Document, documentOf } from '../document/document.js';
import { groupBy, oncePer, oncePerPair, remembered } from '../text/collections.js';
import { compareText } from '../text/words.js';
import { childOf, parentOf } from '../workspace/paths.js';
import type { SourceFile } from '../workspace/source.js';
import type { Workspace } from '../workspace/workspace.js';
import { catalogOf, classify } from './catalog.js';
import type { FileKind } from './descriptor.js';
import type { AgentId } from './ids.js';
import type { Load } from './model.js';
import { type Region, surveyOf } from './survey.js';
import { isArrival } from './trace.js';

/** What a file is to the agents, which most edits of its text do not change. Paths are from the repository root. */
interface Role {
  /** The real file, never a link to it. */
  path: string;
  /** `import` is a file that loads only because another file or a setting names it. */
  kind: FileKind | 'import';
  /** The folders that it speaks for: more than one when links or imports in several folders lead to it. */
  folders: string[];
  /** Those of the team that can get its text. */
  agents: AgentId[];
  /** Some agent offers it on request, as it does a skill or a command. */
  isOffered?: boolean;
}

export interface InstructionFile extends Role {
  source: SourceFile;
  document: Document;
}

/** Agents also import manifests and source code, which the rules for prose would misjudge. */
export function isProse(path: string): boolean {
  return /\.(?:mdc?|mdx|markdown|txt)$|(?:^|\/)\.?[^./]+$/i.test(path);
}

/** Beside an instruction file, for text that is read when a task needs it. Not docs/, which is often published. */
export const PAGES_FOLDER = 'agent-docs';

const OFFERED_KINDS: FileKind[] = ['skill', 'subagent', 'prompt'];

/** Each real file of prose that is meant for an agent, once, by path. */
export function instructionFilesOf(workspace: Workspace, team: readonly AgentId[]): InstructionFile[] {
  return libraryOf(workspace, team.join()).all();
}

/** Those whose outermost folder is this one. */
export function instructionFilesIn(workspace: Workspace, team: readonly AgentId[], folder: string): InstructionFile[] {
  return libraryOf(workspace, team.join()).inFolder(folder);
}

/** The outermost folder that a file speaks for. */
export function folderOf({ folders }: Role): string {
  return folders.reduce((a, b) => (b.length < a.length ? b : a), folders[0] ?? '');
}

export function isBinary(source: SourceFile): boolean {
  return source.decoded.text.slice(0, 8192).includes('\0');
}

const libraryOf = oncePerPair((workspace: Workspace, team: string) => {
  const roles = rolesOf(workspace, team.split(',').filter(Boolean) as AgentId[]);
  const byFolder = groupBy(roles, folderOf);
  const fileOf = oncePer((role: Role): InstructionFile | undefined => {
    const source = workspace.read(workspace.absolute(role.path));
    return source && !isBinary(source) ? { ...role, source, document: documentOf(source) } : undefined;
  });
  const filesOf = oncePer((some: Role[]) => some.map(fileOf).filter((file) => file !== undefined));
  return {
    all: (): InstructionFile[] => filesOf(roles),
    inFolder: (folder: string): InstructionFile[] => filesOf(byFolder.get(folder) ?? []),
  };
});

function rolesOf(workspace: Workspace, team: readonly AgentId[]): Role[] {
  const roles = new Map<string, Role>();
  const add = (real: string, kind: Role['kind'], folders: string[]): Role =>
    remembered(roles, real, () => ({ path: workspace.relative(real), kind, folders: [...folders], agents: [] }));

  for (const { path, kind, folder } of catalogOf(workspace)) {
    const target = workspace.resolve(workspace.absolute(path));
    if (target.kind !== 'file' || kind === 'settings' || (kind === 'subagent' && !isProse(path))) continue;
    const { folders } = add(target.real, kind, []);
    if (!folders.includes(folder)) folders.push(folder);
  }
  const addImport = (real: string, { path, via, isOffered }: Arrival): Role | undefined => {
    if (!isProse(real)) return undefined;
    // The catalog lists nothing behind a linked folder, where a skill is still a skill.
    const linked = isOffered && via === undefined ? classify(workspace.relative(path)) : undefined;
    if (linked && OFFERED_KINDS.includes(linked.kind)) return add(real, linked.kind, [linked.folder]);
    const importer = via === undefined ? undefined : roles.get(workspace.resolve(via).real);
    return add(real, 'import', importer?.folders ?? [parentOf(workspace.relative(path))]);
  };
  for (const agent of team) {
    for (const region of surveyOf(workspace).regions) {
      for (const [real, arrival] of arrivalsIn(region, agent)) {
        const role = roles.get(real) ?? addImport(real, arrival);
        if (role && !role.agents.includes(agent)) role.agents.push(agent);
        if (role && arrival.isOffered) role.isOffered = true;
      }
    }
  }
  // No agent loads the pages that `split` makes, but each is sent there, so they too must stay true.
  for (const [folder, readers] of groupBy(
    [...roles.values()].filter(({ isOffered }) => !isOffered),
    folderOf,
  )) {
    const pages = childOf(folder, PAGES_FOLDER);
    for (const path of workspace.index.hasFolder(pages) ? workspace.index.entriesOf(pages) : []) {
      const { kind, real } = workspace.resolve(workspace.absolute(path));
      if (kind !== 'file' || !path.endsWith('.md') || roles.has(real)) continue;
      const agents = team.filter((agent) => readers.some((role) => role.agents.includes(agent)));
      Object.assign(add(real, 'import', [folder]), { agents, isOffered: true });
    }
  }
  return [...roles.values()].sort((a, b) => compareText(a.path, b.path));
}

interface Arrival extends Pick<Load, 'path' | 'via'> {
  isOffered: boolean;
}

/** How each file first reaches an agent, by its real path. */
const arrivalsIn = oncePerPair((region: Region, agent: AgentId) => {
  const arrivals = new Map<string, Arrival>();
  const note = (loads: readonly Load[], isOffered: boolean): void => {
    for (const load of loads) {
      const { file, path, via } = load;
      if (isArrival(load) && !arrivals.has(file.real)) arrivals.set(file.real, { path, via, isOffered });
    }
  };
  for (const { start, onTouch, onRequest } of region.traces(agent)) {
    note(start, false);
    note(onTouch, false);
    note(onRequest, true);
  }
  return [...arrivals];
}, isDeepStrictEqual);
