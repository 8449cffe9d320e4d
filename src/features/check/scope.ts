import type { Project } from '../../rules/project.js';
import { isInside, parentOf } from '../../workspace/paths.js';

/** Tells the files that matter at a path from the root: those in it, and those that speak for a folder from above. */
export function scopeOf({ workspace, catalog, files }: Project, path: string): (file: string) => boolean {
  if (workspace.isFile(workspace.absolute(path))) return (file) => file === path;
  const reaches = (folder: string): boolean => isInside(path, folder) || isInside(folder, path);
  const speakers = new Set([
    ...catalog.filter(({ folder }) => reaches(folder)).map((entry) => entry.path),
    ...files.filter(({ folders }) => folders.some(reaches)).map((file) => file.path),
  ]);
  return (file) => isInside(file, path) || speakers.has(file) || isInside(path, parentOf(file));
}
