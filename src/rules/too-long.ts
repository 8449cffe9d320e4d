import { isSample } from '../agents/catalog.js';
import { folderOf, type InstructionFile } from '../agents/instruction-files.js';
import { splitLines, withLineEnd } from '../text/lines.js';
import { LARGE_FILE_BYTES } from '../text/sizes.js';
import { formatNumber } from '../text/words.js';
import { FILE_START, type Report, type Rule } from './rule.js';

const ROOT_LINES = 150;
const OTHER_LINES = 200;

export const tooLong: Rule = {
  id: 'too-long',
  summary: 'A root file over 150 lines, or any file over 200 lines or 10 KB.',
  needs: 'file',
  knownBy: 'file',
  *check(file): Iterable<Report> {
    const isRoot = file.kind === 'instructions' && folderOf(file) === '';
    const excess = excessOf(file, isRoot ? ROOT_LINES : OTHER_LINES);
    // A subagent's text is paid for in its own session, not in the main one.
    if (!excess || file.kind === 'subagent' || isSample(file.path)) return;
    yield {
      file: file.path,
      ...FILE_START,
      agents: file.agents,
      severity: 'hint',
      message: `${excess}, and all of it costs tokens whenever it is loaded`,
      help: isRoot
        ? 'agentbrief split shows what could move to folders, scoped rules and skills'
        : 'move reference material to a file that agents read when they need it, and link to that',
    };
  },
};

function excessOf({ source, document }: InstructionFile, maxLines: number): string | undefined {
  const bytes = document.isPartial ? source.bytes.length : portableSizeOf(document.text);
  if (bytes > LARGE_FILE_BYTES) return `this file has ${formatNumber(bytes)} bytes, over 10 KB`;
  const lines = splitLines(document.text.trimEnd()).length;
  return lines > maxLines ? `this file has ${formatNumber(lines)} lines, over ${maxLines}` : undefined;
}

/** As UTF-8 with LF, so that every checkout and editor gives the same answer. */
function portableSizeOf(text: string): number {
  return Buffer.byteLength(text.includes('\r') ? withLineEnd(text, '\n') : text);
}
