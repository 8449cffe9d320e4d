// Which project a file speaks of.
import type { InstructionFile } from '../agents/instruction-files.js';

// Such a file describes the project that it will be copied into, is a tool's stock text, or tells of the past.
const NOT_ABOUT_TODAY =
  /(?:^|\/)(?:(?:(?:\w+[-_])?templates?|_*fixtures_*|testdata|scaffolds?|boilerplates?|archived?)\/|(?:assets|openspec|\.taskmaster)\/[^/]+$|CHANGELOG\.md$)/;

/** Whether it describes this repository as it is now. */
export function isAboutToday({ path }: InstructionFile): boolean {
  return !NOT_ABOUT_TODAY.test(path);
}

/** A skill, a slash command or a subagent, which is often written for any project. */
export function isPortable({ kind, path }: InstructionFile): boolean {
  return (
    kind === 'skill' ||
    kind === 'subagent' ||
    kind === 'prompt' ||
    /(?:^|\/)\.\w+\/(?:commands?|prompts|agents?)\//.test(path)
  );
}
