import { unique } from '../../text/collections.js';
import { markedFolderOf } from '../../workspace/git-root.js';
import { childOf, foldersBetween, isInside, parentOf } from '../../workspace/paths.js';
import type { SourceFile } from '../../workspace/source.js';
import { duplicateSkip, emptySkip, isBlank, readCandidate } from '../common/candidates.js';
import { inHome, pathsIn, pathVariable } from '../common/environment.js';
import type { Launch, Load, Remarks, Session } from '../model.js';
import { expandFlat, expandTree } from './imports.js';
import { offerProjectAgents, offerSkills, offerUserAgents } from './offers.js';
import { fitResult, refusalOf } from './reads.js';
import { readGeminiSettings } from './settings.js';
import { type Candidate, userCandidates } from './user-files.js';

export function launchGemini(launch: Launch, remarks: Remarks): Session {
  const { workspace, startFolder } = launch;
  const home = pathVariable(launch, 'GEMINI_CLI_HOME') ?? inHome(launch, '');
  const userFolder = home === undefined ? undefined : childOf(home, '.gemini');
  const settings = readGeminiSettings(launch, userFolder, remarks);
  const ownFile = childOf(startFolder, 'GEMINI.md');
  if (workspace.resolve(ownFile).kind === 'loop') {
    const message = 'Gemini CLI does not start: GEMINI.md is a loop of links';
    remarks.halt ??= { path: ownFile, reason: 'broken-link', message, help: 'point the link at a file, or delete it' };
  }
  const boundaryOf = (folder: string): string => markedFolderOf(workspace, folder, settings.boundaryMarkers) ?? folder;
  const loaded = new Map<SourceFile, string>();

  const load = ({ path, reason }: Candidate): Load[] => {
    const file = readCandidate(workspace, path, remarks);
    if (!file) return [];
    const twin = loaded.get(file);
    if (twin !== undefined) {
      if (twin !== path) remarks.skipped.push(duplicateSkip(workspace, path, twin));
      return [];
    }
    loaded.set(file, path);
    if (isBlank(file.utf8)) {
      remarks.skipped.push(emptySkip(path));
      return [];
    }
    const scope = { workspace, boundary: workspace.resolve(boundaryOf(parentOf(path))).real, remarks };
    const expand = settings.hasFlatImports && reason !== 'nested' ? expandFlat : expandTree;
    return expand(scope, { path, file, reason, text: file.utf8 });
  };

  const read = (asGiven: string): Load[] => {
    const path = workspace.resolve(asGiven).real;
    const folder =
      settings.workspaceFolders.toSorted().findLast((candidate) => isInside(path, candidate)) ?? startFolder;
    const paths = pathsIn(foldersBetween(boundaryOf(folder), parentOf(path)), settings.names).filter((candidate) => {
      const file = workspace.read(candidate);
      return file ? loaded.get(file) !== candidate : workspace.resolve(candidate).kind !== 'missing';
    });
    if (paths.length === 0) return [];
    const refusal = refusalOf(launch, settings, asGiven);
    if (!refusal)
      return fitResult(
        workspace,
        path,
        paths.map((at) => load({ path: at, reason: 'nested' })),
        remarks,
      );
    const message = `Gemini CLI refuses to read the file that would bring it: ${refusal}`;
    for (const at of paths) remarks.skipped.push({ path: at, reason: 'read-refused', message });
    return [];
  };

  const folders = settings.workspaceFolders.flatMap((folder) => foldersBetween(boundaryOf(folder), folder));
  // Sorted as whole paths, so Apps/GEMINI.md comes before the root's.
  const projectPaths = unique(pathsIn(folders, settings.names)).sort();
  const candidates = [
    ...(userFolder === undefined ? [] : userCandidates(launch, userFolder, settings.names)),
    ...projectPaths.map((path): Candidate => ({ path, reason: 'project' })),
  ];
  // Of two names for one file, that of the private memory loses, although it is sent earlier.
  const others = new Map(candidates.filter(({ reason }) => reason !== 'memory').map((at) => [at, load(at)]));
  const start = candidates.flatMap((candidate) => others.get(candidate) ?? load(candidate));
  offerSkills(workspace, pathsIn([startFolder, home], ['.agents/skills', '.gemini/skills']), remarks);
  offerUserAgents(workspace, pathsIn([userFolder], ['agents']), remarks);
  offerProjectAgents(workspace, pathsIn([startFolder], ['.gemini/agents']), remarks);
  return { start, read, compact: () => start };
}
