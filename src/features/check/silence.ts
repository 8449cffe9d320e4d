import type { Document } from '../../document/document.js';
import { frontMatterOf } from '../../document/front-matter.js';
import { spanOf, visit } from '../../document/markdown.js';
import { RULE_IDS } from '../../rules/list.js';
import type { RuleReport } from '../../session/run.js';
import { groupBy, oncePer } from '../../text/collections.js';
import { lineEndOf, type Replacement, type Span } from '../../text/lines.js';
import { closest } from '../../text/words.js';
import type { Workspace } from '../../workspace/workspace.js';
import { documentAt } from './source-line.js';

interface Comment {
  line: number;
  /** As written. None means every rule. */
  rules: string[];
}

const MARKER = 'agentbrief-ignore';
// "#" and "//" serve where an HTML comment would be text: in front matter, code blocks and settings.
const COMMENT = /(?:<!--|#|\/\/)[ \t]*agentbrief-ignore(?=-->|[\s:]|$)((?:(?!-->)[^\r\n])*)(?:-->)?/g;
const REASON = /:|\s--(?:\s|$)/;

export function isSilenced(workspace: Workspace, report: RuleReport): boolean {
  return commentsOver(workspace, report).some(({ rules }) => rules.length === 0 || rules.includes(report.rule));
}

/** Says why a comment that seems meant for this report does not silence it. */
export function misspeltSilencers(workspace: Workspace, report: RuleReport): string[] {
  return commentsOver(workspace, report).flatMap(({ line, rules }) => {
    const unknown = rules.find((name) => !RULE_IDS.some((id) => id === name));
    if (unknown === undefined) return [];
    const guess = closest(unknown, RULE_IDS);
    const help = guess ? `did you mean ${guess}?` : `write "${MARKER} ${report.rule}: your reason"`;
    return [`${report.file}:${line}: the comment names the unknown rule "${unknown}"; ${help}`];
  });
}

function commentsOver(workspace: Workspace, { file, line }: RuleReport): Comment[] {
  const document = documentAt(workspace, file);
  return (document && commentsByLine(document).get(line))?.map(({ comment }) => comment) ?? [];
}

const commentsByLine = oncePer((document: Document) => {
  const covered = document.text.includes(MARKER) ? [...coveredLines(document)] : [];
  return groupBy(covered, ({ line }) => line);
});

/** A comment covers its own line and, when it stands alone there, the next one that holds text. */
function* coveredLines(document: Document): Generator<{ line: number; comment: Comment }> {
  const { text, lines } = document;
  const examples = codeSpansOf(document).filter(({ start, end }) => text.slice(start, end).includes(MARKER));
  for (const match of text.matchAll(COMMENT)) {
    if (examples.some(({ start, end }) => start < match.index && match.index < end)) continue;
    const { line } = lines.positionAt(match.index);
    const names = match[1]?.split(REASON, 1)[0] ?? '';
    const comment = { line, rules: names.split(/[\s,]+/).filter(Boolean) };
    yield { line, comment };
    if (!isBlank(lines.textOf(line).replace(match[0], ''))) continue;
    let next = line + 1;
    while (next < lines.count && isBlank(lines.textOf(next))) next++;
    yield { line: next, comment };
  }
}

function isBlank(line: string): boolean {
  return /^[\s>]*$/.test(line);
}

function codeSpansOf({ tree }: Document): Span[] {
  const spans: Span[] = [];
  visit(tree, (node) => {
    if (node.type === 'inlineCode') spans.push(spanOf(node));
    return true;
  });
  return spans;
}

/** Adds the comment that silences a rule on a line, in a form that leaves the Markdown around it as it is. */
export function silencingEdit(
  file: string,
  document: Document,
  { rule, line }: { rule: string; line: number },
): Replacement | undefined {
  const { text, lines } = document;
  const [start, own] = [lines.startOf(line), lines.textOf(line)];
  const insert = (at: number, added: string): Replacement => ({ start: at, end: at, text: added });
  const lineAbove = insert(start, `${/^[\s>]*/.exec(own)?.[0]}# ${MARKER} ${rule}${lineEndOf(text)}`);
  const end = start + own.trimEnd().length;
  if (/\.jsonc?$/i.test(file) || /^[\s>]*(?:---|```|~~~)/.test(own)) return undefined;
  if (/\.(?:toml|ya?ml)$/i.test(file) || start < (frontMatterOf(text)?.bodyOffset ?? 0)) return lineAbove;
  let isInCode = false;
  visit(document.tree, (node) => {
    const isAround = spanOf(node).start < end && end <= spanOf(node).end;
    if (isAround && node.type === 'code') isInCode = true;
    return isAround;
  });
  if (!isInCode) return insert(end, ` <!-- ${MARKER} ${rule} -->`);
  // A comment would end a command that goes on in the next line.
  if (own.trimEnd().endsWith('\\'))
    return lines
      .textOf(line - 1)
      .trimEnd()
      .endsWith('\\')
      ? undefined
      : lineAbove;
  return insert(end, ` # ${MARKER} ${rule}`);
}
