import type { InstructionFile } from '../agents/instruction-files.js';
import { referencesOf } from '../references/extract.js';
import type { Mention } from '../references/paths/mention.js';
import { Resolver } from '../references/paths/resolver.js';
import { respell } from '../references/paths/respell.js';
import type { Project } from '../rules/project.js';
import type { Replacement } from '../text/lines.js';
import { childOf, isInside, parentOf, relativePath } from '../workspace/paths.js';
import { globsOf, importsOf } from './links.js';

/** Both are from the repository root. */
export interface Move {
  from: string;
  to: string;
}

/** The changes that keep a file's paths, imports and globs leading to the same files after these moves. */
export function editsForMoves(project: Project, file: InstructionFile, moves: readonly Move[]): Replacement[] {
  const moved = (path: string): string => {
    const move = moves.find(({ from }) => isInside(path, from));
    return move ? childOf(move.to, relativePath(move.from, path)) : path;
  };
  const { text } = file.document;
  const ownFolder = parentOf(file.path);
  const newFolder = parentOf(moved(file.path));
  const edits = [
    ...pathEdits(project, file, moved),
    ...importsOf(project.workspace, file).flatMap(({ start, end, base, target }) => {
      const path = relativePath(base === ownFolder ? newFolder : base, moved(target));
      if (path === relativePath(base, target) || /\s/.test(path)) return [];
      return { start, end, text: text.startsWith('./', start) && !path.startsWith('../') ? `./${path}` : path };
    }),
    ...globsOf(project, file).flatMap(({ start, text: pattern, base }) => {
      const literal = /[*?[{]/.test(pattern) ? parentOf(pattern.replace(/[*?[{].*/, '')) : pattern.replace(/\/$/, '');
      const path = relativePath(moved(base), moved(childOf(base, literal)));
      const canSay = literal !== '' && /^(?!\.\.)[\p{L}\p{N}./@_-]+$/u.test(path);
      return canSay && path !== literal ? { start, end: start + literal.length, text: path } : [];
    }),
  ].sort((a, b) => a.start - b.start);
  return edits.filter((edit, i) => edit.start >= (edits[i - 1]?.end ?? 0));
}

function pathEdits({ workspace }: Project, file: InstructionFile, moved: (path: string) => string): Replacement[] {
  const resolver = new Resolver(workspace, file);
  return referencesOf(file.document).paths.flatMap((mention) => {
    const target = resolver.resolve(mention);
    if (!target) return [];
    const { path, base } = target;
    const followsFile = base === parentOf(file.path) && isRelative(mention);
    const newBase = followsFile ? parentOf(moved(file.path)) : moved(base);
    if (relativePath(newBase, moved(path)) === relativePath(base, path)) return [];
    // An entry that left its folder would have to be drawn elsewhere in the diagram.
    if (mention.form === 'tree' && !isInside(moved(path), newBase)) return [];
    // A pattern leads to its folder, and keeps the rest.
    const pattern = workspace.index.hasFolder(path) ? (/[^/]*[*{].*$/.exec(mention.path)?.[0] ?? '') : '';
    const keepsBase = isRelative(mention) || mention.form === 'shell' || isInside(moved(path), newBase);
    return (
      respell(
        file.document.text,
        mention,
        keepsBase ? newBase : '',
        childOf(moved(path), pattern.replace(/\/$/, '')),
      ) ?? []
    );
  });
}

function isRelative({ form, path }: Mention): boolean {
  return (form === 'link' && !path.startsWith('/')) || /^\.\.?\//.test(path);
}
