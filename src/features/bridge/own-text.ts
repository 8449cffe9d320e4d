// Changes to a hand-written CLAUDE.md or GEMINI.md. None takes away a word that its agent would then lack.

import { unescape as unescapeUrl } from 'node:querystring';
import type { ImportSite } from '../../agents/common/import-faults.js';
import { frontMatterOf } from '../../document/front-matter.js';
import { parseMarkdown, spanOf, visit } from '../../document/markdown.js';
import { Lines, lineEndOf, type Replacement, replaceSpans, withLineEnd } from '../../text/lines.js';
import { isAbsolute, relativePath, resolvePath } from '../../workspace/paths.js';
import { SourceFile } from '../../workspace/source.js';
import { ADOPTED } from './sources.js';

const HTML_TARGET = /(?<=\b(?:src|href)=["'])[^"'\s]+/g;
/** All of a code span. One that ends in dots or a slash is an example more often than a file. */
const CLIMBING_PATH = /(?<=^`)\.\.\/[^\s`]*\w\.\w+(?=`$)/g;

type PathTest = (path: string, isCode: boolean) => boolean;

/** With offsets into `text`, however the file was saved. */
export function importsIn(text: string): ImportSite[] {
  return ADOPTED.importsIn(new SourceFile('', Buffer.from(text)));
}

/** An import on a line of its own goes. One in a sentence loses only its "@". */
export function withoutImports(text: string, isUnwanted: (written: string) => boolean): string {
  const lines = new Lines(text);
  const removals = importsIn(text)
    .filter(({ written }) => isUnwanted(written))
    .map(({ offset, written }): Replacement => {
      const { line } = lines.positionAt(offset);
      if (lines.textOf(line).trim() !== `@${written}`) return { start: offset, end: offset + 1, text: '' };
      const isParagraph = [line - 1, line + 1].every((other) => other < 1 || lines.textOf(other).trim() === '');
      return { start: lines.startOf(line), end: lines.startOf(line + (isParagraph ? 2 : 1)), text: '' };
    });
  return replaceSpans(text, removals);
}

/** At the top, where no unclosed code can hide it. Gemini CLI misses an import right after a byte order mark. */
export function withImport(text: string, target: string, hasBom: boolean): string {
  const at = frontMatterOf(text)?.bodyOffset ?? 0;
  const line = `${hasBom && at === 0 ? '\n' : ''}@${target}\n\n`;
  return text.slice(0, at) + withLineEnd(line, lineEndOf(text)) + text.slice(at);
}

/** The text of a file that moves from one folder to another, with its imports and links leading where they did. */
export function rebased(text: string, from: string, to: string, isPath?: PathTest): string {
  if (from === to) return text;
  const replacements = new Map<number, Replacement>();
  const rebase = (start: number, target: string, isCode = false): void => {
    // An anchor or a query is no part of the path.
    const path = target.replace(/[#?].*/s, '');
    if (!text.startsWith(path, start) || isAbsolute(path) || /^(?:[a-z][a-z+.-]*:|~|$)/i.test(path)) return;
    if (isPath?.(unescapeUrl(path), isCode) === false) return;
    const moved = relativePath(to, resolvePath(from, path)) + (path.endsWith('/') ? '/' : '');
    replacements.set(start, { start, end: start + path.length, text: moved || '.' });
  };
  for (const { offset, written } of importsIn(text)) if (/\.\w+$|^\./.test(written)) rebase(offset + 1, written);
  visit(parseMarkdown(text), (node) => {
    const { start, end } = spanOf(node);
    const pattern =
      node.type === 'html' ? HTML_TARGET : node.type === 'inlineCode' && isPath ? CLIMBING_PATH : undefined;
    for (const match of pattern ? text.slice(start, end).matchAll(pattern) : [])
      rebase(start + match.index, match[0], pattern === CLIMBING_PATH);
    if (node.type !== 'link' && node.type !== 'image' && node.type !== 'definition') return true;
    const opening = [...text.slice(start, end).matchAll(/\][(:]\s*<?/g)].at(-1);
    if (opening) rebase(start + opening.index + opening[0].length, node.url);
    return true;
  });
  return replaceSpans(text, [...replacements.values()]);
}
