import { isDeepStrictEqual } from 'node:util';
import type { InstructionFile } from '../agents/instruction-files.js';
import { referencesOf } from '../references/extract.js';
import { fileTypeOf } from '../references/paths/file-types.js';
import { type Lookup, lookupOf, stemOf } from '../references/paths/lookup.js';
import { MAX_PATHS, type MissingPath, missingPathsIn } from '../references/paths/missing.js';
import { certainPartOf } from '../references/paths/placeholders.js';
import { respell } from '../references/paths/respell.js';
import { isGlob, namesOf } from '../references/paths/spelling.js';
import { type StalePath, stalePathsAmong } from '../references/paths/stale.js';
import { groupBy, oncePer } from '../text/collections.js';
import { formatNumber } from '../text/words.js';
import { childOf, isInside, nameOf, parentOf } from '../workspace/paths.js';
import type { Workspace } from '../workspace/workspace.js';
import type { Project } from './project.js';
import type { Report, Rule } from './rule.js';
import { inBatches } from './support/batches.js';
import { placeIn } from './support/place.js';
import { fixOf, inCommit } from './support/proof.js';

/** In a folder with more names, no near miss is looked for. */
const MAX_SIBLINGS = 300;

type PathReport = Report & { spellings: string[]; mayBeMade: boolean };
type Repair = Pick<Report, 'help' | 'fixes'>;

const finderOf = oncePer((workspace: Workspace) => oncePer((file: InstructionFile) => missingPathsIn(workspace, file)));
const missingIn = (workspace: Workspace, file: InstructionFile): MissingPath[] => finderOf(workspace)(file);

const staleIn = inBatches(missingIn, (workspace, missing) => {
  const lookup = lookupOf(workspace);
  const byFile = groupBy(stalePathsAmong(workspace, missing), ({ file }) => file);
  return [...byFile].flatMap(([file, stale]) =>
    withTreeEntries(file, stale, lookup).map((each) => reportOf(each, lookup)),
  );
});

export const stalePath: Rule = {
  id: 'stale-path',
  summary: 'A file, folder, link or pattern that the text names and the repository lacks.',
  needs: 'file',
  check(file, project): Report[] {
    const reports = staleIn(file, project)
      .filter(({ spellings }) => !spellings.some((path) => outputsOf(project).includes(path)))
      .filter(({ spellings, mayBeMade }) => !(mayBeMade && isMadeElsewhere(project, file, spellings[0])))
      .map(({ spellings: _, mayBeMade: __, ...report }) => report);
    const first = referencesOf(file.document).paths[MAX_PATHS];
    if (!first) return reports;
    const message = `paths from here on are not checked: the file names more than ${formatNumber(MAX_PATHS)}`;
    return [...reports, { ...placeIn(file, first), severity: 'hint', message, help: 'shorten the file, or divide it' }];
  },
};

const outputsIn = oncePer(({ document }: InstructionFile) =>
  referencesOf(document).paths.flatMap(({ use, path }) => (use === 'output' ? path : [])),
);

/** One file's command may write what another then names, as when a skill installs a part of the project. */
const outputsOf = oncePer(
  ({ files }: Project) => files.filter(({ document }) => document.text.includes('>')).flatMap(outputsIn),
  (a, b) => a.join() === b.join(),
);

/** One skill may say "write the plan to X" and another "read X". Within one file, `missingPathsIn` weighs that. */
function isMadeElsewhere(project: Project, reader: InstructionFile, path: string | undefined): boolean {
  return madePathsOf(project).some((made) => made.path === path && made.by !== reader.path);
}

const madePathsOf = oncePer(
  ({ workspace, files }: Project) =>
    files
      .flatMap((file) => missingIn(workspace, file).filter(({ wording }) => wording.isMade))
      .map(({ path, file }) => ({ path, by: file.path })),
  isDeepStrictEqual,
);

