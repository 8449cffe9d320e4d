import { childOf, foldersBetween, isInside, portable, resolvePath, upwardFrom } from '../../workspace/paths.js';
import type { Launch } from '../model.js';

export function variable({ workspace }: Launch, name: string): string | undefined {
  return workspace.user?.env[name] || undefined;
}

export function isSwitchedOn(launch: Launch, name: string): boolean {
  return /^(?:1|true|yes|on)$/i.test(variable(launch, name) ?? '');
}

/** The path in a variable, made absolute. */
export function pathVariable(launch: Launch, name: string): string | undefined {
  const value = variable(launch, name);
  return value && resolvePath(launch.startFolder, portable(value));
}

/** Undefined where the workspace shows only the repository. */
export function inHome({ workspace }: Launch, path: string): string | undefined {
  return workspace.user && childOf(workspace.user.home, path);
}

/** Resolves a path from a setting or an import, in which "~/" is the home folder. */
export function resolveWithHome(launch: Launch, folder: string, path: string): string | undefined {
  if (!path.startsWith('~/')) return resolvePath(folder, portable(path));
  const home = launch.workspace.user?.home;
  return home && resolvePath(home, path.slice(2));
}

/** From the repository's root down to the start folder. Without a repository, from below the home folder or the top. */
export function projectFolders({ workspace, startFolder }: Launch, root: string | undefined): string[] {
  if (root !== undefined || !workspace.user) return foldersBetween(root ?? startFolder, startFolder);
  const { real: home } = workspace.resolve(workspace.user.home);
  return upwardFrom(startFolder)
    .filter((folder) => folder === startFolder || !isInside(startFolder, home) || !isInside(home, folder))
    .reverse();
}

/** The paths of `names` in each of the folders that are known. */
export function pathsIn(folders: readonly (string | undefined)[], names: readonly string[]): string[] {
  const paths: string[] = [];
  for (const folder of folders) {
    if (folder !== undefined) for (const name of names) paths.push(resolvePath(folder, name));
  }
  return paths;
}
