import type { InstructionFile } from '../agents/instruction-files.js';
import { referencesOf } from '../references/extract.js';
import { type Fate, fatesOf } from '../references/paths/history.js';
import { type Lookup, lookupOf, stemOf } from '../references/paths/lookup.js';
import { respell } from '../references/paths/respell.js';
import { isGlob } from '../references/paths/spelling.js';
import { type StaleMention, staleMentionsOf } from '../references/paths/stale-mentions.js';
import type { Replacement } from '../text/lines.js';
import { formatNumber } from '../text/words.js';
import { childOf, isInside, nameOf, parentOf } from '../workspace/paths.js';
import type { Report, Rule } from './rule.js';
import { placeIn } from './support/place.js';

const MAX_MENTIONS = 5000;
/** In a folder with more names, no near miss is looked for. */
const MAX_SIBLINGS = 300;

type Repair = Pick<Report, 'help' | 'fixes'>;

export const stalePath: Rule = {
  id: 'stale-path',
  summary: 'A file, folder, link or pattern that the text names and the repository lacks.',
  needs: 'project',
  check({ workspace, files }): Report[] {
    // One file's command may write what another then names, as when a skill installs a part of the project.
    const outputs = new Set<string>();
    const missing = files.flatMap((file) => {
      const mentions = referencesOf(file.document).paths.slice(0, MAX_MENTIONS);
      for (const { use, path } of mentions) if (use === 'output') outputs.add(path);
      return staleMentionsOf(workspace, file, mentions).map((stale) => ({ file, stale }));
    });
    const found = missing.filter(({ stale }) => !outputs.has(stale.path) && !outputs.has(stale.written));
    // History gives only the fix, so that a shallow clone has the same findings as a full one.
    const fates = fatesOf(workspace, pathsToTrace(found.map(({ stale }) => stale)));
    const reports = found.map(
      ({ file, stale }): Report => ({
        ...placeIn(file, stale.mention),
        severity: stale.mention.form === 'link' ? 'error' : 'warning',
        message: faultOf(stale),
        ...(helpFromHistory(file, stale, fates) ?? { help: guessFor(stale, lookupOf(workspace)) }),
      }),
    );
    return [...reports, ...files.flatMap(noticeOfLimit)];
  },
};

function noticeOfLimit(file: InstructionFile): Report[] {
  const first = referencesOf(file.document).paths[MAX_MENTIONS];
  if (!first) return [];
  const message = `paths from here on are not checked: the file names more than ${formatNumber(MAX_MENTIONS)}`;
  return [{ ...placeIn(file, first), severity: 'hint', message, help: 'shorten the file, or divide it' }];
}

/** The likeliest first, because git is asked about only so many. */
function pathsToTrace(stale: readonly StaleMention[]): string[] {
  const attempts = [...stale, ...stale.flatMap((each) => each.attempts)];
  return attempts.map(({ path }) => path).filter((path) => path !== '' && !isGlob(path));
}

function faultOf({ mention, written, path }: StaleMention): string {
  if (mention.form === 'link') return `the link to ${written} leads to no file`;
  const shown = mention.form === 'tree' && !isGlob(written) ? path + (written.endsWith('/') ? '/' : '') : written;
  return isGlob(written) ? `${shown} matches no file` : `${shown} does not exist`;
}

function helpFromHistory(
  file: InstructionFile,
  stale: StaleMention,
  fates: ReadonlyMap<string, Fate>,
): Repair | undefined {
  const known = stale.attempts.filter(({ path }) => fates.has(path));
  const [attempt] = known;
  const fate = attempt && fates.get(attempt.path);
  if (!attempt || !fate) return undefined;
  const when = fate.commit === undefined ? 'in the staged changes' : `in commit ${fate.commit}`;
  if (fate.to === undefined) return { help: `it was deleted ${when}; remove the mention, or name what took its place` };
  const isProven = fate.isCertain && known.every(({ path }) => path === attempt.path);
  const edit = isProven ? fixOf(file, stale, attempt.base, fate.to) : undefined;
  return {
    help: `it ${isProven ? 'moved' : 'seems to have moved'} to ${fate.to} ${when}; name that instead`,
    fixes: edit && [{ title: `change it to ${edit.text}`, isCertain: true, edits: [edit] }],
  };
}

function fixOf(
  { document }: InstructionFile,
  { mention, written }: StaleMention,
  base: string,
  to: string,
): Replacement | undefined {
  if (written !== mention.path) return undefined;
  // An entry that left its folder has to be drawn elsewhere.
  if (mention.form === 'tree' && parentOf(to) !== base) return undefined;
  const mustBeRelative = mention.form === 'link' || mention.form === 'shell' || /^\.\.?\//.test(written);
  return respell(document.text, mention, mustBeRelative || isInside(to, base) ? base : '', to);
}

function guessFor({ path }: StaleMention, lookup: Lookup): string {
  if (isGlob(path)) return 'correct the pattern, or remove it';
  const recased = lookup.inOtherCase(path);
  if (recased !== undefined) return `write it as ${recased}: letter case counts on Linux`;
  const namesakes = lookup.named(nameOf(path));
  const likely = namesakes.length === 1 ? namesakes[0] : nearMissOf(path, lookup);
  const guess = likely !== undefined && lookup.isPresent(likely) ? ` (perhaps to ${likely})` : '';
  return `correct the path${guess}, or remove it`;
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
