import { printableLine } from '../../text/printable.js';
import { maskSecrets } from '../../text/secrets.js';
import type { Comparison } from './compare.js';
import {
  costTable,
  describeCause,
  describeOthers,
  describeSideEffect,
  editTable,
  type SideEffect,
  sideEffectsOf,
} from './digest.js';
import { describeBase } from './report.js';

/** One short pull-request comment. */
export function diffMarkdown(comparison: Comparison): string {
  const effects = sideEffectsOf(comparison).map(sideEffectItem);
  return [
    '### What coding agents are told',
    ...(effects.length > 0 ? ['**Text that nobody edited**', effects.join('\n')] : []),
    table(editTable(comparison, code), ':--'),
    table(costTable(comparison, code), '--:'),
    `<sub>agentbrief diff against ${code(describeBase(comparison.base))}. Tokens are estimates.</sub>`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

function sideEffectItem(effect: SideEffect): string {
  const [change] = effect.changes;
  const cause = describeCause(change);
  const details = [cause && prose(cause), change.mend && `Fix: ${prose(change.mend)}`, describeOthers(effect, code)];
  return [
    `- ${change.kind === 'lost' ? '⚠️ ' : ''}${describeSideEffect(effect, code)}`,
    ...details.filter(Boolean).map((detail) => `  - ${detail}`),
  ].join('\n');
}

function table([heading, ...rows]: string[][], alignment: string): string {
  if (!heading) return '';
  const rule = heading.map((_, i) => (i === 0 ? ':--' : alignment));
  const cell = (text: string): string => text.replace(/\\*\|/g, '\\|');
  return [heading, rule, ...rows].map((row) => `| ${row.map(cell).join(' | ')} |`).join('\n');
}

function code(name: string): string {
  const text = printableLine(name);
  const fence = '`'.repeat(Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return fence.length > 1 ? `${fence} ${text} ${fence}` : `${fence}${text}${fence}`;
}

// A message may hold users' names. Only a code span keeps "@name" from notifying someone, and "#1" from linking.
function prose(message: string): string {
  return printableLine(maskSecrets(message)).replace(/\S*[@#`*_~<>[\]\\&/]\S*/g, code);
}
