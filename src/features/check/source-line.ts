import { isBinary } from '../../agents/instruction-files.js';
import { type Document, documentOf } from '../../document/document.js';
import type { Finding } from '../../rules/finding.js';
import { oncePer } from '../../text/collections.js';
import { Lines } from '../../text/lines.js';
import { maskSecrets } from '../../text/secrets.js';
import type { Workspace } from '../../workspace/workspace.js';

export type Place = Pick<Finding, 'file' | 'line' | 'column'>;

/** A line cut in two at a finding's column. */
export interface Quotation {
  before: string;
  after: string;
}

const maskedLinesOf = oncePer(({ text }: Document) => new Lines(maskSecrets(text)));

/** The text of a file that a finding names, unless there is none to read. */
export function documentAt(workspace: Workspace, file: string): Document | undefined {
  const source = workspace.read(workspace.absolute(file));
  return source && !isBinary(source) ? documentOf(source) : undefined;
}

/** The whole file is masked first, because one line of a private key does not look like one. */
export function quotationOf(workspace: Workspace, { file, line, column }: Place): Quotation | undefined {
  const document = documentAt(workspace, file);
  const masked = document && maskedLinesOf(document).textOf(line);
  if (!document || !masked?.trim()) return undefined;
  // A mask before the column has moved it, but not its distance from the end of the line.
  const original = document.lines.textOf(line);
  const isUnmoved = masked.startsWith(original.slice(0, column - 1));
  const split = isUnmoved ? column - 1 : Math.max(0, column - 1 + masked.length - original.length);
  return { before: masked.slice(0, split), after: masked.slice(split) };
}
