import { stripBom } from '../../text/encoding.js';
import type { SourceFile } from '../../workspace/source.js';

// The block ends at the next "---", even in mid-line.
const FRONT_MATTER = /^(---\s*?\n)([\s\S]*?)---\s*/;

export interface Header {
  /** With its dashes, and the white space after it. */
  block: string;
  frontMatter: { source: string; offset: number } | undefined;
}

/** Apart from the rest of a file's reading, because the hook's script cannot hold the Markdown parser. */
export function headerOf(file: SourceFile): Header {
  const [block = '', opening = '', source] = FRONT_MATTER.exec(stripBom(file.utf8)) ?? [];
  return { block, frontMatter: source === undefined ? undefined : { source, offset: opening.length } };
}
