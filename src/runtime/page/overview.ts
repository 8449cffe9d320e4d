import type { PageFolder } from '../../features/map/page-data.js';
import { rangeOf, type Trouble } from '../../features/map/words.js';
import { counted, formatRoughly } from '../../text/words.js';
import { at, costliestFolders, data, labelOf, root } from './data.js';
import { button, element } from './dom.js';
import { go } from './place.js';

const VERDICTS: [Trouble, string][] = [
  ['cut', 'Cuts text off in'],
  ['missed', 'Misses a file in'],
  ['twice', 'Gets text twice in'],
];

/** One card for each agent: what it costs, and the worst that happens to it. */
export function overview(): HTMLElement {
  return element(
    'div.cards',
    data.agents.map(({ name, basis }, agent) => {
      const others = data.folders.slice(1).map(({ sessions }) => at(sessions, agent).tokens);
      const { className, words, start } = verdictOn(agent);
      const costliest = at(costliestFolders, agent);
      return button(
        'card',
        () => go({ agent, start, read: '' }),
        element('span.card-name', name, basis === 'documented' && element('span.faint', ' · from its docs')),
        element(
          'span.card-cost',
          element('strong', formatRoughly(at(root.sessions, agent).tokens)),
          ' tokens at the root',
          others.length > 0 && element('span.card-range', `, ${rangeOf(others)} below`),
        ),
        costliest !== root && element('span.faint.costliest', `Costliest: ${labelOf(costliest)}`),
        element(`span.verdict.${className}`, words),
      );
    }),
  );
}

function verdictOn(agent: number): { className: string; words: string; start: PageFolder } {
  for (const [trouble, opening] of VERDICTS) {
    const folders = data.folders.filter(({ sessions }) => at(sessions, agent).trouble === trouble);
    const [start] = folders;
    if (!start) continue;
    const where = folders.length > 1 ? counted(folders.length, 'folder') : nameOf(start);
    return { className: trouble, words: `${opening} ${where}`, start };
  }
  const id = at(data.agents, agent).agent;
  if (data.findings.some(({ rule, agents }) => rule === 'always-on-cost' && agents.includes(id))) {
    const start = at(costliestFolders, agent);
    return { className: 'warning', words: `Costly to start in ${nameOf(start)}`, start };
  }
  const isToldAnything = data.folders.some(({ sessions }) => at(sessions, agent).tokens > 0);
  return isToldAnything
    ? { className: 'fine', words: 'Nothing cut or doubled at start', start: root }
    : { className: 'missed', words: 'Starts with no instructions', start: root };
}

function nameOf(folder: PageFolder): string {
  return folder === root ? 'the root' : labelOf(folder);
}
