import { oncePer } from '../../../text/collections.js';
import { nameOf, upwardFrom } from '../../../workspace/paths.js';
import type { Workspace } from '../../../workspace/workspace.js';
import { wordSet } from '../arguments.js';
import { allAbove, fileIn, keysAt, nearest } from '../manifest-files.js';
import { isLiteralName, isScriptLike, mayProvide } from '../names.js';
import { bestOf, lookUpIn, type Reference, type Runner, taskNamesIn } from '../runner.js';
import { type NodeCommandLine, readNodeCommandLine } from './node-command-line.js';
import {
  dependenciesOf,
  membersOf,
  type NodePackage,
  PACKAGE_FILES,
  packageIn,
  packagesMatching,
  packagesOf,
} from './node-packages.js';

// Programs that come with the system, with another package, or with one whose name does not give them away.
const WELL_KNOWN_PROGRAMS = wordSet(`node npm npx pnpm pnpx yarn bun bunx deno sh bash tsc tsgo tsserver tsx ng sb vp rw
  sv cap eas sam sls swc ncu nuxi attw run-p run-s depcruise vue-cli-service ttsc tspc c8 nyc esbuild vite rollup
  webpack eslint prettier jest vitest playwright turbo nx biome prisma changeset cz git-cz api-extractor`);
const SOURCE_FILE = /\.(?:[cm]?[jt]sx?|html|sh|json)$/;

export const NODE: Runner = {
  programs: ['npm', 'pnpm', 'yarn', 'bun'],
  manifests: PACKAGE_FILES,
  tasksIn: packageIn,
  referencesOf(program, args): Reference[] {
    const line = readNodeCommandLine(program, args);
    const { directory } = line;
    const isPinned = line.filters.length > 0 || line.scope === 'members';
    const packages = line.filters.map(bareFilter).filter((filter) => isLiteralName(filter));
    const scripts = taskNamesIn([line.script]).filter((name) => !SOURCE_FILE.test(name));
    return [
      ...packages.map(
        (name): Reference => ({ noun: 'package', name, directory, isPinned, lookUp: packageLookup(name) }),
      ),
      ...scripts.map(
        (name): Reference => ({ noun: 'script', name, directory, isPinned, lookUp: scriptLookup(program, line, name) }),
      ),
    ];
  },
};

/** Without pnpm's marks for dependents and dependencies. */
function bareFilter(filter: string): string {
  return filter.replace(/^\.\.\.\^?|\^?\.\.\.$/g, '').replace(/^\{(.*)\}$/, '$1');
}

function packageLookup(name: string): Reference['lookUp'] {
  return (workspace, folder) => {
    if (packagesMatching(workspace, folder, name).length > 0) return 'found';
    const members = nearest(membersOf, workspace, folder);
    const isHidden = workspace.index.sealedFolders.size > 0 || members?.some(({ fields }) => !fields);
    if (!members || isHidden) return 'unknown';
    const root = upwardFrom(folder).find((above) => membersOf(workspace, above)) ?? '';
    const manifest = fileIn(workspace, root, ['pnpm-workspace.yaml', ...PACKAGE_FILES]);
    return { manifest, known: members.flatMap((member) => member.name ?? []) };
  };
}

function scriptLookup(program: string, line: NodeCommandLine, name: string): Reference['lookUp'] {
  const mayBeProgram = line.mayBeProgram && !isScriptLike(name);
  return (workspace, folder) => {
    const packages = packagesAddressed(workspace, folder, line);
    if (!packages) return { known: [] };
    if (packages.some(({ names }) => names.has(name))) return 'found';
    const lookup = bestOf(packages.map((found) => lookUpIn(found, name)));
    if (typeof lookup === 'string') return lookup;
    if (packages.some((found) => runsWithoutScript(workspace, found, program, name))) return 'found';
    if (line.mayBeProgram && packages.some((found) => mayHaveProgram(workspace, found, name))) return 'unknown';
    return { manifest: lookup.manifest, known: lookup.known, mayBeProgram };
  };
}

/** Nothing when there is no package at all; an empty list when we cannot tell which are meant. */
function packagesAddressed(workspace: Workspace, folder: string, line: NodeCommandLine): NodePackage[] | undefined {
  if (line.filters.length > 0) {
    const picked = line.filters.map((filter) => packagesMatching(workspace, folder, filter));
    return picked.some((packages) => packages.length === 0) ? [] : picked.flat();
  }
  const own = nearest(packageIn, workspace, folder);
  if (line.scope === 'nearest') return own && [own];
  const above = allAbove(packageIn, workspace, folder);
  // Outside any workspace, the one that is meant lies in a folder below.
  const members =
    line.scope === 'members' ? (nearest(membersOf, workspace, folder) ?? packagesOf(workspace)) : undefined;
  const packages = members ? [...above, ...members] : above.toReversed();
  return packages.length > 0 ? packages : undefined;
}

function runsWithoutScript(workspace: Workspace, { folder }: NodePackage, program: string, name: string): boolean {
  if (name === 'env' || (name === 'start' && fileIn(workspace, folder, ['server.js']))) return true;
  // Yarn finds a script with a colon in its name in any member of the workspace.
  if (program === 'yarn' && name.includes(':') && !isYarnClassic(workspace, folder)) {
    return nearest(membersOf, workspace, folder)?.some((member) => member.names.has(name)) ?? false;
  }
  const entryPoints = ['.ts', '.tsx', '.js', '.mjs', '/index.ts', '/index.js'].map((ending) => name + ending);
  return program === 'bun' && fileIn(workspace, folder, entryPoints) !== undefined;
}

function isYarnClassic(workspace: Workspace, folder: string): boolean {
  return upwardFrom(folder).every((above) => !fileIn(workspace, above, ['.yarnrc.yml']));
}

function mayHaveProgram(workspace: Workspace, { folder }: NodePackage, name: string): boolean {
  if (WELL_KNOWN_PROGRAMS.has(name)) return true;
  if (name.includes(':')) return false;
  const dependencies = allAbove(packageIn, workspace, folder).flatMap(dependenciesOf);
  if (dependencies.some((dependency) => mayProvide(dependency, name))) return true;
  return !isScriptLike(name) && ownProgramsOf(workspace).has(name);
}

const ownProgramsOf = oncePer(
  (workspace: Workspace) =>
    new Set(packagesOf(workspace).flatMap(({ name = '', fields }) => [nameOf(name), ...keysAt(fields, 'bin')])),
);
