import { textAt } from '../references/commands/manifest-files.js';
import { flagsOf } from '../references/names/programs.js';
import { namesToLookUp, type StaleName, staleNamesAmong } from '../references/names/stale.js';
import { closest, listed } from '../text/words.js';
import type { Workspace } from '../workspace/workspace.js';
import type { Report, Rule } from './rule.js';
import { inBatches } from './support/batches.js';
import { placeIn } from './support/place.js';
import { fixOf, inCommit } from './support/proof.js';

const MOST_FLAGS_SHOWN = 8;

export const staleSymbol: Rule = {
  id: 'stale-symbol',
  summary:
    "A function, class, constant, environment variable, flag or subcommand that the project's code no longer has.",
  needs: 'file',
  check: inBatches(namesToLookUp, (workspace, names) =>
    staleNamesAmong(workspace, names).map(
      (stale): Report => ({
        ...placeIn(stale.file, stale.mention),
        severity: 'warning',
        message: faultOf(stale),
        ...repairOf(workspace, stale),
      }),
    ),
  ),
};

// The same with and without history, so that a baseline holds in a shallow clone.
function faultOf({ mention: { kind, name, program, parents = [] }, script }: StaleName): string {
  if (kind === 'subcommand') return `${[program?.value, ...parents].join(' ')} has no subcommand "${name}"`;
  if (kind === 'flag') return `${script ?? program?.value ?? 'the code'} has no flag ${name}`;
  return `${name} is not in the code`;
}

function repairOf(workspace: Workspace, stale: StaleName): Pick<Report, 'help' | 'fixes'> {
  const { mention, origin, declarer, removal, sign } = stale;
  const changeTo = (name: string, isProven = false): Report['fixes'] => [
    fixOf(stale, { start: mention.start, end: mention.end, text: name }, { name, isProven }),
  ];
  if (removal?.to !== undefined) {
    const isOnCommandLine = mention.kind === 'flag' || mention.kind === 'subcommand';
    const isSpeltAlike = mention.name.endsWith(removal.word);
    const word =
      isOnCommandLine && !isSpeltAlike ? removal.to.replace(/_|(?<=[a-z])(?=[A-Z])/g, '-').toLowerCase() : removal.to;
    const name = mention.kind === 'flag' ? `--${word}` : word;
    const how = removal.isCertain ? 'was renamed' : 'seems to have been renamed';
    return {
      help: `it ${how} to ${name} in ${declarer} ${inCommit(removal.commit)}; name that instead`,
      fixes: changeTo(name, removal.isCertain && isSpeltAlike),
    };
  }
  const advice = 'remove the mention, or name what took its place';
  if (removal) return { help: `it was removed from ${declarer} ${inCommit(removal.commit)}; ${advice}` };
  if (!sign) return { help: `${declarer} still had it ${inCommit(origin?.commit)}; ${advice}` };
  if ('sibling' in sign) return { help: `the names beside it, such as ${sign.sibling}, are; correct it, or remove it` };
  if ('file' in sign) return { help: `look in ${sign.file} for its name now, or remove the mention` };
  const flags = flagsOf(textAt(workspace, sign.script) ?? '');
  const guess = closest(mention.name, flags);
  const known = flags.length > 0 ? `it has ${listed(flags, MOST_FLAGS_SHOWN)}` : advice;
  return guess === undefined ? { help: known } : { help: `did you mean ${guess}? ${known}`, fixes: changeTo(guess) };
}
