import { printableLine } from '../../text/printable.js';
import { counted, listed } from '../../text/words.js';
import type { InitResult } from './plan.js';
import { type SectionId, TITLES } from './sections.js';

const FLAGS: Partial<Record<SectionId, string>> = {
  purpose: '--purpose',
  scope: '--not',
  data: '--data',
  dependencies: '--dependencies',
  pitfalls: '--pitfall',
};

export function initSummary({ isNew, bridged, added, commands }: InitResult): string[] {
  if (added.length === 0) return [];
  if (isNew) {
    const found =
      commands.length > 0
        ? `with ${counted(commands.length, 'command')}`
        : 'without commands: no guide, pipeline or manifest gives any';
    return [
      `A new AGENTS.md, ${found}.`,
      ...(bridged.length > 0 ? [`The other changes let ${listed(bridged)} read it.`] : []),
    ];
  }
  return [`AGENTS.md keeps its text and gains ${listed(added.map((id) => `"${TITLES[id]}"`))}.`];
}

export function initNotes({ unanswered, findings }: InitResult, wasAsked: boolean): string[] {
  const flags = unanswered.flatMap((id) => FLAGS[id] ?? []);
  const titles = unanswered.map((id) => TITLES[id].toLowerCase());
  return [
    ...(wasAsked || flags.length === 0
      ? []
      : [
          `Left out, since only you know: ${listed(titles)}.`,
          `Run init at a terminal to be asked, or pass ${listed(flags)}.`,
        ]),
    ...(findings.length > 0 ? ['Afterwards, "agentbrief check" will report:'] : []),
    ...findings.map(({ file, line, rule, message, help }) =>
      printableLine(`  ${file}:${line} ${rule}: ${message}; ${help}`),
    ),
  ];
}
