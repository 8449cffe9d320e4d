// A copy names its source in a comment of its front matter, which most agents never send to the model.
import { createHash } from 'node:crypto';
import { bodyOf } from '../../../agents/common/rule-format.js';
import { frontMatterOf } from '../../../document/front-matter.js';
import { oncePer } from '../../../text/collections.js';
import { lineEndOf, withLineEnd } from '../../../text/lines.js';
import { nameOf } from '../../../workspace/paths.js';
import type { SourceFile } from '../../../workspace/source.js';

/** The hashes are of how things stood when the two last agreed, so they tell which side has changed since. */
export interface CopyMark {
  /** From the root. */
  source: string;
  text: string;
  /** Of a rule's scope, or of the other files in a skill's folder. */
  restOfSource: string;
  restOfCopy: string;
}

const MARK = /^# agentbrief: copy of (.+) \(([\da-f]{10})-([\da-f]{4})([\da-f]{4})\)[ \t]*\r?\n/m;

export const copyMarkOf: (file: SourceFile) => CopyMark | undefined = oncePer(({ bytes, decoded }) => {
  const match = bytes[0] === 0x2d || decoded.hasBom ? MARK.exec(frontMatterOf(decoded.text)?.source ?? '') : null;
  const [, source, text = '', restOfSource = '', restOfCopy = ''] = match ?? [];
  return source === undefined ? undefined : { source, text, restOfSource, restOfCopy };
});

export function withoutMark(text: string): string {
  return text.replace(MARK, '');
}

export function withMark(text: string, mark: CopyMark): string {
  const plain = withoutMark(text);
  const at = frontMatterOf(plain)?.offset;
  const line = `# agentbrief: copy of ${mark.source} (${mark.text}-${mark.restOfSource}${mark.restOfCopy})\n`;
  const added = at === undefined ? `---\n${line}---\n` : line;
  return plain.slice(0, at ?? 0) + withLineEnd(added, lineEndOf(text)) + plain.slice(at ?? 0);
}

/** Three dashes would end the front matter for some agents. */
export function canBeNamed(source: string): boolean {
  return !/---|[\r\n]/.test(source);
}

/** Line ends and the blank lines at either end are no edit. */
export function tidied(text: string): string {
  return `${withLineEnd(text, '\n')
    .replace(/^(?:[ \t]*\n)+/, '')
    .trimEnd()}\n`;
}

export function hashOfText(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 10);
}

export function hashOfRest(rest: unknown): string {
  return hashOfText(JSON.stringify(rest)).slice(0, 4);
}

/** What a mark's `text` is the hash of: a rule's body, or all of a SKILL.md. */
export const sharedTextOf: (file: SourceFile) => string = oncePer((file) =>
  tidied(nameOf(file.real) === 'SKILL.md' ? withoutMark(file.decoded.text) : bodyOf(file)),
);

export function isUneditedCopy(file: SourceFile): boolean {
  const mark = copyMarkOf(file);
  return mark !== undefined && mark.text === hashOfText(sharedTextOf(file));
}
