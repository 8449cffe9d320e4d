// The paths of one file that lead nowhere today, each with what its wording alone makes of it.
import type { InstructionFile } from '../../agents/instruction-files.js';
import { parentOf, upwardFrom } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { isAboutToday } from '../audience.js';
import { referencesOf } from '../extract.js';
import { Wording } from '../wording.js';
import { type Absence, absenceOf, isMereWords } from './absence.js';
import { isMeantHere, type Suspect } from './evidence.js';
import { FilePaths } from './file-paths.js';
import { fileTypeOf } from './file-types.js';
import { lookupOf } from './lookup.js';
import type { Mention } from './mention.js';
import { Resolver } from './resolver.js';
import { meaningsOf } from './shortened.js';

export const MAX_PATHS = 5000;

export interface MissingPath extends Suspect {
  file: InstructionFile;
  /** The text gives it as existing here and now, so that it is stale even if history never saw it. */
  isClaimed: boolean;
  /** The reader is sent to it in plain words, so that it is stale if it ever existed. */
  isPointedAt: boolean;
  /** False for an entry of a diagram that fits nowhere. */
  isPlaced: boolean;
  /** The folder that the text around it is about. */
  subject: string;
  /** The real paths that it could be short for. */
  survivors: readonly string[];
}

export function missingPathsIn(workspace: Workspace, file: InstructionFile): MissingPath[] {
  const mentions = referencesOf(file.document).paths.slice(0, MAX_PATHS);
  if (mentions.length === 0 || !isAboutToday(file)) return [];
  const resolver = new Resolver(workspace, file);
  const lookup = lookupOf(workspace);
  const isMissing = (mention: Mention): boolean =>
    !(mention.form === 'prose' && isMereWords(mention, lookup)) && !resolver.resolve(mention);
  // From the end, because a layout usually comes first, and finding a file spares the look at its folder.
  const unresolved = mentions.toReversed().filter(isMissing).reverse();
  if (unresolved.length === 0) return [];

  const paths = new FilePaths(workspace, file, resolver, mentions);
  const suspectOf = (mention: Mention, absence: Absence): Suspect => ({
    ...absence,
    mention,
    wording: new Wording(file.document, mention),
  });
  const absent = new Map<Mention, Suspect>();
  for (const [mention, status] of paths.statuses)
    if (typeof status === 'object') absent.set(mention, suspectOf(mention, status));
  const claimed = claimedAmong([...absent.values()], paths);
  return unresolved.flatMap((mention): MissingPath | [] => {
    // History may know a real path that looks like a placeholder.
    const isPlaced = mention.form !== 'tree' || resolver.placementOf(mention) !== undefined;
    // In a diagram that fits nowhere, a source file is known by its name alone.
    const bare = !isPlaced && fileTypeOf(mention.path) === 'source' ? { ...mention, under: undefined } : mention;
    const whole = absenceOf(workspace, resolver, bare, mention.path);
    const certain = absent.get(mention) ?? absenceOf(workspace, resolver, mention) ?? whole;
    if (!certain) return [];
    const attempts =
      whole && whole.written !== certain.written ? [...whole.attempts, ...certain.attempts] : certain.attempts;
    const [subject, survivors] = [resolver.subjectOf(mention.block), meaningsOf(lookup, certain)];
    const suspect = suspectOf(mention, certain);
    const { wording } = suspect;
    const isPlain =
      absent.has(mention) && survivors.length === 0 && certain.written === mention.path && !paths.isPortable;
    const isPointedAt =
      isPlain && (wording.isReference || wording.isEntry) && !wording.isDisclaimed && !wording.isFramed;
    return { ...suspect, attempts, file, isClaimed: claimed.has(mention), isPointedAt, isPlaced, subject, survivors };
  });
}

function claimedAmong(suspects: readonly Suspect[], paths: FilePaths): Set<Mention> {
  // What the file has its reader make in one place need not exist in another.
  const made = new Set(
    suspects.filter(({ mention, wording }) => mention.use === 'other' || wording.isMade).map(({ path }) => path),
  );
  const isClaimed = (suspect: Suspect): boolean =>
    (suspect.mention.form === 'link' || !made.has(suspect.path)) &&
    !suspect.wording.isDisclaimed &&
    (!suspect.wording.isFramed || isAmongRealOnes(suspect, paths));
  const sure = suspects.filter((suspect) => isMeantHere(suspect, paths) && isClaimed(suspect));

  // What says too little alone, such as "locales/<language>/", goes with a folder above it that is stale.
  const surePaths = new Set(sure.map(({ path }) => path));
  const below = suspects.filter(
    (suspect) =>
      suspect.mention.form === 'code' &&
      upwardFrom(parentOf(suspect.path)).some((folder) => surePaths.has(folder)) &&
      (suspect.wording.isMade || isClaimed(suspect)),
  );
  return new Set([...sure, ...below].map(({ mention }) => mention));
}

// Whatever its heading says, a list of real paths is not made up.
function isAmongRealOnes({ mention, realDepth }: Suspect, paths: FilePaths): boolean {
  const { found, absent } = paths.tallyBeside(mention);
  return !paths.isPortable && mention.form === 'code' && realDepth > 0 && found > Math.max(1, absent);
}
