import type { InstructionFile } from '../../agents/instruction-files.js';
import { childOf, parentOf, upwardFrom } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { isMeantHere, type Suspect } from './evidence.js';
import { type Lookup, lookupOf } from './lookup.js';
import type { Mention } from './mention.js';
import { certainPartOf } from './placeholders.js';
import { Reading } from './reading.js';
import { Resolver } from './resolver.js';
import { namesOf } from './spelling.js';
import { type Absence, isMereWords } from './standing.js';
import { Wording } from './wording.js';

// Such a file describes the project that it will be copied into, is a tool's stock text, or tells of the past.
const NOT_ABOUT_TODAYS_FILES =
  /(?:^|\/)(?:(?:(?:\w+[-_])?templates?|_*fixtures_*|testdata|scaffolds?|boilerplates?|archived?)\/|(?:assets|openspec|\.taskmaster)\/[^/]+$|CHANGELOG\.md$)/;

export interface StaleMention extends Absence {
  mention: Mention;
}

/** Those of a file's mentions that it gives as existing here and now, and that the repository lacks. */
export function staleMentionsOf(
  workspace: Workspace,
  file: InstructionFile,
  mentions: readonly Mention[],
): StaleMention[] {
  if (mentions.length === 0 || NOT_ABOUT_TODAYS_FILES.test(file.path)) return [];
  const resolver = new Resolver(workspace, file);
  const lookup = lookupOf(workspace);
  // From the end, because a layout usually comes first, and finding a file spares the look at its folder.
  if (mentions.toReversed().every((mention) => isMereWords(mention, lookup) || resolver.resolve(mention))) return [];

  const reading = new Reading(workspace, file, resolver, mentions);
  const suspects = [...reading.standings].flatMap(([mention, standing]): Suspect[] =>
    typeof standing === 'object' ? [{ ...standing, mention, wording: new Wording(file.document, mention) }] : [],
  );
  // What the file has its reader make in one place need not exist in another.
  const made = new Set(
    suspects.filter(({ mention, wording }) => mention.use === 'other' || wording.isMade).map(({ path }) => path),
  );
  const isClaimed = (suspect: Suspect): boolean =>
    (suspect.mention.form === 'link' || !made.has(suspect.path)) &&
    !suspect.wording.isDisclaimed &&
    (!suspect.wording.isFramed || isAmongRealOnes(suspect, reading));
  const sure = suspects.filter((suspect) => isMeantHere(suspect, reading) && isClaimed(suspect));

  // What says too little alone, such as "locales/<language>/", goes with a folder above it that is stale.
  const surePaths = new Set(sure.map(({ path }) => path));
  const below = suspects.filter(
    (suspect) =>
      suspect.mention.form === 'code' &&
      upwardFrom(parentOf(suspect.path)).some((folder) => surePaths.has(folder)) &&
      (suspect.wording.isMade || isClaimed(suspect)),
  );
  return withTreeChildren([...sure, ...below], mentions, lookup);
}

// Whatever its heading says, a list of real paths is not made up.
function isAmongRealOnes({ mention, footing }: Suspect, reading: Reading): boolean {
  const { found, absent } = reading.companyOf(mention);
  return !reading.isPortable && mention.form === 'code' && footing > 0 && found > Math.max(1, absent);
}

function withTreeChildren(
  found: readonly StaleMention[],
  mentions: readonly Mention[],
  lookup: Lookup,
): StaleMention[] {
  const stale = new Map(found.map((each) => [each.mention, each]));
  for (const mention of mentions) {
    const parent = mention.form === 'tree' && mention.under && stale.get(mention.under);
    const name = parent && certainPartOf(mention, lookup) === mention.path && namesOf(mention.path).join('/');
    if (!parent || !name) continue;
    const attempt = { base: parent.path, path: childOf(parent.path, name), footing: 0 };
    stale.set(mention, { mention, written: mention.path, ...attempt, attempts: [attempt] });
  }
  return [...stale.values()];
}
