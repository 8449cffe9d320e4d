import { estimateTokenCount } from 'tokenx';

/** Longer texts are estimated from their first part, which keeps a huge file cheap. */
const SAMPLE_LENGTH = 200_000;

/** White space at the ends counts for nothing. */
export function estimateTokens(whole: string): number {
  const text = whole.trim();
  if (text.length <= SAMPLE_LENGTH) return estimateTokenCount(text);
  return Math.round((estimateTokenCount(text.slice(0, SAMPLE_LENGTH)) * text.length) / SAMPLE_LENGTH);
}
