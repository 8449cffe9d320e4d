import { oncePerPath } from '../../../agents/common/cache.js';
import { type Fields, fieldAt, stringsIn } from '../../../document/data.js';
import { parseYaml } from '../../../document/yaml.js';
import { groupBy, oncePer } from '../../../text/collections.js';
import { globMatcher } from '../../../workspace/glob.js';
import { isInside, nameOf, relativePath, resolvePath } from '../../../workspace/paths.js';
import type { Workspace } from '../../../workspace/workspace.js';
import {
  type FolderReader,
  fieldsAt,
  fileIn,
  foldersHolding,
  keysAt,
  parseJsonc,
  stringAt,
} from '../manifest-files.js';
import { ANY_NAME, fitsPattern, type Tasks } from '../runner.js';

export const PACKAGE_FILES: string[] = ['package.json', 'package.yaml', 'package.json5'];

/** Its tasks are its scripts. */
export interface NodePackage extends Tasks {
  folder: string;
  name: string | undefined;
  /** Nothing when the manifest cannot be read. */
  fields: Fields | undefined;
}

export const packageIn: FolderReader<NodePackage | undefined> = oncePerPath((workspace, folder) => {
  const manifest = fileIn(workspace, folder, PACKAGE_FILES);
  if (manifest === undefined) return undefined;
  const fields = fieldsAt(workspace, manifest, manifest.endsWith('.yaml') ? parseYaml : parseJsonc);
  const names = new Set(keysAt(fields, 'scripts'));
  return { manifest, names, patterns: fields ? [] : [ANY_NAME], folder, name: stringAt(fields, 'name'), fields };
});

export const packagesOf: (workspace: Workspace) => NodePackage[] = oncePer((workspace) =>
  foldersHolding(workspace, PACKAGE_FILES).flatMap((folder) => packageIn(workspace, folder) ?? []),
);

/** The members of the workspace whose root is this folder; nothing when it is no such root. */
export const membersOf: FolderReader<NodePackage[] | undefined> = oncePerPath((workspace, folder) => {
  const pnpmFile = fileIn(workspace, folder, ['pnpm-workspace.yaml']);
  const declared = pnpmFile
    ? fieldsAt(workspace, pnpmFile, parseYaml)
    : fieldAt(packageIn(workspace, folder)?.fields, 'workspaces');
  const globs = stringsIn(fieldAt(declared, 'packages') ?? declared).filter((glob) => !glob.startsWith('!'));
  if (globs.length === 0) return undefined;
  const matchers = globs.map((glob) => globMatcher(resolvePath('', glob)));
  return packagesOf(workspace).filter(
    (member) => isInside(member.folder, folder) && matchers.some((fits) => fits(relativePath(folder, member.folder))),
  );
});

const packagesByName = oncePer((workspace: Workspace) =>
  groupBy(packagesOf(workspace), ({ name, folder }) => nameOf(name ?? folder)),
);

/** The packages that a filter picks by name, by name without its scope, or by path. */
export function packagesMatching(workspace: Workspace, folder: string, filter: string): NodePackage[] {
  const path = resolvePath(folder, filter);
  if (filter.includes(ANY_NAME)) {
    return packagesOf(workspace).filter(
      ({ name = '', folder: own }) => fitsPattern(name, filter) || fitsPattern(own, path),
    );
  }
  const named = packagesByName(workspace).get(nameOf(filter)) ?? [];
  return [
    ...named.filter(({ name }) => name === filter || !filter.includes('/')),
    packageIn(workspace, path) ?? [],
  ].flat();
}

export function dependenciesOf({ fields }: NodePackage): string[] {
  const tables = ['dependencies', 'devDependencies', 'optionalDependencies', 'peerDependencies'];
  return tables.flatMap((table) => keysAt(fields, table));
}
