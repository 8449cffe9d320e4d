// A guard's rule, as an item of the list under the heading "Guarded" in a Markdown text.
import type { List, ListItem, RootContent } from 'mdast';
import { type MarkdownNode, parseMarkdown, plainTextOf, spanOf, visit } from '../../document/markdown.js';
import { type Guard, isPathGuard, subjectOf } from '../../runtime/hook/store.js';
import { lineEndOf, replaceSpans, type Span } from '../../text/lines.js';

const TITLE = 'Guarded';

export function ruleOf(guard: Guard): string {
  const subject = codeSpan(subjectOf(guard));
  const reason = guard.reason ? ` ${inert(guard.reason).replace(/(?<![.!?])$/, '.')}` : '';
  if (!isPathGuard(guard)) return `Never run ${subject}.${reason}`;
  return guard.existingOnly
    ? `Never change or delete an existing file in ${subject}; add a new one.${reason}`
    : `Never change ${subject}.${reason}`;
}

export function hasRule(text: string, rule: string): boolean {
  return findRule(parseMarkdown(text), rule) !== undefined;
}

/** The text of a file made for a rule. */
export function onlyRule(rule: string): string {
  return `## ${TITLE}\n\n- ${rule}\n`;
}

export function withRule(text: string, rule: string): string {
  const lineEnd = lineEndOf(text);
  const list = parseMarkdown(text).children.find(
    (node, index, nodes): node is List => node.type === 'list' && !node.ordered && isOurHeading(nodes[index - 1]),
  );
  // Before the closing line ends, so that taking the rule out again gives the same bytes.
  const end = list ? endOf(text, list) : text.replace(/[\r\n]+$/, '').length;
  const lead = list ? `${text[spanOf(list).start]} ` : `${lineEnd}## ${TITLE}${lineEnd}${lineEnd}- `;
  return replaceSpans(text, [{ start: end, end, text: lineEnd + lead + rule }]);
}

/** The heading goes with the last rule. A rule that someone has reworded, added to or written elsewhere is theirs, and stays. */
export function withoutRule(text: string, rule: string): string {
  const root = parseMarkdown(text);
  const found = findRule(root, rule, true);
  if (!found) return text;
  const { list, item } = found;
  if (list.children.length > 1) return without(text, list.children, item, item);
  const index = root.children.indexOf(list);
  const [heading, next] = [root.children[index - 1], root.children[index + 1]];
  const isWholeSection = isOurHeading(heading) && (!next || (next.type === 'heading' && next.depth <= 2));
  return without(text, root.children, isWholeSection && heading ? heading : list, list);
}

// By its words, since a formatter may have wrapped it or changed its bullet.
function findRule(root: MarkdownNode, rule: string, mustBeOurs = false): { list: List; item: ListItem } | undefined {
  const wordsOf = (node: MarkdownNode): string => plainTextOf(node).replace(/\s+/g, ' ');
  const wanted = wordsOf(parseMarkdown(rule));
  let isUnderOurHeading = false;
  for (const list of 'children' in root ? root.children : []) {
    if (list.type === 'heading') isUnderOurHeading = isOurHeading(list);
    if (list.type !== 'list' || (mustBeOurs && !isUnderOurHeading)) continue;
    const item = list.children.find(
      (node) => node.children.length === 1 && wordsOf(node) === wanted && !holdsHtml(node),
    );
    if (item) return { list, item };
  }
  return undefined;
}

function holdsHtml(root: MarkdownNode): boolean {
  let isFound = false;
  visit(root, ({ type }) => {
    isFound ||= type === 'html';
    return !isFound;
  });
  return isFound;
}

/** Takes out some siblings with the line ends that set them apart. */
function without(text: string, siblings: readonly MarkdownNode[], first: MarkdownNode, last: MarkdownNode): string {
  const [before, after] = [siblings[siblings.indexOf(first) - 1], siblings[siblings.indexOf(last) + 1]];
  const { start } = spanOf(first);
  if (start === 0 && !after) return '';
  const gap = first.type === 'heading' ? /(?:\r\n|\r|\n){0,2}$/ : /[\r\n]*[ \t]*$/;
  const span: Span =
    before || !after
      ? { start: text.slice(0, start).search(gap), end: endOf(text, last) }
      : { start, end: spanOf(after).start };
  return replaceSpans(text, [{ ...span, text: '' }]);
}

function endOf(text: string, node: MarkdownNode): number {
  return text.slice(0, spanOf(node).end).replace(/[\r\n]+$/, '').length;
}

function isOurHeading(node: RootContent | undefined): boolean {
  return node?.type === 'heading' && plainTextOf(node) === TITLE;
}

function codeSpan(text: string): string {
  const fence = '`'.repeat(1 + Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length)));
  return fence.length > 1 ? `${fence} ${text} ${fence}` : fence + text + fence;
}

/** Agents take @word and #[[file:]] for imports, and hide what follows "<!--". */
function inert(text: string): string {
  return text.replace(/`[^`]+`|[<`\\]|(?<![\w.+-])@[\w./~-]*\w|#\[\[[^`\s]*/g, (found) => {
    if (found.length === 1) return `\\${found}`;
    return found.startsWith('`') ? found : codeSpan(found);
  });
}
