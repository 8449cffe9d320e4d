import type { Code, Definition, Image, InlineCode, Link } from 'mdast';
import { type MarkdownNode, spanOf } from '../../document/markdown.js';
import type { Span } from '../../text/lines.js';
import { nameOf } from '../../workspace/paths.js';
import { isShellBlock, sourceOfBlock } from '../commands/shell.js';
import { fileTypeOf } from './file-types.js';
import type { Mention } from './mention.js';
import { shellPathsOf } from './shell-paths.js';
import { isSpeltOut, looksLikePath, MAX_PATH_LENGTH, spellingOf } from './spelling.js';
import { treeEntriesOf } from './tree-diagram.js';

const MAY_HOLD_PATH = /[/\\]|\.\w|\bcd | -[Cd] | --(?:prefix|cwd|dir)/;
const PLAIN = /^(?:|te?xt|plain(?:text)?|tree|none|ascii)$/i;
// Chinese, Japanese, Korean and Thai put no space around a path, so their letters end a word.
// Round brackets belong to a path only round a whole folder, as in "app/(shop)/page.tsx".
const WORD = /(?:[\w./\\@~$%*{}<>[\]:+#=?&\u00c0-\u052f-]+|(?<=\/)\([\w-]+\)(?=\/))+/g;
const QUOTED = /(?<!`)`([^`\s]+)`/g;
const SCHEME = /^(?:[a-z][a-z\d+.-]*:|#)/i;

/** What is spelt like a path in one node, apart from its children. `block` is the paragraph, heading or cell around it. */
export function pathsIn(
  text: string,
  node: MarkdownNode,
  parent: MarkdownNode | undefined,
  block: MarkdownNode,
): Mention[] {
  switch (node.type) {
    case 'text':
      return MAY_HOLD_PATH.test(node.value) ? inProse(text, node, parent, block) : [];
    case 'inlineCode':
      return MAY_HOLD_PATH.test(node.value) ? inCodeSpan(text, node, block) : [];
    case 'link':
    case 'image':
      return inLink(text, node, block);
    case 'definition':
      return inLink(text, node, node);
    case 'code':
      return MAY_HOLD_PATH.test(node.value) ? inCodeBlock(text, node) : [];
    case 'html':
      return node.value.startsWith('<!--') ? [] : inMarkup(text, node);
    default:
      return [];
  }
}

function spelt(form: Mention['form'], written: string, start: number, block: MarkdownNode): Mention[] {
  const spelling = spellingOf(written);
  if (!spelling || !looksLikePath(spelling.path)) return [];
  return [{ form, start, end: start + spelling.length, path: spelling.path, block }];
}

function inProse(text: string, node: MarkdownNode, parent: MarkdownNode | undefined, block: MarkdownNode): Mention[] {
  const { start, end } = spanOf(node);
  const siblings = parent && 'children' in parent ? parent.children : [];
  const mentions: Mention[] = [];
  for (const { 0: word, index } of text.slice(start, end).matchAll(WORD)) {
    if (word.length > MAX_PATH_LENGTH || !MAY_HOLD_PATH.test(word)) continue;
    // Markdown takes the middle of "pkg/__init__.py" for emphasis, which leaves pieces.
    const isCutBefore = index === 0 && node !== siblings[0] && /[*_]/.test(text.charAt(start - 1));
    const isCutAfter = start + index + word.length === end && node !== siblings.at(-1) && /[*_]/.test(text.charAt(end));
    if (!isCutBefore && !isCutAfter)
      mentions.push(...spelt('prose', word.replace(/[.:?]+$/, ''), start + index, block));
  }
  return mentions;
}

function inCodeSpan(text: string, node: InlineCode, block: MarkdownNode): Mention[] {
  const { start, end } = spanOf(node);
  const written = node.value.trim();
  const at = text.slice(start, end).indexOf(written);
  if (at < 0) return [];
  const isCommand = /\s/.test(written) && !isPathWithSpaces(written);
  return isCommand ? shellPathsOf(written, start + at, block) : spelt('code', written, start + at, block);
}

function isPathWithSpaces(written: string): boolean {
  const [first = '', ...rest] = written.split(' ');
  const startsAsPath = /^\w.*\/./.test(first) && !fileTypeOf(first) && !first.startsWith('bin/');
  return startsAsPath && isSpeltOut(written) && rest.every((word) => /^[\p{L}\d]/u.test(word));
}

function inLink(text: string, node: Link | Image | Definition, block: MarkdownNode): Mention[] {
  // Cursor writes "mdc:" before a path from the root.
  const written = node.url.replace(/^mdc:/, '').replace(/(?<!^)[#?].*$/s, '');
  if (written === '' || SCHEME.test(written)) return [];
  const span = spanOf(node);
  const source = text.slice(span.start, span.end);
  const labelEnd = node.type === 'definition' ? source.indexOf(']:') : source.lastIndexOf('](');
  const at = source.indexOf(written, labelEnd);
  const path = spellingOf(percentDecoded(written))?.path;
  if (labelEnd < 0 || at < 0 || path === undefined) return [];
  const start = span.start + at;
  const label = labelOf(source.slice(0, labelEnd), span.start, written);
  return [{ form: 'link', start, end: start + written.length, path, block, label }];
}

function labelOf(opening: string, offset: number, written: string): Span | undefined {
  const [, marks = '', words = ''] = /^(\[[`*]*)([^`*]*)[`*]*$/.exec(opening) ?? [];
  const isRepeat = words !== '' && [written, written.replace(/^(?:\.\.?\/)+/, ''), nameOf(written)].includes(words);
  return isRepeat ? { start: offset + marks.length, end: offset + marks.length + words.length } : undefined;
}

function percentDecoded(url: string): string {
  try {
    return decodeURIComponent(url);
  } catch {
    return url;
  }
}

function inCodeBlock(text: string, node: Code): Mention[] {
  if (!isShellBlock(node) && !PLAIN.test(node.lang ?? '')) return [];
  const { source, offset } = sourceOfBlock(text, node);
  const entries = treeEntriesOf(source, offset, node);
  return entries.length > 0 ? entries : shellPathsOf(source, offset, node);
}

// Markdown between tags such as <rules> is left unparsed, though an agent reads it like the rest.
function inMarkup(text: string, node: MarkdownNode): Mention[] {
  const { start, end } = spanOf(node);
  const matches = [...text.slice(start, end).matchAll(QUOTED)];
  return matches.flatMap(({ 1: written = '', index }) => spelt('code', written, start + index + 1, node));
}
