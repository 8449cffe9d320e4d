import { printableText } from './printable.js';
import { maskSecrets } from './secrets.js';

const STYLES = { reset: 0, bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 };

export type Paint = Record<Exclude<keyof typeof STYLES, 'reset'>, (text: string) => string>;

// Paint marks text with Unicode noncharacters. They become escape codes only after users' own have been defused.
const FIRST_MARK = 0xfdd0;
const MARKS = /[\ufdd0-\ufdd6]/g;

function markOf(style: keyof typeof STYLES): string {
  return String.fromCharCode(FIRST_MARK + Object.keys(STYLES).indexOf(style));
}

export function createPaint(hasColour: boolean): Paint {
  const brush =
    (style: keyof Paint) =>
    (text: string): string =>
      hasColour && text ? markOf(style) + text + markOf('reset') : text;
  return {
    bold: brush('bold'),
    dim: brush('dim'),
    red: brush('red'),
    green: brush('green'),
    yellow: brush('yellow'),
    cyan: brush('cyan'),
  };
}

/** The last step before a terminal: secrets masked, control characters spelt out, paint turned into colour. */
export function forTerminal(text: string, hasColour: boolean): string {
  if (!hasColour) return printableText(maskSecrets(text));
  const codes = Object.values(STYLES);
  return printableText(maskSecrets(text)).replace(MARKS, (mark) => `\x1b[${codes[mark.charCodeAt(0) - FIRST_MARK]}m`);
}

export function withoutPaint(text: string): string {
  return text.replace(MARKS, '');
}
