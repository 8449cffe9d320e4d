// Decides which missing paths are stale: by history where it knows them, else by their wording.
import { isSample } from '../../agents/catalog.js';
import { groupBy, unique } from '../../text/collections.js';
import { type History, historyOf } from '../../workspace/history/history.js';
import { type Removal, removalsOf } from '../../workspace/history/removed-paths.js';
import { changesSince, filesAtHead, objectsAt } from '../../workspace/history/snapshots.js';
import { isPresent } from '../../workspace/history/uncommitted.js';
import { childOf, isInside, nameOf, parentOf, relativePath, upwardFrom } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { isPortable } from '../audience.js';
import { type Query, searchCode } from '../names/code.js';
import { declarationOf } from '../names/declarations.js';
import { isNamedIn, type Origin, originsOf } from '../origins.js';
import { blockTextOf } from '../wording.js';
import { type Attempt, isIgnored } from './absence.js';
import { fileTypeOf } from './file-types.js';
import { literalFolderOf } from './lookup.js';
import type { MissingPath } from './missing.js';
import { isGlob, isSourceRoot, namesOf } from './spelling.js';
import { isAgentSetup } from './untracked.js';

export interface StalePath extends MissingPath {
  /** Set when history proves it: the path was there when this commit wrote the line. */
  origin?: Origin | undefined;
  removal?: Removal | undefined;
}

/** Where a path was at a commit. `wasAt` differs from `path` when the text has since moved with its folder. */
interface Sighting extends Pick<Attempt, 'base' | 'path'> {
  origin: Origin;
  wasAt: string;
}

export function stalePathsAmong(workspace: Workspace, missing: readonly MissingPath[]): StalePath[] {
  const history = historyOf(workspace);
  if (!history) return missing.filter(({ isClaimed }) => isClaimed);
  const sightings = sightingsOf(workspace, history, missing);
  const placesOf = (each: MissingPath): Pick<Sighting, 'base' | 'path' | 'wasAt'>[] => {
    const sighting = sightings.get(each);
    if (sighting) return [sighting];
    const attempts = (each.isClaimed || each.isPointedAt) && !isGlob(each.written) ? [each, ...each.attempts] : [];
    return attempts.filter(({ path }) => path !== '').map(({ base, path }) => ({ base, path, wasAt: path }));
  };
  const asked = missing.flatMap((each) =>
    placesOf(each).map(({ wasAt }) => ({ path: wasAt, hasExisted: sightings.has(each) })),
  );
  const removals = removalsOf(workspace, history, asked);

  const stale = missing.flatMap((each): StalePath | [] => {
    const sighting = sightings.get(each);
    const known = placesOf(each).filter(({ wasAt }) => removals.has(wasAt));
    const { base, path, wasAt } = known[0] ?? sighting ?? { ...each, wasAt: each.path };
    const found = removals.get(wasAt);
    const removal = found && { ...found, isCertain: found.isCertain && known.every((other) => other.wasAt === wasAt) };
    if (removal?.to !== undefined && tellsOfTheMove(each, removal.to)) return [];
    if (sighting && isStillMeant(workspace, each, sighting, removal))
      return { ...each, base, path, origin: sighting.origin, removal };
    const isSure = removal
      ? each.isClaimed || each.isPointedAt
      : each.isClaimed && (history.isShallow || isPlainClaim(each));
    return isSure ? { ...each, base, path, removal } : [];
  });
  return stale.filter(isNotMadeByCode(workspace, stale)).filter((each) => !isMemberOfFolder(workspace, each));
}

/** "app/jobs/run_job" for a function or class that the code in app/jobs declares. */
function isMemberOfFolder(workspace: Workspace, { origin, removal, mention, written, path }: StalePath): boolean {
  const folder = parentOf(path);
  if (origin || removal || mention.form !== 'code' || !/\/(?=\w*(?:_|[a-z][A-Z]))\w+$/.test(written)) return false;
  if (folder === '' || !workspace.index.hasFolder(folder)) return false;
  const query = declarationOf({ kind: 'symbol', name: nameOf(path) });
  return searchCode(workspace, folder, [query])(query) === true;
}

