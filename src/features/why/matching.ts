// How `why` finds words and lines. The map's page runs this too, so it imports nothing of Node.

const MARKS = '[*_`]{0,3}';
const ALIKE = ["'‘’", '"“”', '-‐‑–—'];

/** Finds these words in any letter case, across line breaks, Markdown's marks and either kind of quote. */
export function patternFor(words: string): RegExp | undefined {
  const parts = words
    .normalize('NFC')
    .split(/[\s*_`]+/)
    .filter(Boolean);
  if (parts.length === 0) return undefined;
  return new RegExp(parts.map((part) => part.replace(/[^\p{L}\p{N}]/gu, asPattern)).join('[\\s*_`>]+'), 'giu');
}

// A mark may stand on either side of punctuation, as in **Note**: and `a`.
function asPattern(character: string): string {
  const spellings = [...(ALIKE.find((group) => group.includes(character)) ?? character)];
  return `${MARKS}[${spellings.map((one) => `\\u{${one.codePointAt(0)?.toString(16)}}`).join('')}]${MARKS}`;
}

export const LEFT_OUT = 'the file loads, but without this line: it is front matter or an HTML comment';

/** Whether a line of a file is in none of the texts that an agent gets of it. */
export function isLeftOut(line: string, texts: readonly string[]): boolean {
  const text = line.split(/<!--.*?-->/).find((part) => part.trim()) ?? line;
  // A line with an import is rewritten or split, so it cannot be looked for as it stands.
  return !/@|#\[\[/.test(text) && !texts.some((loaded) => loaded.includes(text.trim()));
}
