// What Gemini's read tool refuses, and how much of its result it keeps.
import { markedFolderOf } from '../../workspace/git-root.js';
import { IgnoreRules } from '../../workspace/ignore-rules.js';
import { childOf, isInside, relativePath } from '../../workspace/paths.js';
import type { SourceFile } from '../../workspace/source.js';
import type { Workspace } from '../../workspace/workspace.js';
import { oncePerPath } from '../common/cache.js';
import { cutLoad } from '../common/cut.js';
import type { Launch, Load, Remarks } from '../model.js';
import type { GeminiSettings } from './settings.js';

const MAX_RESULT_BYTES = 65_536;
const HEADING = '\n\n--- Newly Discovered Project Context ---\n';
const ENDING = '\n--- End Project Context ---';
/** The note that closes a cut result names a file in the user's folder, so its length is a typical one. */
const CUT_NOTE_BYTES = 230;
const MAX_LINES = 2000;
const MAX_LINE_LENGTH = 2000;
/** Above a file of which only a part is shown. */
const PARTIAL_NOTE_BYTES = 305;
const BLOCKED_PART = /(?:^|\/)(node_modules|\.git|\.env(?:\.(?!example$|sample$|template$|dist$)[^/]*)?)(?:\/|$)/i;

// Gemini reads ignore files from the start folder down, never those above it.
const ignoreRulesOf = (
  textIn: (read: (path: string) => string, at: string) => string,
): ((workspace: Workspace, top: string) => IgnoreRules) =>
  oncePerPath((workspace, top) => {
    const read = (path: string): string => workspace.read(childOf(top, path))?.utf8 ?? '';
    return new IgnoreRules((at) => inAnyCase(textIn(read, at)));
  });
const geminiIgnoreIn = ignoreRulesOf((read, at) => (at === '' ? read('.geminiignore') : ''));
const gitIgnoreIn = ignoreRulesOf(
  (read, at) => `${at === '' ? read('.git/info/exclude') : ''}\n${read(childOf(at, '.gitignore'))}`,
);

/** Gemini's patterns ignore letter case, and git's do not. */
function inAnyCase(patterns: string): string {
  const either = (part: string): string => (part.length > 1 ? part : `[${part.toLowerCase()}${part.toUpperCase()}]`);
  return patterns.replace(/\[[^\]\n]*\]|\\.|[a-z]/gi, either);
}

/** Why Gemini refuses to read a path, if it does. */
export function refusalOf(
  { workspace, startFolder }: Launch,
  settings: GeminiSettings,
  asGiven: string,
): string | undefined {
  const { real, linkTarget } = workspace.resolve(asGiven);
  const folder = settings.workspaceFolders.find((candidate) => isInside(real, candidate));
  if (folder === undefined || (linkTarget && !isInside(real, startFolder))) return 'it lies outside the start folder';
  const blocked = BLOCKED_PART.exec(relativePath(folder, real))?.[1];
  if (blocked) return `its path has a ${blocked} part`;
  const isListedIn = (rules: IgnoreRules): boolean =>
    [asGiven, real].some((path) => isInside(path, startFolder) && rules.ignores(relativePath(startFolder, path)));
  const hasGit = markedFolderOf(workspace, startFolder, ['.git']) !== undefined;
  if (settings.respectsGitIgnore && hasGit && isListedIn(gitIgnoreIn(workspace, startFolder))) return 'git ignores it';
  const isListed = settings.respectsGeminiIgnore && isListedIn(geminiIgnoreIn(workspace, startFolder));
  return isListed ? '.geminiignore lists it' : undefined;
}

/** How much of a result the file itself takes. Gemini shows its first 2,000 lines, and 2,000 characters of each. */
function shownBytes(file: SourceFile | undefined): number {
  if (!file || file.decoded.text.slice(0, 4096).includes('\0')) return 0;
  const lines = file.decoded.text.split(/\r?\n/, MAX_LINES + 1);
  const shown = lines
    .slice(0, MAX_LINES)
    .map((line) => (line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH)}... [truncated]` : line));
  const isPartial = lines.some((line, i) => line !== shown[i]);
  return Buffer.byteLength(shown.join('\n')) + (isPartial ? PARTIAL_NOTE_BYTES : 0);
}

/** The file read comes first in the tool's result, and the instructions get what room is left. */
export function fitResult(workspace: Workspace, read: string, files: Load[][], remarks: Remarks): Load[] {
  const readBytes = shownBytes(workspace.read(read));
  const wrapped = files
    .filter((pieces) => pieces.length > 0)
    .map((pieces) => {
      // Without a user the result must not depend on where the repository lies.
      const name = workspace.user ? pieces[0]?.path : workspace.relative(pieces[0]?.path ?? '');
      return { pieces, opening: `--- Context from: ${name} ---\n`, closing: `\n--- End of Context from: ${name} ---` };
    });
  const whole = wrapped.map(
    ({ pieces, opening, closing }) => opening + pieces.map(({ text }) => text).join('') + closing,
  );
  if (readBytes + Buffer.byteLength(HEADING + whole.join('\n\n') + ENDING) <= MAX_RESULT_BYTES) return files.flat();

  const message = `a read's result, with the instructions that it brings, is cut at 65,536 bytes`;
  const help = readBytes > MAX_RESULT_BYTES / 4 ? 'read a small file of that folder first' : 'shorten the nested files';
  let room = MAX_RESULT_BYTES - CUT_NOTE_BYTES - HEADING.length - readBytes;
  return wrapped.flatMap(({ pieces, opening, closing }) => {
    room -= Buffer.byteLength(opening);
    const kept = pieces.flatMap((piece) => {
      const before = room;
      room -= Buffer.byteLength(piece.text);
      if (room >= 0) return piece;
      if (before > 0)
        return { ...cutLoad(piece, before, { message, help }), uncertain: 'the cut may fall some bytes off' };
      if (!piece.isContinuation) remarks.skipped.push({ path: piece.path, reason: 'over-budget', message, help });
      return [];
    });
    room -= Buffer.byteLength(`${closing}\n\n`);
    return kept;
  });
}
