import { isInside, nameOf } from '../../workspace/paths.js';
import type { SourceFile } from '../../workspace/source.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { Remarks, Skip } from '../model.js';

/** Reads a file that an agent looks for. What is there but of no use is noted as skipped. */
export function readCandidate(workspace: Workspace, path: string, remarks: Remarks): SourceFile | undefined {
  const file = workspace.read(path);
  if (file) return file;
  const { kind, real, linkTarget } = workspace.resolve(path);
  if (kind === 'missing' || (linkTarget === undefined && (kind === 'outside' || kind === 'loop'))) return undefined;
  if (kind === 'outside') remarks.skipped.push({ path, reason: 'external', message: 'it links out of the repository' });
  else if (kind === 'dangling' || kind === 'loop') {
    const message = `it links to ${linkTarget}, which ${kind === 'loop' ? 'leads in a circle' : 'does not exist'}`;
    remarks.skipped.push({ path, reason: 'broken-link', message, help: 'point the link at a file, or delete it' });
  } else {
    remarks.skipped.push({ path, reason: 'unreadable', message: workspace.unreadable.get(real) ?? 'it is a folder' });
  }
  return undefined;
}

/** The repository alone cannot show that of a path outside it, or of one that git ignores. */
export function isProvablyMissing(workspace: Workspace, path: string): boolean {
  const { kind, real } = workspace.resolve(path);
  if (kind !== 'missing' && kind !== 'dangling') return false;
  if (workspace.user) return true;
  const relative = workspace.relative(real);
  return isInside(real, workspace.root) && !workspace.isIgnored(relative) && !workspace.index.isSealed(relative);
}

export function isBlank(text: string): boolean {
  return !/\S/.test(text);
}

export function emptySkip(path: string): Skip {
  return { path, reason: 'empty', message: 'it holds no text for the model' };
}

export function duplicateSkip(workspace: Workspace, path: string, by: string): Skip {
  return { path, reason: 'duplicate', by, message: `the same text arrives as ${workspace.relative(by)}` };
}

/** Notes the files that lose to `winner` where an agent takes only one. */
export function skipLosers(workspace: Workspace, winner: string, losers: readonly string[], remarks: Remarks): void {
  for (const path of losers) {
    const file = workspace.read(path);
    if (!file) continue;
    const by = workspace.relative(winner);
    const help = `move what is still needed from ${nameOf(path)} into ${by}, or delete one of the two`;
    const isSame = workspace.read(winner)?.bytes.equals(file.bytes);
    const shadowed: Skip = { path, reason: 'shadowed', by: winner, message: `${by} takes its place`, help };
    remarks.skipped.push(isSame ? duplicateSkip(workspace, path, winner) : shadowed);
  }
}