/** A skill, command or subagent is full of samples, so what the whole history never saw must be plainly needed. */
function isPlainClaim({ file, mention, base, wording }: MissingPath): boolean {
  if (!isPortable(file) || mention.form === 'link' || mention.use === 'input') return true;
  return mention.form !== 'tree' && (wording.isPlace || wording.isReference || file.path === `${base}/SKILL.md`);
}

/** A folder or data file that git never saw, and that the code names, is one that the program makes. */
function isNotMadeByCode(workspace: Workspace, stale: readonly StalePath[]): (each: StalePath) => boolean {
  const queryOf = ({ written }: StalePath): Query => {
    const words = namesOf(written)
      .slice(fileTypeOf(written) ? -1 : -2)
      .join('/');
    return { key: `path ${words}`, words: [words], accepts: () => true };
  };
  const mayBeMade = ({ origin, removal, mention, written }: StalePath): boolean => {
    const type = fileTypeOf(written);
    const isData = type === 'other' || (type === undefined && namesOf(written).length > 1);
    return (
      !origin &&
      !removal &&
      isData &&
      mention.form !== 'link' &&
      /^\w[\w./-]*$/.test(written) &&
      (type === 'other' || !isSourceRoot(namesOf(written)[0] ?? ''))
    );
  };
  const doubtful = stale.filter(mayBeMade);
  const isNamed = searchCode(workspace, '', doubtful.map(queryOf));
  return (each) => !doubtful.includes(each) || isNamed(queryOf(each)) !== true;
}

function sightingsOf(
  workspace: Workspace,
  history: History,
  missing: readonly MissingPath[],
): Map<MissingPath, Sighting> {
  const origins = originsOf(history, missing);
  const exactOf = (each: MissingPath): Sighting[] =>
    (origins.get(each) ?? []).flatMap((origin) =>
      each.attempts.flatMap(({ base, path: written }) => {
        const path = isGlob(written) ? literalFolderOf(written) : written;
        if (isPresent(workspace, path) || path === '') return [];
        const [folder, earlier] = [parentOf(each.file.path), parentOf(origin.file)];
        const hasMoved = folder !== '' && earlier !== '' && !isPresent(workspace, earlier) && isInside(base, folder);
        const places = hasMoved ? [path, childOf(earlier, relativePath(folder, path))] : [path];
        return places.map((wasAt) => ({ origin, base, path, wasAt }));
      }),
    );
  const exact = new Map(missing.map((each) => [each, exactOf(each)]));
  const at = ({ origin, wasAt }: Sighting): { commit: string; path: string } => ({
    commit: origin.commit.id,
    path: wasAt,
  });
  const idOf = objectsAt(history, [...exact.values()].flat().map(at));
  const sightings = new Map<MissingPath, Sighting>();
  for (const [each, possible] of exact) {
    const sighting = possible.find((one) => idOf(at(one)) !== undefined);
    if (sighting) sightings.set(each, sighting);
  }

  const short = missing.filter((each) => !sightings.has(each) && origins.get(each)?.length && mayBeShortened(each));
  const changesOf = changesSince(
    history,
    short.flatMap((each) => origins.get(each)?.map(({ commit }) => commit.id) ?? []),
  );
  // Those of the head may have gone since, uncommitted.
  const committed = short.length > 0 ? [...filesAtHead(history).keys()] : [];
  const namesakes = new Map(short.map((each) => [each, committed.filter((path) => path.includes(nameOf(each.path)))]));
  for (const each of short) {
    for (const origin of origins.get(each)?.toReversed() ?? []) {
      const gone = [...(changesOf(origin.commit.id) ?? []).map(({ from }) => from), ...(namesakes.get(each) ?? [])];
      const path = onlyMeaningAmong(workspace, each, gone);
      if (path !== undefined)
        sightings.set(each, { origin, base: namesOf(each.written).reduce(parentOf, path), path, wasAt: path });
    }
  }
  return sightings;
}

