import { MAX_DOCUMENT_LENGTH } from '../../document/document.js';
import { type MarkdownNode, parseCommonMark, spanOf, visit } from '../../document/markdown.js';
import { oncePer } from '../../text/collections.js';
import { stripBom } from '../../text/encoding.js';
import { type Replacement, replaceSpans } from '../../text/lines.js';
import type { SourceFile } from '../../workspace/source.js';
import type { ImportSite } from '../common/import-faults.js';
import { headerOf } from './header.js';

export interface ClaudeText {
  /** Without front matter and top-level comments. */
  text: string;
  frontMatter: { source: string; offset: number } | undefined;
  /** Asking may cost a parse. */
  readonly imports: ImportSite[];
  /** Where every `@word` is a plain name such as `@alice` or `@scope/package`: their first parts. */
  plainNames: string[] | undefined;
}

const COMMENT = /<!--[\s\S]*?-->/g;
// After white space, or opening a run of text, which a backslash escape also starts.
const IMPORT = /(?<=^|\s|\\[!-/:-@[-`{-~])@((?:[^\s\\]|\\ )+)/g;
const PLAIN_NAME = /^@[A-Za-z\d][A-Za-z\d/-]*$/;
/** How far past a comment a heading's underline is looked for. */
const LOOKAHEAD = 2000;
const ONE_IMPORT_ALONE = /^@[A-Za-z0-9./]+\s*$/;

export const claudeTextOf: (file: SourceFile) => ClaudeText = oncePer((file) => {
  const whole = stripBom(file.utf8);
  const { block, frontMatter } = headerOf(file);
  // Without front matter, a byte order mark reaches the Markdown parser as text: it hides a comment or a fence.
  const lead = block === '' && whole !== file.utf8 ? '\u00a0' : '';
  const body = lead + whole.slice(block.length);
  const imports = new Map<number, ImportSite>();
  const scan = (text: string, start: number): void => {
    for (const match of text.matchAll(IMPORT)) {
      const offset = block.length - lead.length + start + match.index;
      const written = importedPath(match[1] ?? '');
      if (written) imports.set(offset, imports.get(offset) ?? { file, offset, written });
    }
  };
  // Most files are a bare stub or have nothing to find, and need no parser.
  const words = body.match(/(?<![A-Za-z\d`])@\S*/g) ?? [];
  const isStub = ONE_IMPORT_ALONE.test(body);
  if (isStub) scan(body, 0);
  const comments = body.includes('<!--') ? scanMarkdown(body, scan) : undefined;
  const isScanned = isStub || comments !== undefined || words.length === 0;
  let sites: ImportSite[] | undefined;
  return {
    text: replaceSpans(body, comments ?? []).trim(),
    frontMatter,
    plainNames: words.every((word) => PLAIN_NAME.test(word))
      ? words.map((word) => word.slice(1).replace(/\/.*/, ''))
      : undefined,
    get imports(): ImportSite[] {
      if (!sites && !isScanned) scanMarkdown(body, scan);
      sites ??= [...imports.values()];
      return sites;
    },
  };
});

function importedPath(token: string): string | undefined {
  // Punctuation is dropped only after ".md": "@notes.txt." names a file that ends in a dot.
  const path = (token.split('#', 1)[0] ?? '').replaceAll('\\ ', ' ').replace(/(?<=\.md)[.,;:!?)\]}]+$/i, '');
  return /^(?:[A-Za-z0-9._-]|\/.|~\/)/.test(path) ? path : undefined;
}

/** Hands each run of text to `scan`, and returns the comments to remove. */
function scanMarkdown(body: string, scan: (text: string, start: number) => void): Replacement[] {
  const comments: Replacement[] = [];
  // Of a huge file, the two ends are where imports stand.
  for (const [base, part] of endsOf(body)) {
    let [paragraphEnd, listEnd] = [0, 0];
    visit(parseCommonMark(part), (node, parent) => {
      const { start, end } = spanOf(node);
      const raw = part.slice(start, end);
      // For Claude Code, a block right below a list still belongs to its last item.
      const endsList = listEnd > 0 && start > listEnd && start - listEnd <= (part[listEnd] === '\r' ? 2 : 1);
      if (parent?.type === 'root' && (node.type === 'paragraph' || (endsList && node.type === 'blockquote')))
        paragraphEnd = end;
      if (node.type === 'list' && parent?.type === 'root') listEnd = end;
      if (isComment(node)) {
        scan(
          raw.replace(COMMENT, (comment) => ' '.repeat(comment.length)),
          base + start,
        );
        const text = raw.replace(COMMENT, '');
        const after = text.trim() === '' ? (/^(?:[ \t]*\r?\n)*/.exec(part.slice(end))?.[0].length ?? 0) : 0;
        if (paragraphEnd > 0 && continuesParagraph(part.slice(paragraphEnd, end + LOOKAHEAD))) paragraphEnd = end;
        else if (parent?.type === 'root')
          comments.push({ start: base + start, end: base + end + after, text: after ? '' : text });
      }
      // Claude Code scans a list item's text both raw and parsed, so a code span there hides less.
      const isItemText = node.type === 'paragraph' && (parent?.type === 'listItem' || endsList);
      if (node.type === 'text' || isItemText) scan(raw, base + start);
      return true;
    });
  }
  return comments;
}

/** Whether the comment that opens the next line is part of the paragraph above, and so reaches the model. */
function continuesParagraph(after: string): boolean {
  const [, indent, lines] = /^[ \t]*\r?\n( *)(<!--.*)/s.exec(after) ?? [];
  if (lines === undefined) return false;
  // Anything but one comment on one line is swallowed by a heading whose underline follows.
  const [block = ''] = lines.split(/\n\s*\n/, 1);
  return indent !== '' || (!/^<[^\n>]+>\r?\n/.test(block) && /\n(?:-+|=+)[ \t]*\r?$/m.test(block));
}

function endsOf(body: string): [offset: number, text: string][] {
  if (body.length <= 2 * MAX_DOCUMENT_LENGTH) return [[0, body]];
  const tail = body.length - MAX_DOCUMENT_LENGTH;
  return [
    [0, body.slice(0, MAX_DOCUMENT_LENGTH)],
    [tail, body.slice(tail)],
  ];
}

function isComment(node: MarkdownNode): boolean {
  return node.type === 'html' && node.value.trimStart().startsWith('<!--') && node.value.includes('-->');
}
