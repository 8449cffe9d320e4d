import type { SourceFile } from '../../workspace/source.js';
import type { Fault } from '../model.js';

type Details = Pick<Fault, 'message' | 'help' | 'fix'> & Partial<Pick<Fault, 'severity'>>;

/** A warning, unless the details say otherwise. */
export function faultAt(rule: Fault['rule'], file: SourceFile, offset: number, details: Details): Fault {
  return { rule, file, offset, severity: 'warning', ...details };
}

/** Agents keep a byte order mark in the text that they scan; the decoded text, in which faults sit, has none. */
export function decodedOffset(file: SourceFile, utf8Offset: number): number {
  return utf8Offset - (file.utf8.startsWith('\ufeff') ? 1 : 0);
}
