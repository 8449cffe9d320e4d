import { createHash } from 'node:crypto';
import type { AgentId } from '../../agents/ids.js';
import type { InstructionFile } from '../../agents/instruction-files.js';
import type { Document } from '../../document/document.js';
import { spanOf, visit } from '../../document/markdown.js';
import { holds } from '../../document/outline.js';
import type { Draft } from '../../edit/draft.js';
import { AgentbriefError } from '../../text/errors.js';
import { withLineEnd } from '../../text/lines.js';
import { portable, resolvePath } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { obstacleTo } from './destinations.js';
import { type LineRange, linesOf, type Move, type Split, type SplitPlan, spanOfLines } from './moves.js';
import { heldByRegions, regionsOf } from './regions.js';
import { sortFile } from './sort.js';
import { openNamedSource } from './source.js';

/** A move that the evidence calls for, and that would lose text. */
export interface KeptMove extends Move {
  cause: string;
}

export function proposeSplit(workspace: Workspace, source: InstructionFile): Split & { kept: KeptMove[] } {
  const judged = sortFile(workspace, source)
    .flatMap((move) => clearOfRegions(source.document, move))
    .map((move) => ({ move, cause: obstacleTo(workspace, source, move.to) }));
  return {
    source,
    moves: judged.flatMap(({ move, cause }) => (cause ? [] : move)),
    kept: judged.flatMap(({ move, cause }) => (cause ? { ...move, cause } : [])),
  };
}

function clearOfRegions(document: Document, move: Move): Move | [] {
  const span = spanOfLines(document, move.lines);
  if (regionsOf(document).some((region) => region.kind !== 'other' && region.start < span.start && holds(region, span)))
    return [];
  const held = heldByRegions(document, span).map((each) => linesOf(document, each));
  if (held.some((lines) => cutBy(document, lines))) return [];
  return held.length > 0 ? { ...move, keep: [...(move.keep ?? []), ...held] } : move;
}

/** The saved form. */
export function planOf([first, ...others]: readonly Split[]): SplitPlan | undefined {
  if (!first) return undefined;
  const describe = ({ source }: Split): SplitPlan['source'] => ({ path: source.path, sha256: hashOf(source) });
  const more = others.flatMap(({ source, moves }) => moves.map((move) => ({ file: source.path, ...move })));
  return {
    version: 1,
    source: describe(first),
    ...(others.length > 0 && { others: others.map(describe) }),
    moves: [...first.moves, ...more],
  };
}

/** The moves of a saved plan, once they are known to fit the files and the repository as they are now. */
export function openPlan(draft: Draft, team: readonly AgentId[], plan: SplitPlan): Split[] {
  const splits = new Map<string, Split>();
  for (const { path, sha256 } of [plan.source, ...(plan.others ?? [])]) {
    const source = openNamedSource(draft, team, path);
    if (sha256 !== hashOf(source)) {
      throw new AgentbriefError(
        `${source.path} has changed since this plan was saved; unless the plan is applied already, save a new one`,
      );
    }
    splits.set(path, { source, moves: [] });
  }
  for (const [i, { file = plan.source.path, ...move }] of plan.moves.entries()) {
    if (move.to.kind === 'folder') move.to = { ...move.to, folder: resolvePath('', portable(move.to.folder)) };
    const split = splits.get(file);
    const fault = split
      ? (faultInLines(split, move) ?? obstacleTo(draft.workspace, split.source, move.to))
      : `${file} is not among the plan's files`;
    if (fault) throw new AgentbriefError(`move ${i + 1} of the plan: ${fault}`);
    split?.moves.push(move);
  }
  return [...splits.values()];
}

// A checkout may change line ends, and the plan counts lines.
function hashOf({ document }: InstructionFile): string {
  return createHash('sha256').update(withLineEnd(document.text, '\n')).digest('hex');
}

function faultInLines({ source, moves: earlier }: Split, { lines, keep = [] }: Move): string | undefined {
  const { path, document } = source;
  const [first, last] = lines;
  if (first > last || last > document.lines.count) return `${path} has no lines ${first} to ${last}`;
  if (keep.some(([from, to]) => from < first || from > to || to > last)) return 'it keeps lines that it does not have';
  const clashes = ([from, to]: LineRange): boolean =>
    (from === first && to === last) ||
    (from > first && from <= last && to > last) ||
    (first > from && first <= to && last > to);
  if (earlier.some((other) => clashes(other.lines))) return 'its lines overlap those of another move';
  return [lines, ...keep].map((range) => cutBy(document, range)).find((fault) => fault !== undefined);
}

function cutBy(document: Document, range: LineRange): string | undefined {
  let fault: string | undefined;
  const edges = Object.values(spanOfLines(document, range));
  visit(document.tree, (node) => {
    const { start, end } = spanOf(node);
    const isCut = edges.some((edge) => start < edge && edge < end);
    const isDivisible = node.type === 'root' || node.type === 'list' || node.type === 'listItem';
    if (isCut && !isDivisible)
      fault ??= `it cuts through the ${node.type} that starts in line ${document.lines.positionAt(start).line}`;
    return isCut;
  });
  return fault;
}
