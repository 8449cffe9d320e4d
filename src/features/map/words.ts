// What the terminal and the page both say of the map. Nothing here needs Node.
import { counted, formatRoughly } from '../../text/words.js';
import type { MappedFolder, StartCost } from './model.js';

export type Trouble = 'cut' | 'missed' | 'twice';

/** The worst first. */
export const TROUBLES: Record<Trouble, { sign: string; meaning: string }> = {
  cut: { sign: 'cut', meaning: 'text is lost at a limit' },
  missed: { sign: '!', meaning: 'a file is passed over' },
  twice: { sign: '×2', meaning: 'text arrives twice' },
};

export function troubleOf(cost: StartCost): Trouble | undefined {
  return (Object.keys(TROUBLES) as Trouble[]).find((trouble) => cost[trouble].length > 0);
}

/** As in "AGENTS.md, CLAUDE.md, 3 rules". */
export function describeFiles({ path, files }: MappedFolder): string {
  const names = files.filter(({ kind }) => kind === 'instructions').map((file) => pathBelow(path, file.path));
  const counts = (['rule', 'skill', 'subagent', 'prompt', 'import'] as const).flatMap((kind) => {
    const { length } = files.filter((file) => file.kind === kind);
    return length > 0 ? counted(length, kind) : [];
  });
  return [...names, ...counts].join(', ') || (files.length > 0 ? 'settings' : '');
}

/** A path as seen from a folder of the map, if it lies inside it. */
export function pathBelow(folder: string, path: string): string {
  return path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : path;
}

/** As in "1.2k–1.9k", or one figure where both ends read the same. */
export function rangeOf(values: readonly number[]): string {
  const sorted = values.toSorted((a, b) => a - b);
  const [least, most] = [formatRoughly(sorted[0] ?? 0), formatRoughly(sorted.at(-1) ?? 0)];
  return least === most ? least : `${least}–${most}`;
}
