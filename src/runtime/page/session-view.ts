import type { Budget, Part, Source } from '../../features/map/page-data.js';
import { formatNumber, formatRoughly } from '../../text/words.js';
import { budgetBar, describeUse, usedOf } from './budget.js';
import { at, data, labelOf, type Moment, prefixOf, readableFiles, readOf, root, startOf, tokensOf } from './data.js';
import { button, type Child, element } from './dom.js';
import { missList, requestList } from './misses.js';
import { partList } from './parts.js';
import type { Place } from './place.js';

/** All that one agent is told, from one folder, after at most one read. */
export function sessionView(place: Place): Child {
  const { name, basis, version, caveat } = at(data.agents, place.agent);
  const session = at(place.start.sessions, place.agent);
  const start = startOf(session);
  const read = readAt(place);
  const latest = read ?? start;
  const parts = [...start.parts, ...(read?.parts ?? [])];
  const most = parts.reduce((largest, { tokens }) => Math.max(largest, tokens), 0);
  // The last part that says something is the one most particular to this folder and file.
  const shown =
    parts.find(({ cut }) => cut) ??
    parts.findLast(({ reason, tokens }) => reason !== 'listed' && tokens > 10) ??
    parts.at(-1);
  const section = (title: string, own: readonly Part[], nothing: string): HTMLElement =>
    element(
      'section.parts',
      element('h3', title, element('span.number', formatRoughly(tokensOf(own)))),
      own.length > 0 ? partList(own, most, (part) => part === shown) : element('p.empty', nothing),
    );
  const sections = element(
    'div',
    section('At start', start.parts, 'No instructions arrive.'),
    read &&
      section(
        place.read.endsWith('/') ? 'After a read of any file there' : 'After the read',
        read.parts,
        'This read brings nothing.',
      ),
  );
  const misses = missList(parts, latest.misses);
  const evidence = basis === 'observed' ? 'checked against the real program' : 'from its documentation, not observed';
  return [
    data.summary.files === 0 &&
      element(
        'p.note.hint',
        'This repository has no instructions for coding agents yet. To draft an AGENTS.md, run: agentbrief init',
      ),
    place.read !== '' && !read && element('p.note.warning', unreadable(place)),
    element(
      'div.headline',
      element('h2', `${name} gets about ${formatRoughly(tokensOf(parts))} tokens`),
      parts.length > 1 && openAllButton(sections),
    ),
    session.budget && budgetFigure(session.budget),
    misses,
    requestList(latest.onRequest),
    sections,
    element('p.small-print', `${name} ${version}, ${evidence}${caveat ? `; ${caveat}` : ''}. Secrets are masked.`),
  ];
}

function readAt({ agent, start, read }: Place): Moment | undefined {
  const group = read !== '' && read.startsWith(prefixOf(start)) ? readableFiles().get(read) : undefined;
  return group === undefined ? undefined : readOf(start, agent, group);
}

function unreadable({ start, read }: Place): string {
  const from = start === root ? '' : ` -C ${start.path}`;
  return `${read} is not among the files traced in ${labelOf(start)}. For any other, run: agentbrief${from} context FILE`;
}

function openAllButton(sections: HTMLElement): HTMLElement {
  const toggle = (): void => {
    const isOpening = node.textContent === 'Open all';
    const more = (): HTMLElement | null => sections.querySelector('.parts > .paged > .more');
    for (let next = more(); isOpening && next; next = more()) next.click();
    for (const part of sections.querySelectorAll<HTMLDetailsElement>('details.part')) part.open = isOpening;
    node.textContent = isOpening ? 'Close all' : 'Open all';
  };
  const node = button('link', toggle, 'Open all');
  return node;
}

function budgetFigure(budget: Budget): HTMLElement {
  const nameOf = ({ path, bytes }: Source): string => `${path.split('/').at(-2) ?? '.'}/ ${formatNumber(bytes)}`;
  return element(
    'figure.budget-figure',
    budgetBar(budget, Math.max(budget.limit, usedOf(budget), 1), nameOf),
    element('figcaption', `Budget: ${describeUse(budget)}`),
  );
}
