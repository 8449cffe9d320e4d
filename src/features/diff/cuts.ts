// A byte budget cuts anywhere, also in the middle of a line or among equal lines, so cuts are compared by the byte.
import type { Trace } from '../../agents/model.js';
import { Lines, splitLines } from '../../text/lines.js';
import type { SourceFile } from '../../workspace/source.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { TracePair } from './costs.js';
import type { TextChange } from './model.js';

/** How much of a file gets past the budget. */
interface Share {
  keptBytes: number;
  cause?: string | undefined;
  mend?: string | undefined;
}

/** For each unchanged file whose cut has moved in a start folder: the text between the old cut and the new one. */
export function movedCuts(
  before: Workspace,
  after: Workspace,
  { folder, was, is }: TracePair,
  tokensOf: (text: string) => number,
): TextChange[] {
  return [...new Set([...cutPathsIn(was), ...cutPathsIn(is)])].flatMap((path): TextChange[] => {
    const [oldFile, file] = [before.read(path), after.read(path)];
    if (!oldFile || !file?.bytes.equals(oldFile.bytes)) return [];
    const [old, now] = [shareOf(was, path, oldFile), shareOf(is, path, file)];
    if (!old || !now) return [];
    const [less, more] = now.keptBytes < old.keptBytes ? [now, old] : [old, now];
    const text = file.bytes.toString('utf8', less.keptBytes, more.keptBytes);
    if (text.trim() === '') return [];
    const blankStart = text.slice(0, text.search(/\S/));
    const lead = file.bytes.toString('utf8', 0, less.keptBytes) + blankStart;
    return [
      {
        kind: less === now ? 'lost' : 'gained',
        path: after.relative(file.real),
        edited: false,
        line: new Lines(lead).positionAt(lead.length).line,
        lines: splitLines(text).filter((line) => line.trim() !== '').length,
        tokens: tokensOf(text),
        timing: 'start',
        startFolders: [folder || '.'],
        cause: less.cause,
        mend: less === now ? now.mend : undefined,
      },
    ];
  });
}

function cutPathsIn({ start, skipped }: Trace): string[] {
  const cut = start.filter(({ truncated }) => truncated);
  return [...cut, ...skipped.filter(({ reason }) => reason === 'over-budget')].map(({ path }) => path);
}

/** Undefined when something other than the budget keeps the file away. */
function shareOf({ start, skipped }: Trace, path: string, file: SourceFile): Share | undefined {
  const load = start.find((one) => one.path === path);
  if (load) {
    const { keptBytes = file.bytes.length, message, help: mend } = load.truncated ?? {};
    return { keptBytes, cause: message, mend };
  }
  const skip = skipped.find((one) => one.path === path && one.reason === 'over-budget');
  return skip && { keptBytes: 0, cause: skip.message, mend: skip.help };
}
