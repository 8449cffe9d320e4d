import type { InstructionFile } from '../../../agents/instruction-files.js';
import { oncePerPair } from '../../../text/collections.js';
import { estimateTokens } from '../../../text/tokens.js';
import type { Workspace } from '../../../workspace/workspace.js';
import { obstacleTo, pagePathOf, pointerTo } from '../destinations.js';
import type { Chain } from './limits.js';
import { type Passage, passagesOf } from './passages.js';

/** A move that can be chosen. */
export interface Option extends Passage {
  source: InstructionFile;
}

const GENERATED = /<!--[^>]*\b(?:(?:auto-?)?generated (?:by|from)|do not edit)\b|^# agentbrief: copy of /im;

/** The passages of a file that can go to a skill or a page. */
export function onRequestOptionsOf(workspace: Workspace, source: InstructionFile): Option[] {
  if (!isMovable(source)) return [];
  return passagesOf(source.document)
    .filter(({ move }) => !obstacleTo(workspace, source, move.to))
    .map((passage) => ({ ...passage, source }));
}

/** The next run of a generator would bring the text back. */
export function isMovable({ document }: InstructionFile): boolean {
  return !document.isPartial && !GENERATED.test(document.text.slice(0, 500));
}

/** What leaves the file, less the heading and the line that are left or added. */
export const savingOf: (option: Option, unit: Chain['unit']) => number = oncePerPair(({ source, move, text }, unit) => {
  const { to, title } = move;
  const path = to.kind === 'folder' ? `${to.folder}/AGENTS.md` : `.agents/skills/${to.name}/SKILL.md`;
  const pointer = to.kind === 'page' ? pointerTo(source, pagePathOf(source, to.name), to.when) : `- \`${path}\`:`;
  const sizeOf = unit === 'bytes' ? Buffer.byteLength : estimateTokens;
  return sizeOf(text) - sizeOf(`## ${title}\n\n${pointer}\n\n`);
});
