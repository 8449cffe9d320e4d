import type { Finding, Severity } from '../../rules/finding.js';
import { groupBy } from '../../text/collections.js';
import { counted, formatNumber } from '../../text/words.js';
import { data } from './data.js';
import { button, element, foldable, paged, withAttributes } from './dom.js';
import { go } from './place.js';

const SEVERITIES: Severity[] = ['error', 'warning', 'hint'];

/** A finding beside the line that it is about. */
export function findingNote({ severity, rule, agents, message, help }: Finding): HTMLElement {
  return element(
    `div.note.${severity}`,
    element('div', element('strong', `${severity} ${rule}`), element('span.faint', ` ${agents.join(', ')}`)),
    element('div', message),
    element('div.help', help),
  );
}

/** Counts errors and warnings, in the colour of the worst. */
export function findingCount(findings: readonly Finding[]): HTMLElement | false {
  const faults = findings.filter(({ severity }) => severity !== 'hint');
  if (faults.length === 0) return false;
  const worst = faults.some(({ severity }) => severity === 'error') ? 'error' : 'warning';
  const count = element(`span.count.${worst}`, formatNumber(faults.length));
  return withAttributes(count, { title: counted(faults.length, 'finding') });
}

export function findingLink({ file, line, message, help }: Finding): HTMLElement {
  const place = element('span.path', `${file}:${line}`);
  return button('result', () => go({ file, line }), place, element('span', message), element('span.help', help));
}

/** By rule, the gravest first. */
export function findingList(): HTMLElement {
  if (data.findings.length === 0) return element('p.empty', 'agentbrief check finds nothing wrong.');
  const rules = [...groupBy(data.findings, ({ severity, rule }) => `${severity} ${rule}`).values()];
  return element(
    'div.groups',
    rules
      .sort(([a], [b]) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity))
      .map((findings) => {
        const [{ severity, rule }] = findings;
        const summary = [
          element('strong', rule),
          element(`span.level.${severity}`, counted(findings.length, severity)),
        ];
        return foldable('group', summary, () => paged(findings, findingLink, 3), severity !== 'hint');
      }),
  );
}
