// The units in which a reviewer reads an instruction file: sentences, table rows and lines of code.
import type { Document } from '../../document/document.js';
import { type MarkdownNode, spanOf, visit } from '../../document/markdown.js';
import { surroundingsOf } from '../../document/outline.js';
import { gistOf, sentencesIn } from '../../document/sentences.js';
import { splitLines } from '../../text/lines.js';
import { maskWordsFrom } from '../../text/secrets.js';

export interface Statement {
  /** On one line, with secrets masked. */
  text: string;
  /** The same for statements that differ only in wrapping and emphasis. */
  key: string;
  line: number;
  /** 2 forbids something, 1 advises against it, and 0 does neither. */
  force: number;
}

const FORBIDS =
  /\b(?:never|(?:do|must|may|shall) not|don['’]t|mustn['’]t|cannot|forbidden|prohibited|not allowed|under no|nunca|jamais|niemals)\b|^\W*no \w|禁止|不要|严禁|不得|しないで|금지|никогда|нельзя|запрещ|❌/i;
const DISCOURAGES =
  /\b(?:avoid|should not|shouldn['’]t|try not|prefer not|discouraged|évite[rz]|vermeide\w*)\b|避免|避け|избега/i;
const EXCEPTION = /\b(?:unless|except|without|if|when|where|until|usually|generally|normally)\b/gi;

export function statementsOf(document: Document): Statement[] {
  const { text, tree, lines } = document;
  const statements: Statement[] = [];
  const add = (words: string, line: number, force: number, key = gistOf(words)): void => {
    if (key.trim() === '') return;
    statements.push({
      text: maskWordsFrom(document, words)
        .replace(/\s*\n[\s>]*|\s+/g, ' ')
        .trim(),
      key,
      line,
      force,
    });
  };
  visit(tree, (node) => {
    if (node.type === 'root') return true;
    const { start, end } = spanOf(node);
    const { line } = lines.positionAt(start);
    const own = text.slice(start, end);
    if (node.type === 'paragraph') {
      const inherited = inheritedForceOf(document, node);
      for (const sentence of sentencesIn(text, node).filter((each) => !/^(?:@\S+\s*)+$/.test(each.text))) {
        add(sentence.text, lines.positionAt(sentence.start).line, forceOf(sentence.text) || inherited);
      }
    } else if (node.type === 'tableRow') add(own, line, forceOf(own), gistOf(own.replace(/\s*\|\s*/g, '|')));
    else if (node.type === 'code') {
      const first = line + Number(/^(?:```|~~~)/.test(own));
      for (const [i, code] of splitLines(node.value).entries()) add(code, first + i, 0, code.trim());
    }
    return !['paragraph', 'tableRow', 'heading'].includes(node.type);
  });
  return statements;
}

/** Whether new words forbid less than the old ones did, or allow for a further case. */
export function isWeakened(old: Statement, now: Statement): boolean {
  const exceptionsIn = ({ text }: Statement): number => text.match(EXCEPTION)?.length ?? 0;
  return now.force < old.force || (old.force > 0 && exceptionsIn(now) > exceptionsIn(old));
}

function forceOf(words: string): number {
  const prose = words.replace(/`[^`]*`/g, 'x').replace(/[*_]/g, '');
  return FORBIDS.test(prose) ? 2 : Number(DISCOURAGES.test(prose));
}

// As for the items under "Never:" or "## Don't".
function inheritedForceOf(document: Document, block: MarkdownNode): number {
  const { headings, leadIns } = surroundingsOf(document, block);
  const labels = [...leadIns.filter((leadIn) => leadIn.endsWith(':')), ...headings.slice(0, 1)];
  return Math.max(
    0,
    ...labels.filter((label) => label.length < 40 && !/\bdo['’]?s?\b.*\bdon/i.test(label)).map(forceOf),
  );
}
