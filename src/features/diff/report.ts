import type { ChangeKind } from '../../agents/delivery-changes.js';
import { hookNotesOf } from '../../agents/hook-delivery/installed.js';
import { describeTeam } from '../../config/team-report.js';
import type { Paint } from '../../text/paint.js';
import { printableLine } from '../../text/printable.js';
import { tableLines } from '../../text/table.js';
import { counted } from '../../text/words.js';
import { quotedLines } from '../check/report-finding.js';
import type { Base } from './base.js';
import { type Comparison, hasChanges } from './compare.js';
import {
  costTable,
  describeCause,
  describeOthers,
  describeSideEffect,
  describeWording,
  editTable,
  isAlarming,
  type SideEffect,
  sideEffectsOf,
  wordsOf,
} from './digest.js';
import type { WordingChange } from './model.js';

const MOST_WORDINGS = 10;
const MARKS: Record<ChangeKind, [mark: string, colour: keyof Paint]> = {
  lost: ['✗', 'red'],
  doubled: ['!', 'yellow'],
  retimed: ['!', 'yellow'],
  gained: ['+', 'green'],
  undoubled: ['✓', 'green'],
};

export function describeBase({ ref, commit }: Base): string {
  const short = commit.slice(0, 7);
  return commit.startsWith(ref) ? short : `${printableLine(ref)} (${short})`;
}

export function diffText(comparison: Comparison, paint: Paint): string {
  const base = describeBase(comparison.base);
  const team = paint.dim(describeTeam(comparison.team));
  if (!hasChanges(comparison)) return `${paint.green('✓')} Agents are told the same as at ${base}\n${team}`;
  const effects = sideEffectsOf(comparison).flatMap((effect) => sideEffectLines(effect, comparison, paint));
  const headed = ([heading, ...rows]: string[]): string[] => (heading ? [paint.bold(heading), ...rows] : []);
  const numberColumns = comparison.agents.map((_, i) => i + 1);
  return [
    effects.length > 0 ? headed(['Text that nobody edited', ...effects]) : [],
    headed(wordingLines(comparison.wording, paint)),
    headed(tableLines(editTable(comparison, printableLine))),
    headed(tableLines(costTable(comparison, printableLine), numberColumns)),
    [
      paint.dim(`Against ${base}. Tokens are estimates.`),
      team,
      ...hookNotesOf(comparison.workspace, comparison.team.agents).map(paint.dim),
    ],
  ]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

function wordingLines(changes: readonly WordingChange[], paint: Paint): string[] {
  const lines = changes
    .slice(0, MOST_WORDINGS)
    .flatMap((change) => [
      `${isAlarming(change) ? paint.yellow('!') : '·'} ${describeWording(change, printableLine)}`,
      ...wordsOf(change).map(
        ([sign, words]) => `  ${paint[sign === '+' ? 'green' : 'red'](sign)} ${printableLine(words)}`,
      ),
    ]);
  const more =
    changes.length > MOST_WORDINGS
      ? [`and ${counted(changes.length - MOST_WORDINGS, 'more change')}; --format json has all`]
      : [];
  return lines.length > 0 ? ['Edited rules', ...lines, ...more] : [];
}

function sideEffectLines(effect: SideEffect, { workspace }: Comparison, paint: Paint): string[] {
  const [change] = effect.changes;
  const [mark, colour] = MARKS[change.kind];
  const [cause, others] = [describeCause(change), describeOthers(effect, printableLine)];
  return [
    `${paint[colour](mark)} ${describeSideEffect(effect, printableLine)}`,
    ...(cause ? [`  ${printableLine(cause)}`] : []),
    ...(change.line > 1 ? quotedLines(workspace, { file: change.path, line: change.line, column: 1 }, paint) : []),
    ...(change.mend ? [`  ${paint.green('→')} ${printableLine(change.mend)}`] : []),
    ...(others ? [`  ${others}`] : []),
  ];
}
