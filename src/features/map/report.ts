import { hookNoteOf } from '../../agents/hook-delivery/installed.js';
import { sum, unique } from '../../text/collections.js';
import type { Paint } from '../../text/paint.js';
import { printableLine } from '../../text/printable.js';
import { tableLines } from '../../text/table.js';
import { counted, formatNumber, formatRoughly, listed } from '../../text/words.js';
import { isInside, parentOf } from '../../workspace/paths.js';
import { type Branch, treeOf } from './fold.js';
import type { CostMap, MappedFile, MappedFolder, StartCost } from './model.js';
import { describeFiles, pathBelow, rangeOf, TROUBLES, type Trouble, troubleOf } from './words.js';

const MOST_ROWS_UNASKED = 24;
const MOST_FILE_CHARACTERS = 34;
const STANDING_BY = { read: '◐', request: '○' };

export function mapText(map: CostMap, isUnfolded: boolean, paint: Paint): string {
  if (map.folders.every(({ files }) => files.length === 0)) {
    return 'There are no instruction files here. Write one with: agentbrief init';
  }
  const showsAll = isUnfolded || sum(map.folders.map(({ files }) => 1 + files.length)) <= MOST_ROWS_UNASKED;
  const names = map.agents.map(({ agent, basis }) => (basis === 'documented' ? `${agent}*` : agent));
  const rowsOf = (branch: Branch, lead: string, indent: string): string[][] => {
    const [folder] = branch.folders;
    const trunk = indent + (branch.branches.length > 0 ? '│ ' : '  ');
    const holds = showsAll || !branch.isAlike ? '' : shortened(printableLine(describeFiles(folder)));
    return [
      [paint.dim(lead) + labelOf(branch), paint.dim(holds), ...names.flatMap((_, i) => costCells(branch, i, paint))],
      ...(showsAll ? folder.files.map((file) => fileRow(map, folder, file, trunk, paint)) : []),
      ...branch.branches.flatMap((child, i, { length }) =>
        i < length - 1 ? rowsOf(child, `${indent}├ `, `${indent}│ `) : rowsOf(child, `${indent}└ `, `${indent}  `),
      ),
    ];
  };
  const rows = treeOf(map, showsAll).flatMap((root) => rowsOf(root, '', ''));
  const heading = ['Tokens at start in', showsAll ? 'bytes' : 'files', ...names.flatMap((name) => [name, ''])];
  const numbers = [...(showsAll ? [1] : []), ...names.map((_, i) => 2 + 2 * i)];
  const losses = lossLines(map, paint);
  return [
    ...tableLines([heading.map(paint.bold), ...rows], numbers),
    '',
    ...(losses.length > 0 ? [...losses, ''] : []),
    ...listCosts(map).map(paint.dim),
    ...footnotes(map, showsAll).map(paint.dim),
  ].join('\n');
}

function listCosts({ folders: [root] }: CostMap): string[] {
  const costs = root?.costs.flatMap(({ agent, listTokens }) =>
    listTokens ? `${agent} ${formatRoughly(listTokens)}` : [],
  );
  return costs?.length ? [`+ list of skills and subagents, at the root: ${costs.join(', ')}`] : [];
}

/** Folded folders go by the folder that they share, else by the first of their names. */
function labelOf({ folders, isAlike }: Branch): string {
  if (!isAlike) return counted(folders.length, 'other folder');
  const paths = unique(folders.map(({ path, parent = '.' }) => pathBelow(parent, path)));
  let shared = parentOf(paths[0] ?? '');
  while (!paths.every((path) => isInside(path, shared))) shared = parentOf(shared);
  const count = folders.length > 1 ? ` (${formatNumber(folders.length)})` : '';
  if (paths.length === 1) return printableLine(`${paths[0]}/${count}`);
  return printableLine(
    shared ? `${shared}/*/${count}` : `${paths[0]}/ and ${formatNumber(folders.length - 1)} like it`,
  );
}

function shortened(files: string): string {
  const items = files.split(', ');
  let count = items.length;
  while (count > 1 && items.slice(0, count).join(', ').length > MOST_FILE_CHARACTERS) count--;
  return items.slice(0, count).join(', ') + (count < items.length ? ', …' : '');
}

/** The figure, and beside it the worst trouble of any of the folders. */
function costCells({ folders }: Branch, agentIndex: number, paint: Paint): string[] {
  const costs = folders.flatMap(({ costs }) => costs[agentIndex] ?? []);
  const [trouble] = troublesIn(costs);
  const colour = trouble === 'cut' ? paint.red : paint.yellow;
  return [rangeOf(costs.map(({ tokens }) => tokens)), trouble ? colour(TROUBLES[trouble].sign) : ''];
}

function troublesIn(costs: readonly StartCost[]): Trouble[] {
  const present = new Set(costs.map(troubleOf));
  return (Object.keys(TROUBLES) as Trouble[]).filter((trouble) => present.has(trouble));
}

function fileRow(map: CostMap, folder: MappedFolder, file: MappedFile, trunk: string, paint: Paint): string[] {
  const link = file.linksTo === undefined ? '' : ` → ${pathBelow(folder.path, file.linksTo)}`;
  const cells = map.agents.flatMap(({ agent }) => {
    const share = file.agents.find((candidate) => candidate.agent === agent);
    if (!share) return ['·', ''];
    return [share.timing === 'start' ? formatRoughly(share.tokens) : STANDING_BY[share.timing], ''];
  });
  const name = printableLine(pathBelow(folder.path, file.path) + link);
  return [`${trunk}  ${name}`, formatNumber(file.bytes), ...cells].map(paint.dim);
}

function lossLines({ agents, folders }: CostMap, paint: Paint): string[] {
  return agents.flatMap(({ agent }, i) => {
    const starts = folders.filter(({ costs }) => costs[i]?.cut.length).map(({ path }) => `${path}/`);
    if (starts.length === 0) return [];
    return `${paint.red('✗')} ${agent} cuts text off when started in ${printableLine(listed(starts, 2))}`;
  });
}

function footnotes({ agents, folders }: CostMap, showsAll: boolean): string[] {
  const troubles = troublesIn(folders.flatMap(({ costs }) => costs));
  const signs = troubles.map((trouble) => `${TROUBLES[trouble].sign}: ${TROUBLES[trouble].meaning}`);
  const isAnyDocumented = agents.some(({ basis }) => basis === 'documented');
  return [
    signs.length > 0 ? `${signs.join(' · ')} · "agentbrief -C FOLDER context" says why` : '',
    showsAll ? `${STANDING_BY.read} after a matching read  ${STANDING_BY.request} on request  · not loaded` : '',
    ...agents.map(({ agent, hook }) => (hook ? `${agent}: ${hookNoteOf(agent)}` : '')),
    `Tokens are estimates.${isAnyDocumented ? ' * from documentation, not observed' : ''}`,
    `${showsAll ? '' : '--all lists every file · '}--html FILE writes a page with the very text of each session`,
  ].filter((line) => line !== '');
}
