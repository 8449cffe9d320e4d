import { inAgentOrder } from '../../agents/ids.js';
import type { InstructionFile } from '../../agents/instruction-files.js';
import { AGENTS } from '../../agents/registry.js';
import type { Paint } from '../../text/paint.js';
import { printableLine } from '../../text/printable.js';
import { counted, listed } from '../../text/words.js';
import { ADOPTED } from '../bridge/sources.js';
import type { Destination, Move } from './moves.js';
import { agentsWithoutScopedRules } from './scoped-forms.js';

const SMALL = { lines: 100, files: 100 };

function describeDestination(to: Destination): string {
  if (to.kind === 'folder') return `${to.folder}/AGENTS.md`;
  return to.kind === 'rule' ? `a scoped rule for ${listed(to.patterns)}` : `the skill ${to.name}`;
}

export function describeMove({ lines: [first, last], title, to }: Move): string {
  const place = first === last ? `line ${first}` : `lines ${first}-${last}`;
  return printableLine(`${place}${title ? ` "${title}"` : ''} → ${describeDestination(to)}`);
}

export function splitSummary(
  source: InstructionFile,
  moves: readonly Move[],
  isAdopted: boolean,
  paint: Paint,
): string[] {
  if (moves.length === 0) return [];
  return [
    ...(isAdopted
      ? [
          `The text of ${ADOPTED.names[0]} first moves to AGENTS.md, and ${AGENTS[ADOPTED.agent].name} goes on getting it.`,
        ]
      : []),
    paint.bold(`${counted(moves.length, 'passage')} of ${printableLine(source.path)} can move:`),
    ...moves.flatMap((move) => [
      `  ${describeMove(move)}`,
      paint.dim(`    ${printableLine(move.evidence.join('; ') || 'the plan says so')}`),
    ]),
  ];
}

/** What stays and why, and when splitting does not pay. */
export function splitCautions(
  source: InstructionFile,
  fileCount: number,
  moves: readonly Move[],
  kept: readonly Move[],
): string[] {
  const isNesting = moves.some(({ to }) => to.kind === 'folder');
  const lineCount = source.document.lines.count;
  const cautions = kept.map(
    (move) =>
      `${describeMove(move)}: it stays, because there are no scoped rules in ${listed(agentsWithoutScopedRules(source.agents))}.`,
  );
  if (lineCount < SMALL.lines || fileCount < SMALL.files) {
    const size = `${counted(lineCount, 'line')} of instructions for ${counted(fileCount, 'file')}`;
    cautions.push(`This is small (${size}): splitting saves little, and one file is easier to keep true.`);
  }
  if (isNesting) cautions.push(...inAgentOrder(source.agents).flatMap((agent) => AGENTS[agent].nestingCaveat ?? []));
  return cautions;
}
