import { unique } from '../../text/collections.js';
import { isInside, nameOf, parentOf, upwardFrom } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { fileTypeOf } from './file-types.js';
import { joined, type Lookup, literalFolderOf, lookupOf, stemOf } from './lookup.js';
import type { Mention } from './mention.js';
import { certainPartOf } from './placeholders.js';
import { isUpwardLink, type Resolver } from './resolver.js';
import { meaningsOf } from './shortened.js';
import { isGlob, isSpeltOut, namesOf, spellingOf } from './spelling.js';
import { isModelFile, isUsuallyUntracked } from './untracked.js';

/** One way to read a path: the folder that it is written from, and where it would then be. Both are from the root. */
export interface Attempt {
  base: string;
  path: string;
  /** How many of its leading names are folders there. */
  realDepth: number;
}

/** A path that the repository lacks however it is read, with the likeliest way to read it. */
export interface Absence extends Attempt {
  /** The mention's path, up to its first placeholder. */
  written: string;
  attempts: readonly Attempt[];
  /** It could be short for a path outside the folder that the text is about, or for a folder further below it. */
  namesake?: 'outside' | 'below';
}

/** `unknown`: the repository's files cannot tell, as for a placeholder, an ignored file or a path outside. */
export type Status = 'found' | 'unknown' | Absence;

/** "and/or", "origin/main", "application/json": so common that they are told first, and cheaply. */
export function isMereWords({ form, path }: Mention, lookup: Lookup): boolean {
  return (form === 'prose' || form === 'code') && !isSpeltOut(path) && lookup.startsNowhere(path);
}

export function statusOf(workspace: Workspace, resolver: Resolver, mention: Mention): Status {
  if (resolver.resolve(mention)) return 'found';
  const lookup = lookupOf(workspace);
  if (isMereWords(mention, lookup)) return 'unknown';
  const absence = absenceOf(workspace, resolver, mention);
  if (!absence || cannotTell(workspace, mention, absence)) return 'unknown';
  const { written, attempts } = absence;
  if (!written.endsWith('/') && attempts.some(({ path }) => isModuleOrSymbol(lookup, path))) return 'found';
  if (mention.form === 'link' || (mention.form === 'tree' && resolver.placementOf(mention))) return absence;

  const meanings = meaningsOf(lookup, absence);
  if (meanings.length === 0) return absence;
  const subject = resolver.subjectOf(mention.block);
  if (!meanings.some((path) => isInside(path, subject))) return { ...absence, namesake: 'outside' };
  // Some "docs/" or "server/" is to be found deep in any large repository.
  return /^[\w-]+\/$/.test(written) ? { ...absence, namesake: 'below' } : 'found';
}

export function absenceOf(
  workspace: Workspace,
  resolver: Resolver,
  mention: Mention,
  written: string = certainPartOf(mention, lookupOf(workspace)),
): Absence | undefined {
  if (!spellingOf(mention.path)) return undefined;
  const placed = mention.form === 'tree' ? resolver.placementOf(mention)?.base : undefined;
  const entered = mention.under && resolver.resolve(mention.under)?.path;
  if (namesOf(written).length === 0 || (mention.under && (placed ?? entered) === undefined)) return undefined;

  const homes =
    placed === undefined ? [...(entered === undefined ? [] : [entered]), ...resolver.homesOf(mention)] : [placed];
  if (homes.every((home) => joined(home, written) === undefined)) return undefined;
  const nearby = placed === undefined && !isUpwardLink(mention) ? resolver.foldersNear(mention.block) : [];
  const attempts = unique([...homes, ...nearby]).flatMap((base) => attemptOf(workspace, base, written) ?? []);
  const likeliest = attempts.reduce((best, attempt) => (attempt.realDepth > best.realDepth ? attempt : best));
  return { ...likeliest, written, attempts };
}

function attemptOf({ index }: Workspace, base: string, written: string): Attempt | undefined {
  const path = joined(base, written);
  if (path === undefined) return undefined;
  const missing = upwardFrom(path).findIndex((folder) => index.hasFolder(folder));
  return { base, path, realDepth: Math.max(0, namesOf(written).length - Math.max(1, missing)) };
}

function cannotTell(workspace: Workspace, mention: Mention, { written, realDepth, attempts }: Absence): boolean {
  // A pattern such as "*.test.ts" is a naming rule.
  if (isGlob(written) && literalFolderOf(namesOf(written).join('/')) === '') return true;
  if (realDepth === 0 && !isSpeltOut(written) && (mention.form === 'prose' || mention.form === 'code')) return true;
  if (realDepth === 0 && attempts.some(({ base }) => workspace.index.isSealed(base))) return true;
  if (written !== mention.path && attempts.some(({ path }) => workspace.index.has(path))) return true;
  if (isUsuallyUntracked(written, realDepth)) return true;
  return attempts.some(({ path }) => isIgnored(workspace, isModelFile(path) ? parentOf(path) : path));
}

export function isIgnored(workspace: Workspace, path: string): boolean {
  if (path === '') return false;
  const sample = path.replaceAll('*', 'x');
  if (workspace.isIgnored(sample)) return true;
  return !fileTypeOf(path) && (workspace.isIgnored(`${sample}/`) || workspace.isIgnored(`${sample}/x`));
}

// "src/log" for src/log.ts; "pkg/log.Info" for a symbol of pkg/log.
function isModuleOrSymbol(lookup: Lookup, path: string): boolean {
  if (fileTypeOf(path) || isGlob(path) || lookup.namesIn(parentOf(path)).has(nameOf(path))) return false;
  return lookup.stemsIn(parentOf(path)).has(stemOf(path));
}
