// Pieces that several agents' rule formats share.
import { frontMatterOf } from '../../document/front-matter.js';
import type { SourceFile } from '../../workspace/source.js';

export function bodyOf({ decoded: { text } }: SourceFile): string {
  return text.slice(frontMatterOf(text)?.bodyOffset ?? 0);
}

/** A block list of quoted texts, to follow a key's colon. */
export function yamlList(items: readonly string[]): string {
  return items.map((item) => `\n  - ${JSON.stringify(item)}`).join('');
}

/** A pattern without a slash, for a dialect in which it matches a file's name in any folder. */
export function atAnyDepth(pattern: string): string {
  return pattern.includes('/') ? pattern : pattern.replace(/^!?/, '$&**/');
}
