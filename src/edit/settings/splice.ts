// jsonc-parser's own `modify` reflows the lines beside an edit. These functions touch nothing but the member.
import { createScanner, type Node, visit } from 'jsonc-parser';
import { lineEndOf, type Replacement, withLineEnd } from '../../text/lines.js';

/** Adds a property to an object, or with no key an item to a list, as its last member. */
export function insertMember(text: string, container: Node, key: string | undefined, value: unknown): Replacement[] {
  const label = key === undefined ? '' : `${JSON.stringify(key)}: `;
  const last = container.children?.at(-1);
  const close = endOf(container) - 1;
  if (last && !startsLine(text, last.offset)) {
    return [insertion(endOf(last), `, ${label}${JSON.stringify(value)}`)];
  }
  const lineEnd = lineEndOf(text);
  const outer = indentAt(text, container.offset);
  const indent = last ? indentAt(text, last.offset) : outer + indentUnitOf(text);
  const member = lineEnd + indent + label + render(text, value, indent);
  // After any comment that follows the last member, so that the comment stays with it.
  const end = text.slice(0, close).trimEnd().length;
  if (!last) return [insertion(end, startsLine(text, close) ? member : member + lineEnd + outer)];
  if (commaAfter(text, last) !== undefined) return [insertion(end, `${member},`)];
  return [insertion(endOf(last), ','), insertion(end, member)];
}

export function replaceValue(text: string, node: Node, value: unknown): Replacement[] {
  const member = node.parent?.type === 'property' ? node.parent : node;
  const isOnOwnLine = startsLine(text, member.offset);
  const rendered = isOnOwnLine ? render(text, value, indentAt(text, member.offset)) : JSON.stringify(value);
  return [{ start: node.offset, end: endOf(node), text: commentsIn(text, node) + rendered }];
}

/** Removes a property or an item with one comma. Comments beside it and in it stay. */
export function removeMember(text: string, container: Node, member: Node): Replacement[] {
  const comments = commentsIn(text, member);
  const siblings = container.children ?? [];
  const previous = siblings[siblings.indexOf(member) - 1];
  const ownComma = commaAfter(text, member);
  const comma = ownComma ?? (previous && commaAfter(text, previous));
  const end = endOf(member);
  const isLastOnLine = /^[ \t]*,?[ \t]*(?:[\r\n]|$)/.test(text.slice(end, end + 200));
  const isWholeLine = startsLine(text, member.offset) && isLastOnLine;
  const removals = comma === undefined ? [] : [{ start: comma, end: comma + 1, text: '' }];
  if (comments) return [...removals, { start: member.offset, end, text: comments }];
  if (isWholeLine) {
    const start = text.slice(0, member.offset).replace(/(?:\r\n|\r|\n)[ \t]*$/, '').length;
    return [...removals, { start, end, text: '' }];
  }
  const spacesAfter = ownComma === undefined ? 0 : (/^[ \t]*/.exec(text.slice(ownComma + 1))?.[0].length ?? 0);
  if (ownComma !== undefined) removals[0] = { start: ownComma, end: ownComma + 1 + spacesAfter, text: '' };
  const takesSpaceBefore = ownComma === undefined && previous && text[member.offset - 1] === ' ';
  return [...removals, { start: member.offset - (takesSpaceBefore ? 1 : 0), end, text: '' }];
}

/** Each on a line of its own. */
function commentsIn(text: string, node: Node): string {
  const source = text.slice(node.offset, endOf(node));
  let comments = '';
  visit(node.type === 'property' ? `{${source}}` : source, {
    onComment(offset: number, length: number): void {
      const start = offset - (node.type === 'property' ? 1 : 0);
      comments += source.slice(start, start + length) + lineEndOf(text) + indentAt(text, node.offset);
    },
  });
  return comments;
}

function render(text: string, value: unknown, indent: string): string {
  return withLineEnd(JSON.stringify(value, undefined, indentUnitOf(text)), lineEndOf(text) + indent);
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

function indentUnitOf(text: string): string {
  return /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
}

function lineBefore(text: string, offset: number): string {
  const before = text.slice(0, offset);
  return before.slice(Math.max(before.lastIndexOf('\n'), before.lastIndexOf('\r')) + 1);
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(lineBefore(text, offset))?.[0] ?? '';
}

function startsLine(text: string, offset: number): boolean {
  return lineBefore(text, offset).trim() === '';
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

function insertion(at: number, text: string): Replacement {
  return { start: at, end: at, text };
}
