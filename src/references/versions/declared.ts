// What the repository's manifests declare today.
import { isSample } from '../../agents/catalog.js';
import type { InstructionFile } from '../../agents/instruction-files.js';
import { groupBy, oncePer, oncePerPair, unique } from '../../text/collections.js';
import { isInside, parentOf, upwardFrom } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { textAt } from '../commands/manifest-files.js';
import { type Declaration, declarationsIn, isManifest } from './manifests.js';

const declaredAt = oncePerPair((workspace: Workspace, path: string) =>
  declarationsIn(path, textAt(workspace, path) ?? ''),
);

/** Shallowest first. Those of examples and fixtures say nothing about the project. */
const manifestsOf: (workspace: Workspace) => string[] = oncePer(({ index }) =>
  index.paths
    .filter((path) => isManifest(path) && !isSample(path))
    .sort((a, b) => a.split('/').length - b.split('/').length),
);

const manifestsByFolder = oncePer((workspace: Workspace) => groupBy(manifestsOf(workspace), folderOf));

/** By tool, in the whole repository. */
export const declarationsOf: (workspace: Workspace) => ReadonlyMap<string, Declaration[]> = oncePer((workspace) =>
  groupBy(
    manifestsOf(workspace).flatMap((path) => declaredAt(workspace, path)),
    ({ tool }) => tool,
  ),
);

/** The folder that a manifest speaks for. */
function folderOf(path: string): string {
  return parentOf(path).replace(/(?:^|\/)gradle(?:\/wrapper)?$/, '');
}

/** Those in a file's folders and above them, nearest first, and then those below. */
export function manifestsNear(workspace: Workspace, { folders }: InstructionFile): string[] {
  const above = unique(folders.flatMap(upwardFrom)).flatMap((folder) => manifestsByFolder(workspace).get(folder) ?? []);
  return unique([
    ...above,
    ...manifestsOf(workspace).filter((path) => folders.some((folder) => isInside(path, folder))),
  ]);
}

/** Of one tool's declarations, those that hold for a file: all within its folders, and of each kind the nearest above. */
export function holdingFor({ folders }: InstructionFile, declarations: readonly Declaration[]): Declaration[] {
  const isWithin = ({ path }: Declaration): boolean => folders.some((folder) => isInside(folderOf(path), folder));
  return [...groupBy(declarations, ({ kind }) => kind).values()].flatMap((ofKind) => {
    const above = ofKind.filter(({ path }) => folders.some((folder) => isInside(folder, folderOf(path))));
    const depth = Math.max(...above.map(({ path }) => folderOf(path).length));
    return unique([...above.filter(({ path }) => folderOf(path).length === depth), ...ofKind.filter(isWithin)]);
  });
}

/** The lines of workflows and container files, which name further versions that the project runs on. */
export const setupLinesOf: (workspace: Workspace) => string[] = oncePer((workspace) => {
  const { index } = workspace;
  const paths = [
    ...index.entriesOf('.github/workflows'),
    ...index.named('Dockerfile'),
    ...index.named('.gitlab-ci.yml'),
  ];
  return paths
    .flatMap((path) => textAt(workspace, path)?.toLowerCase().split('\n') ?? [])
    .filter((line) => /\d/.test(line));
});