/** "store.ts" or "db/store.ts" may be the end of any path, unless something that is still there ends so. */
function mayBeShortened({ mention, written, survivors, subject, realDepth, isPlaced }: MissingPath): boolean {
  if (realDepth > 1 || (mention.form === 'tree' && isPlaced)) return false;
  if (mention.form === 'link' || isGlob(written) || /^[./]/.test(written)) return false;
  const type = fileTypeOf(written);
  // "logs/" and "config.json" are as often the user's own.
  const isTelling =
    namesOf(written).length > 1 || type === 'source' || type === 'prose' || /[a-z][-_][a-z]+\./i.test(written);
  return isTelling && !survivors.some((path) => isInside(path, subject));
}

function onlyMeaningAmong(
  workspace: Workspace,
  { written, survivors, subject }: MissingPath,
  gone: string[],
): string | undefined {
  const ending = `/${namesOf(written).join('/')}`;
  const meanings = unique(gone.filter((path) => path.includes(ending)).flatMap(upwardFrom)).filter(
    (path) => path.endsWith(ending) && !isSample(path) && !isPresent(workspace, path),
  );
  const byPlace = groupBy(meanings, (path) => isInside(path, subject));
  const [meaning, other] = byPlace.get(true) ?? (survivors.length === 0 ? meanings : []);
  return other === undefined ? meaning : undefined;
}

/** A path that was there when its line was written is stale in any wording, but for these. */
function isStillMeant(
  workspace: Workspace,
  missing: MissingPath,
  { origin, path }: Sighting,
  removal: Removal | undefined,
): boolean {
  const { mention, written, wording, survivors, subject } = missing;
  if (wording.isAboutAbsence) return false;
  // An ignored path is still made on each machine, unless it moved away and the old place is only kept clean.
  if (isIgnored(workspace, path) && nameOf(removal?.to ?? '') !== nameOf(path)) return false;
  if (isOnlyAName(missing, path) || isAgentSetup(written)) return false;
  // Reworded after the path had gone, the line may well be about that.
  const isPlain =
    missing.isClaimed || survivors.length > 0 || wording.isEntry || wording.isPlace || wording.isReference;
  if (!origin.isSameLine && (wording.isDisclaimed || !isPlain)) return false;
  const hasMoved = removal?.to !== undefined;
  // What the reader or a command makes comes and goes.
  if (
    !hasMoved &&
    (mention.use === 'other' || mention.use === 'output' || (wording.isMade && fileTypeOf(path) !== 'source'))
  )
    return false;
  if (survivors.length === 0) return true;
  if (!isInside(path, subject)) return !survivors.some((survivor) => isInside(survivor, subject));
  // A file's name alone says nothing about its folder.
  const isBareName = written === nameOf(path) && (mention.form === 'code' || mention.form === 'prose');
  if (!isBareName) return true;
  return hasMoved ? nameOf(removal.to ?? '') !== written : !survivors.some((survivor) => isInside(survivor, subject));
}

/** A single name may show a style, stand for a file of any project, or be a product's, as in "the backlog.md tool". */
function isOnlyAName({ file, mention, written, wording }: MissingPath, path: string): boolean {
  const names = namesOf(written).filter((name) => !isGlob(name));
  if (names.length > 1 || mention.form === 'link' || mention.form === 'tree') return false;
  const type = fileTypeOf(path);
  const isSettings = (type !== 'source' && type !== 'prose') || /\.config\.\w+$/.test(written);
  if (isPortable(file) && isSettings) return true;
  if (mention.form === 'prose' && /^[a-z]+\.\w+$/.test(written))
    return !wording.isPlace && !wording.isReference && !wording.isEntry;
  return (wording.isExample || wording.isMade) && written !== path;
}

/** As in "`old.ts` has become `new.ts`", in any language. */
function tellsOfTheMove({ file, mention, written }: MissingPath, to: string): boolean {
  // A link is there to be followed, whatever stands beside it.
  if (mention.form === 'link' || (mention.block.type === 'code' && mention.form === 'tree')) return false;
  const text = blockTextOf(file.document, mention);
  const names = to.split('/');
  const endings = names.map((_, i) => names.slice(i).join('/'));
  return endings.some(
    (ending) =>
      !`/${namesOf(written).join('/')}`.endsWith(`/${ending}`) && /[./]/.test(ending) && isNamedIn(text, ending),
  );
}
