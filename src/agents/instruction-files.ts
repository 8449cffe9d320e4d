import { type Document, documentOf } from '../document/document.js';
import { remembered } from '../text/collections.js';
import { compareText } from '../text/words.js';
import { parentOf } from '../workspace/paths.js';
import type { SourceFile } from '../workspace/source.js';
import type { Workspace } from '../workspace/workspace.js';
import { catalogOf } from './catalog.js';
import type { AgentId } from './ids.js';
import type { Load } from './model.js';
import { surveyOf } from './survey.js';
import { isArrival } from './trace.js';

/** Paths are from the repository root. */
export interface InstructionFile {
  /** The real file, never a link to it. */
  path: string;
  /** `import` is a file that loads only because another file or a setting names it. */
  kind: 'instructions' | 'rule' | 'skill' | 'import';
  /** The folders that it speaks for: more than one when links or imports in several folders lead to it. */
  folders: string[];
  /** Those of the team that can get its text. */
  agents: AgentId[];
  source: SourceFile;
  document: Document;
}

// Agents also import manifests and source code, which the rules for prose would misjudge.
const PROSE = /\.(?:mdc?|mdx|markdown|txt)$|(?:^|\/)\.?[^./]+$/i;

export function instructionFilesOf(workspace: Workspace, team: readonly AgentId[]): InstructionFile[] {
  const files = new Map<SourceFile, InstructionFile>();
  const add = (source: SourceFile, kind: InstructionFile['kind'], folders: string[]): InstructionFile =>
    remembered(files, source, () => {
      const path = workspace.relative(source.real);
      return { path, kind, folders: [...folders], agents: [], source, document: documentOf(source) };
    });

  for (const { path, kind, folder } of catalogOf(workspace)) {
    const source = kind === 'settings' ? undefined : workspace.read(workspace.absolute(path));
    if (!source || kind === 'settings') continue;
    const { folders } = add(source, kind, []);
    if (!folders.includes(folder)) folders.push(folder);
  }
  const addImport = ({ path, file, via }: Load): InstructionFile | undefined => {
    if (!PROSE.test(file.real)) return undefined;
    const importer = via === undefined ? undefined : workspace.read(via);
    return add(file, 'import', (importer && files.get(importer)?.folders) ?? [parentOf(workspace.relative(path))]);
  };
  for (const agent of team) {
    const note = (load: Load): void => {
      const agents = isArrival(load) ? (files.get(load.file) ?? addImport(load))?.agents : undefined;
      if (agents && !agents.includes(agent)) agents.push(agent);
    };
    for (const { start, onTouch, onRequest } of surveyOf(workspace).tracesOf(agent)) {
      start.forEach(note);
      onTouch.forEach(note);
      onRequest.forEach(note);
    }
  }
  return [...files.values()].filter(({ source }) => !isBinary(source)).sort((a, b) => compareText(a.path, b.path));
}

export function isBinary(source: SourceFile): boolean {
  return source.decoded.text.slice(0, 8192).includes('\0');
}
