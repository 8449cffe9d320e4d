import type { MarkdownNode } from '../../document/markdown.js';
import type { Span } from '../../text/lines.js';

/** Something in a document that is spelt like a path. The span is the path alone, without ":12" or "#part". */
export interface Mention extends Span {
  form: 'code' | 'link' | 'prose' | 'shell' | 'tree';
  /** With "/" for "\" and escapes undone. It keeps a leading "./" or "/", a closing "/", wildcards and placeholders. */
  path: string;
  /** The paragraph, heading, table cell, link definition or code block that holds it. */
  block: MarkdownNode;
  /** The tree entry or `cd` that it is relative to. */
  under?: Mention | undefined;
  /**
   * To a shell command: a program or file that it needs, a folder that it enters, an argument of a development tool,
   * an argument of any other program, a file that it writes, or what else need not exist.
   */
  use?: 'input' | 'enter' | 'argument' | 'sample' | 'output' | 'other' | undefined;
  /** Where a link's text repeats its path or its name. */
  label?: Span | undefined;
}
