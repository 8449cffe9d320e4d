import { replaceSpans, type Span } from './lines.js';

export interface Secret extends Span {
  /** What it looks like, as in "GitHub token". */
  kind: string;
}

const SHAPES: [kind: string, pattern: RegExp][] = [
  ['GitHub token', /\bgh[pousr]_[A-Za-z0-9]{36,255}\b/g],
  ['AWS access key', /\b(?:AKIA|ASIA)[A-Z2-7]{16}\b/g],
];

/** In order of position, without overlaps. */
export function findSecrets(text: string): Secret[] {
  return SHAPES.flatMap(([kind, pattern]) =>
    [...text.matchAll(pattern)].map((match) => ({ kind, start: match.index, end: match.index + match[0].length })),
  ).sort((a, b) => a.start - b.start);
}

export function maskSecrets(text: string): string {
  return replaceSpans(
    text,
    findSecrets(text).map((secret) => ({ ...secret, text: '[masked]' })),
  );
}
