import { estimateTokenCount } from 'tokenx';
import { remembered } from './collections.js';

/** Longer texts are estimated from their first part, which keeps a huge file cheap. */
const SAMPLE_LENGTH = 200_000;

export function estimateTokens(text: string): number {
  if (text.length <= SAMPLE_LENGTH) return estimateTokenCount(text);
  return Math.round((estimateTokenCount(text.slice(0, SAMPLE_LENGTH)) * text.length) / SAMPLE_LENGTH);
}

/** `estimateTokens` that counts each text once, also where some agents trim its end and others do not. */
export function tokenCounter(): (text: string) => number {
  const counts = new Map<string, number>();
  const count = (text: string): number => remembered(counts, text, countAnew);
  const countAnew = (text: string): number => {
    const trimmed = text.trimEnd();
    if (trimmed.length === text.length || text.length > SAMPLE_LENGTH) return estimateTokens(text);
    // What white space costs depends only on the character before it.
    const last = trimmed.slice(-1);
    return count(trimmed) + estimateTokens(last + text.slice(trimmed.length)) - estimateTokens(last);
  };
  return count;
}
