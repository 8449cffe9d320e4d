import { classify } from '../../agents/catalog.js';
import { AGENTS_MD_OWNER } from '../../agents/ids.js';
import type { Launch, Load, Skip } from '../../agents/model.js';
import { isArrival, listingsOf } from '../../agents/trace.js';
import { remembered, sum } from '../../text/collections.js';
import { estimateTokens } from '../../text/tokens.js';
import { compareText } from '../../text/words.js';
import { isInside, parentOf } from '../../workspace/paths.js';
import type { SourceFile } from '../../workspace/source.js';
import type { SessionView } from './describe.js';
import { candidatesOf } from './near-misses.js';

export interface Cell {
  /** `listed` is a mention without the text; `lost` was there before the compaction. */
  timing: 'start' | 'read' | 'listed' | 'request' | 'lost' | 'never';
  times: number;
  isCut: boolean;
  isUncertain: boolean;
}

export interface Row {
  /** The real file, as output spells it. */
  path: string;
  bytes: number;
  /** Whether it bears on the start folder or the files read. */
  group: 'here' | 'elsewhere' | 'unmatched' | 'request';
  /** One for each session. */
  cells: Cell[];
}

export interface Grid {
  rows: Row[];
  /** For each session, the estimated tokens of all that it holds. */
  tokens: number[];
  /** For each session, those of its list of skills and subagents, which come on top. */
  listTokens: number[];
}

/** The file-by-agent table. A link and its target share a row. */
export function gridOf(
  launch: Launch,
  views: readonly SessionView[],
  reads: readonly string[],
  isCompacted: boolean,
): Grid {
  const { workspace, startFolder } = launch;
  const rows = new Map<SourceFile, Row>();
  const places = [startFolder, ...reads.map(parentOf)];
  const groupOf = (path: string): Row['group'] => {
    const entry = isInside(path, workspace.root) ? classify(workspace.relative(path)) : undefined;
    if (entry && ['skill', 'subagent', 'prompt'].includes(entry.kind)) return 'request';
    if (entry && !places.some((place) => isInside(place, workspace.absolute(entry.folder)))) return 'elsewhere';
    return entry?.kind === 'rule' ? 'unmatched' : 'here';
  };
  const rowOf = (file: SourceFile, group: Row['group']): Row =>
    remembered(rows, file, () => ({
      path: workspace.relative(file.real),
      bytes: file.bytes.length,
      group,
      cells: views.map((): Cell => ({ timing: 'never', times: 0, isCut: false, isUncertain: false })),
    }));

  const held = views.map(({ trace }) => (isCompacted ? trace.afterCompact : [...trace.start, ...trace.onTouch]));
  for (const [i, { trace }] of views.entries()) {
    const mark = (load: Load, timing: Cell['timing'], group: Row['group']): void => {
      const row = rowOf(load.file, group);
      if (group === 'here') row.group = group;
      markCell(row.cells[i], load, timing);
    };
    let group: Row['group'] = 'here';
    const atStart = new Set(trace.start.map(({ path }) => path));
    for (const load of held[i] ?? []) {
      // An import belongs where the file that brings it does.
      if (load.via === undefined) group = groupOf(load.path) === 'elsewhere' ? 'elsewhere' : 'here';
      if (load.reason === 'listed') mark(load, 'listed', 'unmatched');
      else mark(load, atStart.has(load.path) && load.reason !== 'scoped-rule' ? 'start' : 'read', group);
    }
    if (isCompacted) for (const load of trace.onTouch) mark(load, 'lost', 'here');
    for (const load of trace.onRequest) mark(load, 'request', 'request');
  }
  for (const path of candidatesOf(launch, reads)) {
    const file = isInside(path, workspace.root) ? workspace.read(path) : undefined;
    if (file) rowOf(file, groupOf(path));
  }
  const depthOf = ({ path }: Row): number => (path.startsWith('/') ? -1 : (classify(path)?.folder.length ?? 0));
  return {
    rows: [...rows.values()]
      .map((row) => ({ row, depth: depthOf(row) }))
      .sort((a, b) => a.depth - b.depth || compareText(a.row.path, b.row.path))
      .map(({ row }) => row),
    tokens: held.map((loads) => sum(loads.map(({ text }) => estimateTokens(text)))),
    listTokens: views.map(({ trace }) => sum(listingsOf(trace).map(estimateTokens))),
  };
}

function markCell(cell: Cell | undefined, load: Load, timing: Cell['timing']): void {
  if (!cell) return;
  const isHeld = timing === 'start' || timing === 'read';
  if (cell.timing === 'never' || (cell.timing === 'listed' && isHeld)) cell.timing = timing;
  if (!isHeld) return;
  cell.times += Number(isArrival(load));
  cell.isCut ||= load.truncated !== undefined;
  cell.isUncertain ||= load.uncertain !== undefined;
}

const ROUTINE: ReadonlySet<Skip['reason']> = new Set(['duplicate', 'empty', 'no-match', 'other-folder', 'not-read']);

/** The misses that someone would want to hear of, as opposed to the agent working as everyone expects. */
export function surprisesOf({ workspace }: Launch, { trace, missed }: SessionView): Skip[] {
  return missed.filter(({ reason, path, help, at }) => {
    if (at) return classify(workspace.relative(path))?.kind !== 'prompt';
    const owner = classify(workspace.relative(path))?.owner;
    const isAnotherAgents = owner !== undefined && owner !== AGENTS_MD_OWNER && owner !== trace.agent;
    return !isAnotherAgents && (!ROUTINE.has(reason) || (reason === 'not-read' && help !== undefined));
  });
}
