// What Gemini's read tool refuses, and how much of its result it keeps.
import { IgnoreRules } from '../../workspace/ignore-rules.js';
import { childOf, isInside, relativePath } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { oncePerPath } from '../common/cache.js';
import { cutLoad } from '../common/cut.js';
import type { Launch, Load, Remarks } from '../model.js';
import type { GeminiSettings } from './settings.js';

const MAX_RESULT_BYTES = 65_536;
/** The heading of the added context, and the note that closes a cut result. */
const FRAME_BYTES = 160;
const BLOCKED_PART = /(?:^|\/)(node_modules|\.git|\.env(?:\.(?!example$|sample$|template$|dist$)[^/]*)?)(?:\/|$)/;

const geminiIgnoreIn = oncePerPath((workspace, folder) => {
  const text = workspace.read(childOf(folder, '.geminiignore'))?.decoded.text;
  return new IgnoreRules((at) => (at === '' ? text : undefined));
});

/** Why Gemini refuses to read a real path, if it does. */
export function refusalOf(
  { workspace, startFolder }: Launch,
  settings: GeminiSettings,
  path: string,
): string | undefined {
  const folder = settings.workspaceFolders.find((candidate) => isInside(path, candidate));
  if (folder === undefined) return 'it lies outside the start folder';
  const blocked = BLOCKED_PART.exec(relativePath(folder, path))?.[1];
  if (blocked) return `its path has a ${blocked} part`;
  if (!isInside(path, startFolder)) return undefined;
  const hasGit = workspace.exists(childOf(workspace.root, '.git'));
  if (settings.respectsGitIgnore && hasGit && workspace.isIgnored(workspace.relative(path))) return 'git ignores it';
  const isListed = geminiIgnoreIn(workspace, startFolder).ignores(relativePath(startFolder, path));
  return settings.respectsGeminiIgnore && isListed ? '.geminiignore lists it' : undefined;
}

/** The file read comes first in the tool's result, and the instructions get what room is left. */
export function fitResult(workspace: Workspace, read: string, files: Load[][], remarks: Remarks): Load[] {
  const readBytes = workspace.read(read)?.bytes.length ?? 0;
  const message = `a read's result, with the instructions that it brings, is cut at 65,536 bytes`;
  const mend = readBytes > MAX_RESULT_BYTES / 4 ? 'read a small file of that folder first' : 'shorten the nested files';
  let room = MAX_RESULT_BYTES - FRAME_BYTES - readBytes;
  return files.flatMap((pieces) => {
    // Without a user the result must not depend on where the repository lies.
    const name = workspace.user ? pieces[0]?.path : workspace.relative(pieces[0]?.path ?? '');
    room -= `--- Context from: ${name} ---\n`.length;
    const kept = pieces.flatMap((piece) => {
      const before = room;
      room -= Buffer.byteLength(piece.text);
      if (room >= 0) return piece;
      if (before > 0)
        return { ...cutLoad(piece, before, { message, mend }), uncertain: 'the cut may fall some bytes off' };
      if (!piece.isContinuation) remarks.skipped.push({ path: piece.path, reason: 'over-budget', message, mend });
      return [];
    });
    room -= `\n--- End of Context from: ${name} ---\n\n`.length;
    return kept;
  });
}
