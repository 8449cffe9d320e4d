import type { Root } from 'mdast';
import { oncePer } from '../text/collections.js';
import { Lines } from '../text/lines.js';
import type { SourceFile } from '../workspace/source.js';
import { parseMarkdown } from './markdown.js';

/** The text of a larger file is checked only up to the last line that ends before this many characters. */
export const MAX_DOCUMENT_LENGTH: number = 512 * 1024;

const MAX_STUB_LENGTH = 40;
let lastStub: { text: string; tree: Root } | undefined;

// A monorepo has the same one-line CLAUDE.md in every package.
function treeOfStub(text: string): Root {
  if (lastStub?.text !== text) lastStub = { text, tree: parseMarkdown(text) };
  return lastStub.tree;
}

/** A Markdown file as its author meant it, parsed once and on demand. All offsets are into `text`. */
export class Document {
  readonly text: string;
  /** The file goes on past `MAX_DOCUMENT_LENGTH`, so `text` is only its beginning and must never be written back. */
  readonly isPartial: boolean;
  #tree?: Root;
  #lines?: Lines;

  constructor(whole: string) {
    this.isPartial = whole.length > MAX_DOCUMENT_LENGTH;
    this.text = this.isPartial ? whole.slice(0, whole.lastIndexOf('\n', MAX_DOCUMENT_LENGTH) + 1) : whole;
  }

  get tree(): Root {
    this.#tree ??= this.text.length > MAX_STUB_LENGTH ? parseMarkdown(this.text) : treeOfStub(this.text);
    return this.#tree;
  }

  get lines(): Lines {
    this.#lines ??= new Lines(this.text);
    return this.#lines;
  }
}

export const documentOf: (file: SourceFile) => Document = oncePer((file) => new Document(file.decoded.text));
