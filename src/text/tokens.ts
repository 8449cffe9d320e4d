import { estimateTokenCount } from 'tokenx';

/** Longer texts are estimated from their first part, which keeps a huge file cheap. */
const SAMPLE_LENGTH = 200_000;

export function estimateTokens(text: string): number {
  if (text.length <= SAMPLE_LENGTH) return estimateTokenCount(text);
  return Math.round((estimateTokenCount(text.slice(0, SAMPLE_LENGTH)) * text.length) / SAMPLE_LENGTH);
}
