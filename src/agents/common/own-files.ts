import type { FileKind, FilePattern } from '../model.js';

/** Files whose path, from some folder of the repository, matches `tail`. */
export function own(kind: FileKind, tail: RegExp): FilePattern {
  return { kind, pattern: new RegExp(`^((?:.*?/)??)(?:${tail.source})$`, tail.flags) };
}

export function misspelt(tail: RegExp): FilePattern {
  return { ...own('instructions', tail), isMisspelt: true };
}
