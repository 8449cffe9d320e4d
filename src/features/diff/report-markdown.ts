import { hookNotesOf } from '../../agents/hook-delivery/installed.js';
import { printableLine } from '../../text/printable.js';
import { maskSecrets } from '../../text/secrets.js';
import { counted } from '../../text/words.js';
import type { Comparison } from './compare.js';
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
import { describeBase } from './report.js';

/** Of side effects, and of edited rules. The folded ones keep a comment within GitHub's 65,536 characters. */
const MOST_SHOWN = 6;
const MOST_FOLDED = 25;

/** One pull-request comment that fits a screen, with the rest folded. */
export function diffMarkdown(comparison: Comparison): string {
  const tables = [table(editTable(comparison, code), ':--'), table(costTable(comparison, code), '--:')].filter(Boolean);
  const hooks = hookNotesOf(comparison.workspace, comparison.team.agents).map((note) => ` ${note}.`);
  return [
    '### What coding agents are told',
    ...list('Text that nobody edited', sideEffectsOf(comparison).map(sideEffectItem)),
    ...list('Edited rules', comparison.wording.map(wordingItem)),
    tables.length > 0 && folded('Tokens, by file and start folder', tables.join('\n\n')),
    `<sub>agentbrief diff against ${code(describeBase(comparison.base))}. Tokens are estimates.${hooks.join('')}</sub>`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

function list(title: string, items: readonly string[]): string[] {
  if (items.length === 0) return [];
  const rest = items.slice(MOST_SHOWN);
  const beyond = rest.length > MOST_FOLDED ? [`- and ${counted(rest.length - MOST_FOLDED, 'more change')}`] : [];
  const more = folded(counted(rest.length, 'more change'), [...rest.slice(0, MOST_FOLDED), ...beyond].join('\n'));
  return [`**${title}**`, items.slice(0, MOST_SHOWN).join('\n'), rest.length > 0 ? more : ''];
}

function folded(summary: string, content: string): string {
  return `<details><summary>${summary}</summary>\n\n${content}\n\n</details>`;
}

function wordingItem(change: WordingChange): string {
  return [
    `- ${isAlarming(change) ? '⚠️ ' : ''}${describeWording(change, code)}`,
    ...wordsOf(change).map(([sign, words]) => `  - ${sign === '+' ? 'now' : 'was'} ${code(words)}`),
  ].join('\n');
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
