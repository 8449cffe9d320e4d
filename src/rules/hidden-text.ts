import { groupBy, sum, unique } from '../text/collections.js';
import { counted, listed } from '../text/words.js';
import type { Report, Rule } from './rule.js';
import { findInvisible, type Invisible, spelledBy } from './support/invisible.js';
import { placeIn, quoted } from './support/place.js';

/** Of one file, errors first. */
const MAX_LINES = 100;

const isStray = ({ kind }: Invisible): boolean => kind === 'stray';

export const hiddenText: Rule = {
  id: 'hidden-text',
  summary: 'Invisible Unicode that a model reads and a reviewer does not.',
  needs: 'file',
  knownBy: 'line',
  *check(file): Iterable<Report> {
    const byLine = groupBy(
      findInvisible(file.document.text),
      ({ start }) => file.document.lines.positionAt(start).line,
    );
    const lines = [...byLine.values()].sort((a, b) => Number(a.every(isStray)) - Number(b.every(isStray)));
    for (const runs of lines.slice(0, MAX_LINES)) yield { ...placeIn(file, runs[0].start), ...describe(runs) };
  },
};

function describe(runs: readonly Invisible[]): Pick<Report, 'severity' | 'message' | 'help'> {
  const characters = runs.map(({ run }) => [...run]);
  const count = counted(sum(characters.map(({ length }) => length)), 'invisible character');
  const codes = listed(unique(characters.flat()).map(codeOf), 3);
  const has = (kind: Invisible['kind']): boolean => runs.some((run) => run.kind === kind);
  const investigate = 'delete them, and use git blame to learn how they came in';
  if (has('message')) {
    const spelled = runs.map(({ run }) => spelledBy(run)).join('');
    const message = spelled
      ? `this line hides ${quoted(spelled)} in ${count}`
      : `this line has ${count} (${codes}), enough to hide a message`;
    return { severity: 'error', message, help: investigate };
  }
  if (has('reordering')) {
    const message = `direction controls (${codes}) can show this line in another order than a model reads it`;
    return { severity: 'error', message, help: investigate };
  }
  return { severity: 'warning', message: `this line has ${count} (${codes})`, help: 'type the line again' };
}

function codeOf(character: string): string {
  return `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
}
