import { createHash } from 'node:crypto';

const ALPHANUMERIC = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';

/** Random-looking text that is the same on every run, so that no key-shaped string sits in the repository. */
export function noise(length: number, alphabet = ALPHANUMERIC, seed = '') {
  const bytes = createHash('shake256', { outputLength: length }).update(`${length}${seed}`).digest();
  return [...bytes].map((byte) => alphabet[byte % alphabet.length]).join('');
}

export const GITHUB_TOKEN = `ghp_${noise(36)}`;
