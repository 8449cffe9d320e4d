// Changes to a JSON or JSONC settings file that keep its comments, indentation and line ends.
import { isDeepStrictEqual } from 'node:util';
import { getNodeValue, type Node, parseTree, stripComments } from 'jsonc-parser';
import type { Fields } from '../../document/data.js';
import { JSONC, type JsonDialect, parseJson } from '../../document/json.js';
import { AgentbriefError } from '../../text/errors.js';
import { Lines, lineEndOf, type Replacement, replaceSpans } from '../../text/lines.js';
import type { Draft } from '../draft.js';
import { insertMember, removeMember, replaceValue } from './splice.js';

/** Property names, and indexes into lists. */
export type Keys = readonly (string | number)[];

/** A file that is missing or blank has no settings. One that cannot be parsed is an error. */
export function readSettings(draft: Draft, path: string, dialect: JsonDialect = JSONC): Fields {
  return parseSettings(path, textOf(draft, path), dialect);
}

/** Makes the file and the objects on the way if need be. */
export function setSetting(draft: Draft, path: string, keys: Keys, value: unknown): void {
  const { text, node, missing } = locate(draft, path, keys);
  const [key, ...deeper] = missing;
  if (key === undefined) {
    if (!holds(node, value)) splice(draft, path, text, replaceValue(text, node, value));
    return;
  }
  const expected = typeof key === 'string' ? 'object' : 'array';
  if (node.type !== expected) throw wrongType(path, keys.slice(0, -missing.length), expected);
  const nested = deeper.reduceRight((inner, at) => (typeof at === 'string' ? { [at]: inner } : [inner]), value);
  splice(draft, path, text, insertMember(text, node, typeof key === 'string' ? key : undefined, nested));
}

/** Adds an item to a list, unless an equal one is there. */
export function appendSetting(draft: Draft, path: string, keys: Keys, item: unknown): void {
  const { text, node, missing } = locate(draft, path, keys);
  if (missing.length > 0) setSetting(draft, path, keys, [item]);
  else if (node.type !== 'array') throw wrongType(path, keys, 'array');
  else if (!node.children?.some((child) => holds(child, item))) {
    splice(draft, path, text, insertMember(text, node, undefined, item));
  }
}

/**
 * Also removes the objects and lists that this empties, and the file when only "{}" is left. Comments keep them, and
 * those of the first `kept` keys stay too.
 */
export function removeSetting(draft: Draft, path: string, keys: Keys, kept = 0): void {
  const { text, node, missing } = locate(draft, path, keys);
  const member = node.parent?.type === 'property' ? node.parent : node;
  if (missing.length > 0 || !member.parent) return;
  splice(draft, path, text, removeMember(text, member.parent, member));
  // A key may be there twice, and the earlier one would now take effect.
  if (member !== node) removeSetting(draft, path, keys, kept);
  const above = keys.slice(0, -1);
  const left = locate(draft, path, above);
  if (
    left.missing.length > 0 ||
    !/^[[{]\s*[\]}]$/.test(left.text.slice(left.node.offset, left.node.offset + left.node.length))
  )
    return;
  const isWholeFile = above.length === 0 && /^\s*\{\s*\}\s*$/.test(left.text) && draft.stateOf(path).kind === 'file';
  if (isWholeFile) draft.set(path, { kind: 'absent' });
  else if (above.length > kept) removeSetting(draft, path, above, kept);
  else splice(draft, path, left.text, replaceValue(left.text, left.node, valueOfNode(left.node)));
}

/** Removes the matching items of a list, each as `removeSetting` does. */
export function removeSettingItems(
  draft: Draft,
  path: string,
  keys: Keys,
  isUnwanted: (item: unknown) => boolean,
  kept = 0,
): void {
  const { node, missing } = locate(draft, path, keys);
  if (missing.length > 0 || node.type !== 'array') return;
  const indexes = (node.children ?? []).flatMap((child, index) => (isUnwanted(valueOfNode(child)) ? [index] : []));
  for (const index of indexes.reverse()) removeSetting(draft, path, [...keys, index], kept);
}

function textOf(draft: Draft, path: string): string {
  const text = draft.readText(path) ?? '';
  if (stripComments(text).trim() !== '') return text;
  const lineEnd = lineEndOf(text);
  return `${text.trim() === '' ? '' : text.trimEnd() + lineEnd}{}${lineEnd}`;
}

function parseSettings(path: string, text: string, dialect: JsonDialect): Fields {
  const parsed = parseJson(text, dialect);
  if (parsed.error === undefined) return parsed.value;
  const { line } = new Lines(text).positionAt(parsed.offset);
  throw new AgentbriefError(`cannot change ${path}: line ${line} is not valid JSON (${parsed.error}); fix it first`);
}

/** The deepest node on the way, and the keys beyond it. */
function locate(draft: Draft, path: string, keys: Keys): { text: string; node: Node; missing: Keys } {
  const text = textOf(draft, path);
  parseSettings(path, text, JSONC);
  let node = parseTree(text, [], { allowTrailingComma: true }) as Node;
  for (const [depth, key] of keys.entries()) {
    const child = childAt(node, key);
    if (!child) return { text, node, missing: keys.slice(depth) };
    node = child;
  }
  return { text, node, missing: [] };
}

// Of two equal keys the last counts, as it does for the agents.
function childAt({ type, children = [] }: Node, key: string | number): Node | undefined {
  if (typeof key === 'number') return type === 'array' ? children[key] : undefined;
  if (type !== 'object') return undefined;
  return children.findLast((property) => property.children?.[0]?.value === key)?.children?.[1];
}

// The parser's objects have no prototype, which would make them unequal to plain ones.
function valueOfNode(node: Node): unknown {
  return asJson(getNodeValue(node));
}

function asJson(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value));
}

function holds(node: Node, value: unknown): boolean {
  return isDeepStrictEqual(valueOfNode(node), asJson(value));
}

function splice(draft: Draft, path: string, text: string, replacements: Replacement[]): void {
  draft.writeText(path, replaceSpans(text, replacements));
}

function wrongType(path: string, keys: Keys, expected: 'object' | 'array'): AgentbriefError {
  const kind = expected === 'object' ? 'an object' : 'a list';
  return new AgentbriefError(`cannot change ${path}: "${keys.join('.')}" must be ${kind}; fix it first`);
}
