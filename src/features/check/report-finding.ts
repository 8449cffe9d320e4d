import type { Finding, Severity } from '../../rules/finding.js';
import { isAboutWholeFile } from '../../rules/list.js';
import type { Paint } from '../../text/paint.js';
import { printableLine } from '../../text/printable.js';
import type { Workspace } from '../../workspace/workspace.js';
import { type Place, type Quotation, quotationOf } from './source-line.js';

const COLOURS: Record<Severity, keyof Paint> = { error: 'red', warning: 'yellow', hint: 'cyan' };
const QUOTATION_LENGTH = 110;
const LEAD_IN_LENGTH = 30;

export function placeOf({ file, line }: Finding): string {
  return `${printableLine(file)}:${line}`;
}

/** Where and what, the line itself, and the fix. */
export function findingLines(finding: Finding, workspace: Workspace, paint: Paint): string[] {
  const { severity, rule, line, message, help, agents, fixable } = finding;
  const affected = agents.length > 0 ? paint.dim(` (${agents.join(', ')})`) : '';
  return [
    `${paint.bold(placeOf(finding))}  ${paint[COLOURS[severity]](`${severity} ${rule}`)}${affected}`,
    `  ${printableLine(message)}`,
    ...(line === 1 && isAboutWholeFile(rule) ? [] : quotedLines(workspace, finding, paint)),
    `  ${paint.green('→')} ${printableLine(help)}${fixable ? paint.dim(' (--fix does this)') : ''}`,
  ];
}

/** The line at a place, or none when it is blank or cannot be read. */
export function quotedLines(workspace: Workspace, place: Place, paint: Paint): string[] {
  const quotation = quotationOf(workspace, place);
  return quotation ? [paint.dim(`  │ ${excerptOf(quotation)}`)] : [];
}

/** As much of a long line as fits, around the finding's column. */
function excerptOf({ before, after }: Quotation): string {
  const [left, right] = [[...visible(before.trimStart())], [...visible(after.trimEnd())]];
  const leftLength = Math.min(left.length, Math.max(LEAD_IN_LENGTH, QUOTATION_LENGTH - right.length));
  const rightLength = QUOTATION_LENGTH - leftLength;
  const kept = [...left.slice(left.length - leftLength), ...right.slice(0, rightLength)].join('').trim();
  return `${leftLength < left.length ? '…' : ''}${kept}${rightLength < right.length ? '…' : ''}`;
}

function visible(text: string): string {
  return printableLine(text.replaceAll('\t', ' '));
}
