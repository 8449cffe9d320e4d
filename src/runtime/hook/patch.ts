// The files that a patch names. Only headers are read, so a patch with faulty hunks is judged too.
import { pathFrom } from './disk.js';
import type { Change } from './effects.js';

const ENVELOPE_HEADER = /^[ \t]*\*\*\* (Add File|Update File|Delete File|Move to): (.+)$/gm;
const FILE_HEADERS = /^--- ([^\t\r\n]+).*\r?\n\+\+\+ ([^\t\r\n]+)/gm;
// A binary or an empty file has this header alone.
const GIT_HEADER = /^diff --git (a\/(.+)) b\/\2$/gm;
const RENAME_HEADER = /^(?:rename from|rename to|copy to) (.+)$/gm;

/** For the format of `apply_patch`, a tool of several agents. */
export function envelopeChanges(patch: string, cwd: string): Change[] {
  return [...patch.matchAll(ENVELOPE_HEADER)].map(([, header, name = '']) => ({
    path: pathFrom(cwd, name.trim()),
    action: header === 'Delete File' ? 'remove' : 'write',
  }));
}

/** The names in a unified diff, without their first `strip` folders. */
export function unifiedDiffNames(diff: string, strip: number): string[] {
  const unquoted = (name = ''): string => name.replace(/^"(.*)"$/, '$1');
  const prefixed = [
    ...[...diff.matchAll(FILE_HEADERS)].flatMap(([, before, after]) => [before, after]),
    ...[...diff.matchAll(GIT_HEADER)].map(([, name]) => name),
  ];
  return [
    ...prefixed.filter((name) => name !== '/dev/null').map((name) => unquoted(name).split('/').slice(strip).join('/')),
    ...[...diff.matchAll(RENAME_HEADER)].map(([, name]) => unquoted(name)),
  ];
}
