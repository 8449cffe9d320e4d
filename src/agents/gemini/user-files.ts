import { fieldAt, stringsIn } from '../../document/data.js';
import { parseJson } from '../../document/json.js';
import { childOf } from '../../workspace/paths.js';
import { pathsIn } from '../common/environment.js';
import type { Launch, LoadReason } from '../model.js';

export interface Candidate {
  path: string;
  reason: LoadReason;
}

/** What Gemini looks for in the user's folder, in order: global files, private memory, extensions. */
export function userCandidates({ workspace, startFolder }: Launch, userFolder: string, names: string[]): Candidate[] {
  const jsonAt = (path: string): unknown => parseJson(workspace.read(path)?.decoded.text ?? '').value;
  const projectId = fieldAt(jsonAt(childOf(userFolder, 'projects.json')), 'projects', startFolder);
  const memoryFolder = typeof projectId === 'string' ? childOf(userFolder, `tmp/${projectId}/memory`) : undefined;
  const memoryIndex = pathsIn([memoryFolder], ['MEMORY.md']).filter((path) => workspace.isFile(path));

  const extensionsFolder = childOf(userFolder, 'extensions');
  const extensionFiles = pathsIn([extensionsFolder], workspace.list(extensionsFolder)).flatMap((folder) => {
    const manifest = jsonAt(childOf(folder, 'gemini-extension.json'));
    return manifest ? pathsIn([folder], stringsIn(fieldAt(manifest, 'contextFileName') ?? 'GEMINI.md')) : [];
  });
  const as = (reason: LoadReason, paths: string[]): Candidate[] => paths.map((path) => ({ path, reason }));
  return [
    ...as('user', pathsIn([userFolder], names)),
    ...as('memory', memoryIndex.length > 0 ? memoryIndex : pathsIn([memoryFolder], names)),
    ...as('extension', extensionFiles.sort()),
  ];
}
