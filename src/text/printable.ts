// Control characters drive a terminal, and direction marks reorder what it shows.
// A quoted line also shows what would be invisible in it.
const UNSAFE_IN_LINE = /[\p{Cc}\u200b\u2028-\u202e\u2060-\u2069\ufeff\u{e0000}-\u{e007f}]/gu;
const UNSAFE_IN_TEXT = /(?![\n\t]|\r\n)[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu;

function spellOut(character: string): string {
  return character.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** For a name or a quotation that must stay on its line. */
export function printableLine(text: string): string {
  return text.replace(UNSAFE_IN_LINE, spellOut);
}

/** Keeps line ends and tabs. */
export function printableText(text: string): string {
  return text.replace(UNSAFE_IN_TEXT, spellOut);
}
