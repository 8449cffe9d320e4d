import type { AgentId } from '../../agents/ids.js';
import type { InstructionFile } from '../../agents/instruction-files.js';
import type { Paint } from '../../text/paint.js';
import { printableLine } from '../../text/printable.js';
import { counted, listed } from '../../text/words.js';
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
    ...(isAdopted ? ['The text of CLAUDE.md first moves to AGENTS.md, and Claude Code goes on getting it.'] : []),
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
  const has = (agent: AgentId): boolean => source.agents.includes(agent);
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
  if (isNesting && has('codex')) {
    cautions.push(
      "Codex started at the root never loads nested files: it gets only the root's index and has to open them. If you start it there, keep what matters in the root.",
    );
  }
  if (isNesting && has('kiro'))
    cautions.push('Kiro is documented to load every nested AGENTS.md at start, so for Kiro nested files save nothing.');
  return cautions;
}
