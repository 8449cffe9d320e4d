// What a file's words say about whom it is for, and how alike two files are.

import { bodyOf } from '../../../agents/common/rule-format.js';
import { AGENT_IDS } from '../../../agents/ids.js';
import { FOLDER_STEMS, INSTRUCTION_STEMS } from '../../../agents/names.js';
import { ofAllAgents } from '../../../agents/registry.js';
import { oncePer } from '../../../text/collections.js';
import type { SourceFile } from '../../../workspace/source.js';
import { statementsIn } from './scene.js';

const AGENT_NAMES = new RegExp(
  `\\(?claude\\.ai/code\\)?|\\b(?:${INSTRUCTION_STEMS})\\.md|\\.(?:${FOLDER_STEMS})/|\\b(?:${[
    ...ofAllAgents(({ name }) => name),
    ...AGENT_IDS,
  ].join('|')})\\b`,
  'gi',
);
const ABOUT_ITSELF =
  /\bthis (?:file|document)\b.{0,40}\b(?:provides|gives|contains|holds)\b.{0,20}\b(?:guidance|instructions|context)\b/i;
const ABOUT_THE_POINTER =
  /\b(?:this file|that file|source of truth|instructions|guidelines|guidance|duplicate|there)\b/i;
const MAX_POINTER_LENGTH = 700;

/** Another tool would undo a change to it. */
export function isGenerated({ decoded: { text } }: SourceFile): boolean {
  return /^(?:<!--|#|>).{0,60}\b(?:generated (?:by|from)|auto-?generated|do not edit)\b/im.test(text.slice(0, 600));
}

/** Whether all that a file says is to read one that `isTarget` finds named in a sentence. */
export function onlyPointsTo(file: SourceFile, isTarget: (sentence: string) => boolean): boolean {
  if (file.bytes.length > MAX_POINTER_LENGTH) return false;
  const prose = bodyOf(file).replace(/^#+ .*|<!--[\s\S]*?-->|^<\/?\w.*>$/gm, '');
  const sentences = prose.split(/(?<=[.!?])\s+|\n\s*\n|\n(?=\s*[-*@] ?)/).filter((part) => /\p{L}/u.test(part));
  return sentences.some(isTarget) && sentences.every((one) => isTarget(one) || ABOUT_THE_POINTER.test(one));
}

/** A file's statements, each under a key that is the same whichever agent it names and however it is marked up. */
export const statementsOf: (file: SourceFile) => ReadonlyMap<string, string> = oncePer((file) => {
  const lines = statementsIn(bodyOf(file)).filter((line) => !ABOUT_ITSELF.test(line));
  const keyOf = (line: string): string =>
    line
      .replace(/\[([^\]]*)\]\([^)]*\)/g, '$1')
      .replace(AGENT_NAMES, '')
      .replace(/^(?:[-*+]|\d+[.)]) |(?:\.\.\/)+|[*_`\s]|-{2,}|\.$/g, '')
      .toLowerCase();
  return new Map(lines.map((line) => [keyOf(line), line]));
});

const flowingTextOf = oncePer((file: SourceFile) => [...statementsOf(file).keys()].join('').replaceAll('.', ''));

/** The statements of a file that none of the others makes. Rewrapped text is still the same. */
export function statementsOnlyIn(file: SourceFile, ...others: SourceFile[]): string[] {
  const isMade = (key: string): boolean =>
    others.some((other) => statementsOf(other).has(key)) ||
    (key.length > 20 && others.some((other) => flowingTextOf(other).includes(key.replaceAll('.', ''))));
  return [...statementsOf(file)].flatMap(([key, line]) => (isMade(key) ? [] : line));
}

/** Whether one began as a copy of the other: it holds nearly all of it, or each holds half. */
export function areAlike(a: SourceFile, b: SourceFile, minLines: number): boolean {
  const [small, large] = [statementsOf(a), statementsOf(b)].sort((x, y) => x.size - y.size);
  if (!small || !large) return false;
  const shared = [...small.keys()].filter((key) => large.has(key)).length;
  return shared >= minLines && (shared >= 0.75 * small.size || shared >= 0.5 * large.size);
}