/** Each entry under a missing folder needs an edit too. */
function withTreeEntries(file: InstructionFile, found: readonly StalePath[], lookup: Lookup): StalePath[] {
  const stale = new Map(found.map((each) => [each.mention, each]));
  for (const mention of referencesOf(file.document).paths.slice(0, MAX_PATHS)) {
    const parent = mention.form === 'tree' && mention.under && stale.get(mention.under);
    const name = parent && certainPartOf(mention, lookup) === mention.path && namesOf(mention.path).join('/');
    // What is drawn under a file, such as its submodules, does not lie in it.
    if (!parent || !name || (fileTypeOf(parent.path) === 'source' && !parent.written.endsWith('/'))) continue;
    const to = parent.removal?.to === undefined ? undefined : lookup.find(parent.removal.to, name);
    const removal = parent.removal && { ...parent.removal, to };
    stale.set(mention, {
      ...parent,
      mention,
      written: mention.path,
      base: parent.path,
      path: childOf(parent.path, name),
      removal,
    });
  }
  return [...stale.values()];
}

function reportOf(stale: StalePath, lookup: Lookup): PathReport {
  const { file, mention, written, path } = stale;
  const shown = mention.form === 'tree' && !isGlob(written) ? path + (written.endsWith('/') ? '/' : '') : written;
  const fault = isGlob(written) ? `${shown} matches no file` : `${shown} does not exist`;
  return {
    ...placeIn(file, mention),
    severity: mention.form === 'link' ? 'error' : 'warning',
    message: mention.form === 'link' ? `the link to ${written} leads to no file` : fault,
    ...repairOf(stale, lookup),
    spellings: [path, written],
    mayBeMade: !stale.origin && !stale.removal && mention.form !== 'link',
  };
}

function repairOf(stale: StalePath, lookup: Lookup): Repair {
  const { origin, removal, path } = stale;
  const when = inCommit(removal?.commit);
  if (removal?.to !== undefined) {
    const help = `it ${removal.isCertain ? 'moved' : 'seems to have moved'} to ${removal.to} ${when}; name that instead`;
    return { help, fixes: fixesOf(stale, removal.to, removal.isCertain) };
  }
  const recased = lookup.inOtherCase(path);
  const likely = isGlob(path) ? undefined : (recased ?? guessFor(path, lookup));
  const fixes = likely === undefined ? undefined : fixesOf(stale, likely, false);
  if (recased !== undefined) return { help: `write it as ${recased}: letter case counts on Linux`, fixes };
  if (!removal && !origin) {
    const guess = likely === undefined ? '' : ` (perhaps to ${likely})`;
    return { help: `correct the ${isGlob(path) ? 'pattern' : 'path'}${guess}, or remove it`, fixes };
  }
  const proof = removal ? `it was deleted ${when}` : `it was still there ${inCommit(origin?.commit)}`;
  return {
    help: `${proof}; remove the mention, or name what took its place${likely ? ` (perhaps ${likely})` : ''}`,
    fixes,
  };
}

function fixesOf(stale: StalePath, to: string, isProven: boolean): Report['fixes'] {
  const { file, mention, written, base } = stale;
  // An entry that left its folder has to be drawn elsewhere.
  if (written !== mention.path || isGlob(written) || (mention.form === 'tree' && parentOf(to) !== base))
    return undefined;
  const mustBeRelative = mention.form === 'link' || mention.form === 'shell' || /^\.\.?\//.test(written);
  const edit = respell(file.document.text, mention, mustBeRelative || isInside(to, base) ? base : '', to);
  return edit && [fixOf(stale, edit, { name: mention.label ? to : edit.text, isProven })];
}

function guessFor(path: string, lookup: Lookup): string | undefined {
  const namesakes = lookup.named(nameOf(path)).filter((other) => other !== path);
  const likely = namesakes.length === 1 ? namesakes[0] : nearMissOf(path, lookup);
  return likely !== undefined && lookup.isPresent(likely) ? likely : undefined;
}

// Another extension, a plural, other separators, or a file that became a folder.
function nearMissOf(path: string, lookup: Lookup): string | undefined {
  const siblings = lookup.namesIn(parentOf(path));
  const gistOf = (name: string): string =>
    stemOf(name)
      .toLowerCase()
      .replace(/[-_]|s$/g, '');
  const gist = gistOf(path);
  const name = siblings.size > MAX_SIBLINGS ? undefined : [...siblings].find((sibling) => gistOf(sibling) === gist);
  return name && childOf(parentOf(path), name);
}
