import type { PageFolder } from '../../features/map/page-data.js';
import { pathBelow, rangeOf, TROUBLES, type Trouble } from '../../features/map/words.js';
import { groupBy, remembered, unique } from '../../text/collections.js';
import { counted, formatNumber, formatRoughly } from '../../text/words.js';
import { budgetBar, usedOf } from './budget.js';
import { choice } from './choice.js';
import { markChosen, moveByArrows, revealChosen } from './chosen-cell.js';
import { type Row, rowsAround, unfold } from './cost-rows.js';
import { at, data, folderAround, labelOf, readOf, root, tokensOf } from './data.js';
import { button, type Child, element, fill, withAttributes, withShare } from './dom.js';
import { findingCount } from './findings.js';
import { follow, go, here, set, settingOf } from './place.js';

const MODES = ['Started in the folder', 'From the root, after a read there'];

const findingsByFolder = groupBy(data.findings, ({ file }) => folderAround(file));
/** The agent that has a byte budget, if the team has one. */
const budgeted = root.sessions.findIndex(({ budget }) => budget);
const budgets = data.folders.flatMap(({ sessions }) => sessions[budgeted]?.budget ?? []);
// One very large file must not shrink every other bar to nothing.
const budgetScale = budgets.reduce(
  (most, budget) => Math.max(most, budget.limit, Math.min(usedOf(budget), 1.5 * budget.limit)),
  1,
);

/** What most folders hold, which the legend says once instead of every row. */
const usualHolds = [...groupBy(data.folders, ({ holds }) => holds)].find(
  ([, { length }]) => length > Math.max(3, data.folders.length / 2),
)?.[0];

let isFromRoot = settingOf('mode') === 'read';

/** The folder-by-agent table. Choosing a cell opens its session. */
export function costMap(): HTMLElement {
  const body = element('tbody');
  const legend = element('p.legend');
  const drawn = new Map<PageFolder, HTMLElement>();
  const chosenFolder = (): PageFolder => (isFromRoot ? folderAround(here().read) : here().start);
  const draw = (): void => {
    const rows = rowsAround(chosenFolder());
    const most = heatScale(rows);
    drawn.clear();
    const rowFor = (row: Row): HTMLElement =>
      row.isFold ? foldRow(row, () => update(true)) : remembered(drawn, at(row.folders, 0), () => folderRow(row, most));
    fill(body, rows.map(rowFor));
    fill(legend, legendItems());
  };
  // A thousand rows take too long to draw anew for each key.
  const update = (isStale: boolean): void => {
    const hadFocus = body.contains(document.activeElement);
    if (isStale || !drawn.has(chosenFolder())) draw();
    const cell = markChosen(body, drawn.get(chosenFolder()), here().agent);
    if (hadFocus) cell?.focus({ preventScroll: true });
  };
  const modes = choice('Cost of a session', MODES, (mode) => {
    const folder = chosenFolder();
    isFromRoot = mode === 1;
    set('mode', isFromRoot ? 'read' : '');
    drawn.clear();
    open(folder, here().agent);
  });
  modes.show(Number(isFromRoot));
  moveByArrows(body);
  follow(() => {
    update(false);
    requestAnimationFrame(() => revealChosen(body));
  });
  const heading = element(
    'tr',
    element('th', 'Folder'),
    data.agents.map(({ agent, name }) => withAttributes(element('th.number', agent), { title: name })),
    budgeted >= 0 && element('th.budget-column', `${at(data.agents, budgeted).agent} budget`),
  );
  const table = element('table.costs', element('thead', heading), body);
  return element('div.cost-map', element('div.toolbar', modes.node), table, legend);
}

function legendItems(): Child {
  const troubles = unique(data.folders.flatMap(({ sessions }) => sessions.flatMap(({ trouble }) => trouble ?? [])));
  return [
    element('span', 'Estimated tokens'),
    !isFromRoot && troubles.map((trouble) => element('span', signOf(trouble), ` ${TROUBLES[trouble].meaning}`)),
    usualHolds && element('span', `Unless noted, a folder holds ${usualHolds}`),
  ];
}

function open(folder: PageFolder, agent: number): void {
  go(isFromRoot ? { agent, start: root, read: labelOf(folder) } : { agent, start: folder, read: '' });
}

function costAt(folder: PageFolder, agent: number): { tokens: number; trouble?: Trouble | undefined } {
  if (!isFromRoot) return at(folder.sessions, agent);
  return { tokens: at(root.sessions, agent).tokens + tokensOf(readOf(root, agent, folder.firstGroup).parts) };
}

/** The cost that gets the full colour. One far dearer cell would leave all the others pale. */
function heatScale(rows: readonly Row[]): number {
  const costs = rows
    .flatMap(({ folders, isFold }) => (isFold ? [] : folders))
    .flatMap((folder) => data.agents.map((_, agent) => costAt(folder, agent).tokens))
    .sort((a, b) => a - b);
  return Math.max(1, Math.min(costs.at(-1) ?? 0, 3 * (costs[costs.length >> 1] ?? 0)));
}

function signOf(trouble: Trouble): HTMLElement {
  return element(`span.sign.${trouble}`, TROUBLES[trouble].sign);
}

function rowHeading({ depth }: Row, ...content: (HTMLElement | false)[]): HTMLElement {
  const heading = withAttributes(element('th', element('div.folder', content)), { scope: 'row' });
  heading.style.setProperty('--depth', String(Math.min(depth, 8)));
  return heading;
}

function folderRow(row: Row, most: number): HTMLElement {
  const folder = at(row.folders, 0);
  const cells = data.agents.map(({ name }, agent) => {
    const { tokens, trouble } = costAt(folder, agent);
    const cell = button('cost', () => open(folder, agent), trouble && signOf(trouble), formatRoughly(tokens));
    const label = `${name}, ${labelOf(folder)}: ${counted(tokens, 'token')}${trouble ? `; ${TROUBLES[trouble].meaning}` : ''}`;
    withAttributes(cell, { tabindex: -1, 'aria-label': label });
    return element('td', withShare(cell, Math.min(1, tokens / most)));
  });
  const budget = (isFromRoot ? root : folder).sessions[budgeted]?.budget;
  const path = pathBelow(row.parent?.path ?? '.', folder.path);
  const nameStart = path.lastIndexOf('/') + 1;
  const name = element(
    'span.path',
    element('span.above', path.slice(0, nameStart)),
    element('span', `${path.slice(nameStart)}/`),
  );
  const holds = element('span.holds', folder.holds !== usualHolds && folder.holds);
  const findings = findingsByFolder.get(folder) ?? [];
  const heading = rowHeading(row, name, holds, findingCount(findings));
  heading.addEventListener('click', () => open(folder, here().agent));
  return element(
    'tr',
    withAttributes(heading, { title: `${labelOf(folder)} ${folder.holds}` }),
    cells,
    budgeted >= 0 && element('td.budget-column', budget && budgetBar(budget, budgetScale)),
  );
}

function foldRow(row: Row, redraw: () => void): HTMLElement {
  const showMore = (): void => {
    unfold(row.parent ?? root);
    redraw();
  };
  const rangeFor = (agent: number): string => rangeOf(row.folders.map((folder) => costAt(folder, agent).tokens));
  return element(
    'tr.fold',
    rowHeading(row, button('more', showMore, `${formatNumber(row.folders.length)} more folders`)),
    data.agents.map((_, agent) => element('td.number', rangeFor(agent))),
    budgeted >= 0 && element('td.budget-column'),
  );
}
