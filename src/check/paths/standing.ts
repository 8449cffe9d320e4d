import { childOf, isInside, nameOf, parentOf, relativePath, upwardFrom } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { fileTypeOf } from './file-types.js';
import { joined, type Lookup, literalFolderOf, lookupOf, stemOf } from './lookup.js';
import type { Mention } from './mention.js';
import { certainPartOf } from './placeholders.js';
import type { Resolver } from './resolver.js';
import { isGlob, isSpeltOut, namesOf, spellingOf } from './spelling.js';
import { isUsuallyUntracked } from './untracked.js';

/** How many files of one name are looked at as what a shortened path may mean. */
const MAX_NAMESAKES = 200;

/** One way to read a path: the folder that it is written from, and where it would then be. Both are from the root. */
interface Attempt {
  base: string;
  path: string;
  /** How many of its leading names are folders there. */
  footing: number;
}

/** A path that the repository lacks however it is read, with the likeliest way to read it. */
export interface Absence extends Attempt {
  /** The mention's path, up to its first placeholder. */
  written: string;
  attempts: readonly Attempt[];
}

/** `unknowable`: the repository's files cannot tell, as for a placeholder, an ignored file or a path outside. */
export type Standing = 'found' | 'unknowable' | Absence;

export function standingOf(workspace: Workspace, resolver: Resolver, mention: Mention): Standing {
  if (resolver.resolve(mention)) return 'found';
  const lookup = lookupOf(workspace);
  const written = spellingOf(mention.path) ? certainPartOf(mention.path) : '';
  const placed = mention.form === 'tree' ? resolver.placementOf(mention)?.base : undefined;
  const entered = mention.under && resolver.resolve(mention.under)?.path;
  if (namesOf(written).length === 0 || (mention.under && (placed ?? entered) === undefined)) return 'unknowable';

  const homes = placed === undefined ? [...(entered === undefined ? [] : [entered]), ...resolver.homes] : [placed];
  const nearby = placed === undefined ? resolver.foldersNear(mention.block) : [];
  const attempts = [...homes, ...nearby].flatMap((base) => attemptOf(workspace, base, written) ?? []);
  const [first] = attempts;
  if (!first || (written.startsWith('../') && !homes.includes(first.base))) return 'unknowable';
  const likeliest = attempts.reduce((best, attempt) => (attempt.footing > best.footing ? attempt : best));
  const absence = { ...likeliest, written, attempts };
  if (absence.footing === 0 && nearby.some((folder) => workspace.index.isSealed(folder))) return 'unknowable';
  if (attempts.some(({ path }) => isIgnored(workspace, path))) return 'unknowable';
  if (isUsuallyUntracked(written, absence.footing)) return 'unknowable';
  if (written !== mention.path && attempts.some(({ path }) => lookup.find('', path) !== undefined)) return 'unknowable';
  if (!written.endsWith('/') && attempts.some(({ path }) => isModuleOrSymbol(lookup, path))) return 'found';
  const isExact = placed !== undefined || mention.form === 'link';
  return !isExact && isShortened(lookup, absence, resolver.homes[0] ?? '') ? 'found' : absence;
}

function attemptOf({ index }: Workspace, base: string, written: string): Attempt | undefined {
  const path = joined(base, written);
  if (path === undefined) return undefined;
  const missing = upwardFrom(path).findIndex((folder) => index.hasFolder(folder));
  return { base, path, footing: Math.max(0, namesOf(written).length - Math.max(1, missing)) };
}

function isIgnored(workspace: Workspace, path: string): boolean {
  const sample = path.replaceAll('*', 'x');
  if (workspace.isIgnored(sample)) return true;
  return !fileTypeOf(path) && (workspace.isIgnored(`${sample}/`) || workspace.isIgnored(`${sample}/x`));
}

// "src/log" for src/log.ts; "pkg/log.Info" for a symbol of pkg/log.
function isModuleOrSymbol(lookup: Lookup, path: string): boolean {
  if (fileTypeOf(path) || isGlob(path)) return false;
  return lookup.stemsIn(parentOf(path)).has(stemOf(path));
}

/** Whether the path is the end of one elsewhere, or leaves out some of its folders. */
function isShortened(lookup: Lookup, { written, base, footing }: Absence, home: string): boolean {
  const names = namesOf(written);
  if (isGlob(written)) {
    const pattern = names.join('/');
    const folder = literalFolderOf(pattern);
    if (folder === '') return true;
    const holders = lookup.endingIn(folder).slice(0, MAX_NAMESAKES);
    return holders.some((holder) => lookup.find(holder, relativePath(folder, pattern)) !== undefined);
  }
  // In a package's own file, "src/a/b.ts" means that package's, whatever other packages hold.
  const isPackagesOwn = home !== '' && base === home && footing > 0 && footing === names.length - 1;
  const counts = (path: string): boolean => (!isPackagesOwn || isInside(path, home)) && lookup.isPresent(path);
  if (lookup.endingIn(written).some(counts)) return true;

  const name = names.at(-1) ?? '';
  const isImported = (path: string): boolean => `/${parentOf(path)}/${stemOf(path)}`.endsWith(`/${names.join('/')}`);
  if (!isSpeltOut(written) && lookup.withStem(name).some(isImported)) return true;
  if (names.length === 1) return lookup.withStem(stemOf(name)).some((path) => isVariantOf(name, nameOf(path)));
  // The first name may be the project's own.
  if (footing === 0 && names.length > 2 && lookup.find('', names.slice(1).join('/')) !== undefined) return true;
  const namesakes = lookup.named(name).slice(0, MAX_NAMESAKES).filter(counts);
  if (footing === 0) return namesakes.some((path) => holdsInOrder(path.split(/[/ ]/), names));
  // A module's name may stand for its source folder: "core/Main.java".
  const module = childOf(base, names.slice(0, footing).join('/'));
  return namesakes.some((path) => isInside(path, childOf(module, 'src')) && holdsInOrder(path.split('/'), names));
}

// "Claude.md" for CLAUDE.md; "config.yml" for the config.yml.example that each person copies.
function isVariantOf(name: string, other: string): boolean {
  const plain = other.toLowerCase().replace(/\.(?:example|sample|template|tmpl|tpl|dist|in|j2|jinja|hbs)\b/, '');
  return plain === name.toLowerCase();
}

function holdsInOrder(all: readonly string[], some: readonly string[]): boolean {
  return all.reduce((count, name) => count + Number(name === some[count]), 0) === some.length;
}
