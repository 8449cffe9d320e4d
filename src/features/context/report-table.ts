import { hookNoteOf } from '../../agents/hook-delivery/installed.js';
import type { Launch, Skip } from '../../agents/model.js';
import { AGENTS } from '../../agents/registry.js';
import { groupBy, sum, unique } from '../../text/collections.js';
import type { Paint } from '../../text/paint.js';
import { printableLine } from '../../text/printable.js';
import { tableLines } from '../../text/table.js';
import { counted, formatNumber, formatRoughly, listed } from '../../text/words.js';
import type { SessionView } from './describe.js';
import { type Cell, type Grid, type Row, surprisesOf } from './grid.js';

const SIGNS: Record<Cell['timing'], [sign: string, meaning: string]> = {
  start: ['●', 'at start'],
  read: ['◐', 'after the read'],
  listed: ['○', 'on request'],
  request: ['○', 'on request'],
  lost: ['✗', 'lost in compaction'],
  never: ['·', 'not loaded'],
};
const TIMINGS = Object.keys(SIGNS) as Cell['timing'][];

const FOLDED: [group: Row['group'], one: string, many: string][] = [
  ['unmatched', 'rule not set off', 'rules not set off'],
  ['elsewhere', 'file for another folder', 'files for other folders'],
  ['request', 'file on request', 'skills and other files on request'],
];

export interface ContextView {
  launch: Launch;
  views: readonly SessionView[];
  grid: Grid;
  /** Give every file its own row. */
  showsAll: boolean;
}

export function contextTable({ launch, views, grid, showsAll }: ContextView, paint: Paint): string {
  const rows = showsAll ? grid.rows : foldRows(grid.rows);
  const models = views.map(({ trace }) => ({ id: trace.agent, ...AGENTS[trace.agent] }));
  const table = tableLines(
    [
      ['', 'bytes', ...models.map(({ id, basis }) => (basis === 'documented' ? `${id}*` : id))].map(paint.bold),
      ...rows.map(({ path, bytes, cells }) => [
        printableLine(path),
        formatNumber(bytes),
        ...cells.map((cell) => cellText(cell, paint)),
      ]),
      ['tokens (estimated)', '', ...grid.tokens.map(formatRoughly)].map(paint.bold),
      ...(grid.listTokens.some(Boolean)
        ? [['+ list of skills and subagents', '', ...grid.listTokens.map(formatRoughly)]]
        : []),
    ],
    [1],
  );
  const cells = rows.flatMap((row) => row.cells);
  const legend = unique(
    TIMINGS.filter((timing) => cells.some((cell) => cell.timing === timing)).map((timing) => SIGNS[timing].join(' ')),
  );
  if (cells.some(({ isUncertain }) => isUncertain)) legend.push('? uncertain');
  if (rows.length < grid.rows.length) legend.push('(--all unfolds)');
  const losses = views.flatMap((view) => lossLines(launch, view, paint));
  const small = [
    ...views.flatMap(({ trace }) =>
      unique([...trace.start, ...trace.onTouch].flatMap(({ uncertain }) => uncertain ?? [])).map(
        (doubt) => `? ${trace.agent}: ${doubt}`,
      ),
    ),
    ...models.flatMap(({ id, basis, caveat }) =>
      caveat
        ? basis === 'observed'
          ? `${id}: ${caveat}`
          : `* ${id}: from documentation, not observed; ${caveat}`
        : [],
    ),
    ...views.flatMap(({ trace: { agent, hasHook } }) => (hasHook ? `${agent}: ${hookNoteOf(agent)}` : [])),
    `releases: ${models.map(({ id, version }) => `${id} ${version}`).join(', ')}`,
  ];
  const empty = rows.length === 0 ? ['There are no instruction files here. Write one with: agentbrief init', ''] : [];
  return [
    ...empty,
    ...table,
    paint.dim(legend.join('  ')),
    '',
    ...losses,
    ...(losses.length > 0 ? [''] : []),
    ...small.map(paint.dim),
  ].join('\n');
}

function cellText({ timing, times, isCut, isUncertain }: Cell, paint: Paint): string {
  const [sign] = SIGNS[timing];
  const colour = {
    start: paint.green,
    read: paint.cyan,
    lost: paint.red,
    listed: paint.dim,
    request: paint.dim,
    never: paint.dim,
  };
  return (
    colour[timing](sign) +
    (isUncertain ? '?' : '') +
    (times > 1 ? paint.yellow(` ×${times}`) : '') +
    (isCut ? paint.red(' cut') : '')
  );
}

function foldRows(rows: readonly Row[]): Row[] {
  const folded = FOLDED.flatMap(([group, one, many]): Row[] => {
    const members = rows.filter((row) => row.group === group);
    const [first] = members;
    if (!first || members.length === 1) return members;
    // A folded cell shows the earliest timing of any member.
    const cells = first.cells.map((_, i): Cell => {
      const column = members.flatMap((row) => row.cells[i] ?? []);
      const timing = TIMINGS.find((candidate) => column.some((cell) => cell.timing === candidate)) ?? 'never';
      return {
        timing,
        times: 1,
        isCut: column.some(({ isCut }) => isCut),
        isUncertain: column.some(({ isUncertain }) => isUncertain),
      };
    });
    return [{ path: counted(members.length, one, many), bytes: sum(members.map(({ bytes }) => bytes)), group, cells }];
  });
  return [...rows.filter(({ group }) => group === 'here'), ...folded];
}

function lossLines(launch: Launch, view: SessionView, paint: Paint): string[] {
  const { agent, start, onTouch, onRequest } = view.trace;
  const cuts = [...start, ...onTouch].flatMap(({ path, truncated }): Omit<Skip, 'reason'>[] =>
    truncated
      ? [{ path: `${path} from line ${truncated.line} on`, message: truncated.message, help: truncated.help }]
      : [],
  );
  const bare = onRequest.flatMap(({ path, listing }) =>
    listing?.cut
      ? {
          ...listing.cut,
          path: `${listing.description ? 'part of ' : ''}the description of ${launch.workspace.relative(path)}`,
        }
      : [],
  );
  const causes = [...groupBy([...cuts, ...bare, ...surprisesOf(launch, view)], ({ message }) => message).values()];
  const lines = causes.slice(0, 5).flatMap((skips) => {
    const { message, help } = skips[0];
    const names = listed(
      skips.map(({ path }) => launch.workspace.relative(path)),
      2,
    );
    const line = `${paint.red('✗')} ${agent} ${printableLine(`misses ${names}: ${message}`)}`;
    return help ? [line, `  ${paint.cyan(printableLine(help))}`] : [line];
  });
  return causes.length > 5 ? [...lines, `  and ${counted(causes.length - 5, 'more cause')}; see --format json`] : lines;
}
