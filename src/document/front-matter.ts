export interface FrontMatter {
  /** The text between the two "---" lines. */
  source: string;
  /** Where `source` starts. */
  offset: number;
  /** Where the text after the block starts. */
  bodyOffset: number;
}

/** Front matter in its usual form: between two "---" lines at the very top. Some agents read it otherwise. */
export function frontMatterOf(text: string): FrontMatter | undefined {
  const offset = /^---[ \t]*\r?\n/.exec(text)?.[0].length;
  if (offset === undefined) return undefined;
  const closing = /^---[ \t]*(?:\r?\n|$)/m.exec(text.slice(offset));
  if (!closing) return undefined;
  const end = offset + closing.index;
  return { source: text.slice(offset, end), offset, bodyOffset: end + closing[0].length };
}

/** Where a top-level key stands in a file's text; 0 when it is absent. */
export function keyOffsetOf(text: string, key: string): number {
  return Math.max(0, text.search(new RegExp(`^${key}[ \\t]*:`, 'm')));
}
