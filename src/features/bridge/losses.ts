import { wordingOf } from '../../agents/delivery.js';
import { compareDeliveries } from '../../agents/delivery-changes.js';
import type { AgentId } from '../../agents/ids.js';
import type { Workspace } from '../../workspace/workspace.js';
import { ownPathsOf, type Site } from './places.js';

type LineTest = (path: string, line: string) => boolean;

/** Such a line is spelt anew when it moves, or when its import would double a text. */
const POINTS_TO_A_FILE = /@\S|\][(:]|^\S+\.md$/;

/** Whether, from any start folder, a line that reached the agent no longer does. */
export function losesText(before: Workspace, after: Workspace, agent: AgentId, isAtStake?: LineTest): boolean {
  // A file in UTF-16 arrives as noise.
  const isText = (line: string): boolean => !POINTS_TO_A_FILE.test(line) && !line.includes('\0');
  return compareDeliveries(before, after, agent).changes.some(
    ({ kind, path, lines }) =>
      kind === 'lost' && lines.some((line) => isText(line) && (isAtStake?.(path, line) ?? true)),
  );
}

/** Whoever names a strategy accepts what it misses of AGENTS.md, but not the loss of hand-written text. */
export function handWrittenIn(sites: readonly Site[]): LineTest {
  const own = ownPathsOf(sites);
  const shared = wordingOf(sites.map(({ source }) => source).join('\n'));
  return (path, line) => own.has(path) && !shared.has(line);
}
