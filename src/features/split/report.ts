import { wordingOf } from '../../agents/delivery.js';
import type { AgentChanges } from '../../agents/delivery-changes.js';
import { isDelivering } from '../../agents/hook-delivery/installed.js';
import { inAgentOrder } from '../../agents/ids.js';
import type { InstructionFile } from '../../agents/instruction-files.js';
import { AGENTS } from '../../agents/registry.js';
import { groupBy, oncePerPair, sum } from '../../text/collections.js';
import type { Paint } from '../../text/paint.js';
import { printableLine } from '../../text/printable.js';
import { counted, listed } from '../../text/words.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { Applied } from './apply.js';
import { type Destination, type Move, type Split, spanOfLines } from './moves.js';
import type { KeptMove } from './plan.js';

const SMALL = { lines: 100, files: 100 };

function describeDestination(to: Destination): string {
  if (to.kind === 'folder') return `${to.folder}/AGENTS.md`;
  return to.kind === 'rule' ? `a scoped rule for ${listed(to.patterns)}` : `the ${to.kind} ${to.name}`;
}

/** `path` is the file that it has gone to. */
export function describeMove({ lines: [first, last], title, to }: Move, path?: string): string {
  const place = first === last ? `line ${first}` : `lines ${first}-${last}`;
  const destination = path && (to.kind === 'folder' || to.kind === 'page') ? path : describeDestination(to);
  return printableLine(`${place}${title ? ` "${title}"` : ''} → ${destination}`);
}

export function splitSummary(splits: readonly Split[], { paths }: Applied, paint: Paint): string[] {
  return splits
    .filter(({ moves }) => moves.length > 0)
    .flatMap(({ source, moves }) => [
      paint.bold(`${counted(moves.length, 'passage')} of ${printableLine(source.path)} can move:`),
      ...moves.flatMap((move) => {
        const kept = sum((move.keep ?? []).map(([first, last]) => last - first + 1));
        const why = move.evidence.length > 0 ? move.evidence : ['the plan says so'];
        const stays = kept > 0 ? [`${counted(kept, 'line')} of it ${kept === 1 ? 'stays' : 'stay'}`] : [];
        return [
          `  ${describeMove(move, paths.get(move))}`,
          paint.dim(`    ${printableLine([...why, ...stays].join('; '))}`),
        ];
      }),
    ]);
}

/** Two things pass for lost and are not: the lines of a page, which no agent loads, and the half line before a cut. */
export function withoutFalseLosses(
  before: Workspace,
  effects: AgentChanges[],
  splits: readonly Split[],
  { paths }: Applied,
): AgentChanges[] {
  const pages = new Map<string, string | undefined>();
  for (const { source, moves } of splits) {
    for (const move of moves.filter(({ to }) => to.kind === 'page')) {
      const { start, end } = spanOfLines(source.document, move.lines);
      for (const line of wordingOf(source.document.text.slice(start, end))) pages.set(line, paths.get(move));
    }
  }
  const linesIn = oncePerPair((_: Workspace, path: string) =>
    wordingOf(before.read(before.absolute(path))?.utf8 ?? ''),
  );
  return effects.map((effect) => ({
    ...effect,
    changes: effect.changes.flatMap((change) => {
      if (change.kind !== 'lost') return change;
      const whole = change.lines.filter((line) => linesIn(before, change.path).has(line));
      return [...groupBy(whole, (line) => pages.get(line))].map(([path, lines]) =>
        path ? { ...change, lines, path, kind: 'retimed' as const, timing: 'request' as const } : { ...change, lines },
      );
    }),
  }));
}

/** What stays and why, and for whom nested files do not pay. */
export function splitCautions(workspace: Workspace, splits: readonly Split[], kept: readonly KeptMove[]): string[] {
  const nesting = splits.filter(({ moves }) => moves.some(({ to }) => to.kind === 'folder'));
  const agents = inAgentOrder(nesting.flatMap(({ source }) => source.agents));
  return [
    ...kept.map((move) => `${describeMove(move)}: it stays, because ${printableLine(move.cause)}.`),
    ...agents.flatMap((agent) => (isDelivering(workspace, agent) ? [] : (AGENTS[agent].nestingCaveat ?? []))),
  ];
}

export function smallnessCaution({ document }: InstructionFile, fileCount: number): string[] {
  if (document.lines.count >= SMALL.lines && fileCount >= SMALL.files) return [];
  const size = `${counted(document.lines.count, 'line')} of instructions for ${counted(fileCount, 'file')}`;
  return [`This is small (${size}): splitting saves little, and one file is easier to keep true.`];
}
