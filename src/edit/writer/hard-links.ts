import { lstatSync } from 'node:fs';
import { openRepository } from '../../workspace/open.js';
import { childOf } from '../../workspace/paths.js';
import type { Move } from './swap.js';

/**
 * A rename gives one name a new file and leaves its other names the old one. That is right for names outside
 * the repository, such as a backup's or a package store's. Names inside it are moved along.
 */
export function withHardLinks(root: string, moves: readonly Move[]): Move[] {
  const shared = new Map<string, Move>();
  for (const move of moves) {
    const identity = move.from.kind === 'file' && move.to.kind === 'file' && sharedIdentityOf(root, move.path);
    if (identity) shared.set(identity, move);
  }
  if (shared.size === 0) return [...moves];
  const planned = new Set(moves.map(({ path }) => path));
  const twins = openRepository(root).index.paths.flatMap((path) => {
    const move = planned.has(path) ? undefined : shared.get(sharedIdentityOf(root, path) ?? '');
    return move ? [{ ...move, path, twinOf: move.path }] : [];
  });
  return [...moves, ...twins];
}

function sharedIdentityOf(root: string, path: string): string | undefined {
  try {
    const { nlink, dev, ino } = lstatSync(childOf(root, path), { bigint: true });
    return nlink > 1n ? `${dev}:${ino}` : undefined;
  } catch {
    return undefined;
  }
}
