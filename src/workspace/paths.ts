// Paths use "/" on every system: "/repo/a" or "C:/repo/a". Relative ones start at the repository root, which is "".
import { posix, sep } from 'node:path';

const DRIVE = /^[A-Za-z]:\//;
const IS_WINDOWS = sep === '\\';
const NEEDS_NORMALISING = /(?:^|\/)\.{0,2}(?:\/|$)/;

/** From the system's spelling to ours. Node accepts ours everywhere, so there is no way back. */
export function portable(path: string): string {
  return IS_WINDOWS ? path.replaceAll('\\', '/').replace(/^[a-z]:/, (drive) => drive.toUpperCase()) : path;
}

export function isAbsolute(path: string): boolean {
  return path[0] === '/' || (IS_WINDOWS && DRIVE.test(path));
}

/** The top of the file system that holds an absolute path: "/", "C:/" or "//server/share/". */
export function topOf(path: string): string {
  return (IS_WINDOWS && /^(?:[A-Za-z]:|\/\/[^/]+\/[^/]+)\//.exec(path)?.[0]) || '/';
}

/** The top of the file system, and "", are their own parents. */
export function parentOf(path: string): string {
  const slash = path.lastIndexOf('/');
  if (slash < 0) return '';
  const mayBeTop = IS_WINDOWS ? isAbsolute(path) : slash === 0;
  return mayBeTop && slash < topOf(path).length ? topOf(path) : path.slice(0, slash);
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Appends a name, or a clean relative path, without normalising. */
export function childOf(folder: string, name: string): string {
  if (folder === '' || name === '') return folder || name;
  return folder.endsWith('/') ? folder + name : `${folder}/${name}`;
}

/** Resolves "." and ".." by spelling alone. A relative result that leaves the root starts with "..". */
export function resolvePath(folder: string, path: string): string {
  if (!isAbsolute(path) && !NEEDS_NORMALISING.test(path)) return childOf(folder, path);
  const whole = isAbsolute(path) ? path : childOf(folder, path);
  if (!isAbsolute(whole)) return posix.normalize(whole).replace(/^\.\/?$|\/$/, '');
  const top = topOf(whole);
  const rest = posix.normalize(`/${whole.slice(top.length)}`);
  return top + rest.slice(1).replace(/\/$/, '');
}

/** True for the folder itself too. */
export function isInside(path: string, folder: string): boolean {
  if (path.length <= folder.length) return path === folder;
  const mayEndHere = path[folder.length] === '/' || folder === '' || folder.endsWith('/');
  // Several times faster than startsWith.
  return mayEndHere && path.slice(0, folder.length) === folder;
}

/** "" when both are the same; starts with ".." when `path` is not inside `folder`. */
export function relativePath(folder: string, path: string): string {
  if (isInside(path, folder)) return path.slice(folder.length + (path[folder.length] === '/' ? 1 : 0));
  return posix.relative(`/${folder}`, `/${path}`);
}

/** The folder and all above it, nearest first. */
export function upwardFrom(folder: string): string[] {
  const folders = [folder];
  for (let at = folder, above = parentOf(at); above !== at; at = above, above = parentOf(at)) folders.push(above);
  return folders;
}

/** From `top` down to `bottom`, both included; empty when `bottom` is not inside `top`. */
export function foldersBetween(top: string, bottom: string): string[] {
  if (!isInside(bottom, top)) return [];
  const folders = [top];
  for (let slash = bottom.indexOf('/', top.length + 1); slash > 0; slash = bottom.indexOf('/', slash + 1)) {
    folders.push(bottom.slice(0, slash));
  }
  if (bottom.length > top.length) folders.push(bottom);
  return folders;
}

/** The source of a regular expression for a path as a text may spell it, with either kind of slash. */
export function spellingsOf(path: string): string {
  return path.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&').replaceAll('/', '[\\\\/]');
}
