import { type MarkdownNode, spanOf } from '../../document/markdown.js';
import type { Span } from '../../text/lines.js';
import { keyOf } from './manifests.js';
import { type Version, versionOf } from './ranges.js';

/** Words that may name a tool or a dependency. Only the manifests can tell whether they do. The span is the name. */
export interface ToolMention extends Span {
  /** The keys that it may have, the longest name first: "React Router 7" may be about "Router". */
  tools: { key: string; start: number }[];
  form: 'code' | 'prose';
  block: MarkdownNode;
}

/** As in "Node.js 20+". The span runs from the name's last word to the end of the version. */
export interface VersionMention extends ToolMention {
  version: Version;
  /** Where the numbers stand. */
  numbers: Span;
  /** It also allows later ones, as "20+" does, or is the first of several, as in "3.10 to 3.13". */
  isMinimum: boolean;
}

const VERSION =
  /(?<=[\s(*`@:|=>≥^~v])(\d{1,3}(?:\.\d{1,3}){0,2})(?:\.[x*])?(?![\w%×]|[-–][\d.]+(?:[a-z%×]| ?[kKMG]?B\b)| ?(?:ms|[kKMG]B)\b|[.,/:]\d\d\d|\.\d)(?=([`*]*(?:\+| ?(?:LTS )?(?:or|and) (?:later|newer|higher|above|greater|up)|\s?(?:以上|及以上|以降)| ?(?:[-–/&]|,|to|through|or|and) ?v?\d))?)/g;
const NAME_BEFORE =
  /(?<![\w./@-])(?:([A-Z.][\w.]*) )?(\.?[A-Za-z@][\w./-]*?)(?:[*`]*(?::[*`]*)?(?: +\|? *\(?[*`]*| ?(?=[>≥^~@=])))(?:version:? )?(@|>=? ?|≥ ?|==|\^|~>? ?)?v?$/;
const REACH = 60;
const MAY_HOLD_VERSION = /[A-Za-z][*`:| (]*[ @=>≥^~][*`(>=^~]*v?\d/;

/** The versions in a paragraph, a heading or a table row. */
export function versionsIn(text: string, node: MarkdownNode): VersionMention[] {
  const { start, end } = spanOf(node);
  const source = text.slice(start, end);
  if (!MAY_HOLD_VERSION.test(source)) return [];
  return [...source.matchAll(VERSION)].flatMap(({ 1: digits = '', 2: more, index }): VersionMention | [] => {
    const from = Math.max(0, index - REACH);
    const match = NAME_BEFORE.exec(source.slice(from, index));
    if (!match) return [];
    const [, first, last = '', operator = ''] = match;
    // "the next 3 steps"
    if (
      !first &&
      !/[A-Z@]|[a-z]\.js/.test(last) &&
      !digits.includes('.') &&
      operator === '' &&
      !more &&
      !/^p?npm$/.test(last)
    )
      return [];
    const [at, numbers] = [start + from + match.index, { start: start + index, end: start + index + digits.length }];
    const own = { key: keyOf(last), start: first ? at + first.length + 1 : at };
    const block =
      node.type === 'tableRow' ? (node.children.findLast((cell) => spanOf(cell).start <= own.start) ?? node) : node;
    return {
      tools: first ? [{ key: keyOf(first + last), start: at }, own] : [own],
      start: own.start,
      end: numbers.end,
      form: source.slice(0, own.start - start).split('`').length % 2 === 0 ? 'code' : 'prose',
      block,
      version: versionOf(digits),
      numbers,
      isMinimum:
        more !== undefined ||
        /[>≥]/.test(operator) ||
        /(?:at least|minimum(?: of)?) [*`]*$/i.test(source.slice(0, own.start - start)),
    };
  });
}

const SAYS_USED =
  /\b(?:[Uu]s(?:es?|ing)|via|(?:[Bb]uilt|[Ww]ritten|[Tt]ested|[Ss]tyled|[Pp]owered|[Bb]ased) (?:with|on|by|in))\b|使用|基于|\bwith (?=[*`]*[A-Z])|\*\*:|:\*\*/;
const STACK_HEADING = /\b(?:stack|technolog\w+|dependencies|libraries|frameworks|tooling)\b|技术栈|技術/i;
const PACKAGE =
  /(?<=`)@?[a-z][\w-]*(?:\/[\w-]+)?(?=`)|(?<![\w./`@-])(?:[A-Z][A-Za-z]+(?:\.js)?(?: [A-Z][A-Za-z]+)?|(?<=[Uu]s(?:es?|ing) )[a-z][\w-]+)(?![\w/`-]|\.\w)/g;
const MAX_PACKAGES_OF_BLOCK = 20;

/** The names in a paragraph or a table cell that says what is used, or that stands under a heading such as "Stack". */
export function packagesIn(text: string, block: MarkdownNode, heading: string): ToolMention[] {
  const { start, end } = spanOf(block);
  const source = text.slice(start, end);
  if (!SAYS_USED.test(source) && !STACK_HEADING.test(heading)) return [];
  return [...source.matchAll(PACKAGE)].slice(0, MAX_PACKAGES_OF_BLOCK).flatMap(({ 0: words, index }) => {
    const form = source[index - 1] === '`' ? 'code' : 'prose';
    const names = words.includes(' ') ? [words, ...words.split(' ')] : [words];
    return names.map((name): ToolMention => {
      const at = start + index + words.lastIndexOf(name);
      return { tools: [{ key: keyOf(name), start: at }], start: at, end: at + name.length, form, block };
    });
  });
}
