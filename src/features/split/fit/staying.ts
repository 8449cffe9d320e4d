// Finds the text that must stay loaded, however tight the budget: an agent cannot know that it needs to look it up.
import type { RootContent } from 'mdast';
import type { Document } from '../../../document/document.js';
import { plainTextOf, spanOf, visit } from '../../../document/markdown.js';
import { type Section, sectionsOf, within } from '../../../document/outline.js';
import type { CommandMention } from '../../../references/commands/mentions.js';
import { isShellBlock } from '../../../references/commands/shell.js';
import { referencesOf } from '../../../references/extract.js';
import { oncePer } from '../../../text/collections.js';
import type { Span } from '../../../text/lines.js';
import { INDEX_TITLE, indexIn } from '../layer-index.js';
import { heldByRegions, regionsOf } from '../regions.js';

export interface Staying extends Span {
  /** A command may go with the procedure that it is a step of. Structure is imports, markers and the index. */
  why: 'rule' | 'command' | 'structure';
}

const CLAUSE = '(?:^|[.!?:;,(|—–]\\s*|\\s-\\s|\\b(?:and|but|so|you|we|please|agents?)\\s+)[^\\p{L}\\n]{0,6}';
const PROHIBITION = new RegExp(
  [
    `${CLAUSE}(?:never(?! \\w+(?:[^s]s|ed)\\b)|do not|don['’]t|avoid|always(?! \\w+(?:[^s]s|ed)\\b)|ask (?:first|before)|confirm (?:with|before)|nunca|jamais|niemals)\\b`,
    "(?:^|\\n)[^\\p{L}\\n]{0,6}no \\p{L}|\\b(?:must|should|shall|may)(?: not| never|n['’]t)\\b",
    '\\b(?:forbidden|prohibited|banned|off.limits|not (?:allowed|permitted)|under no circumstances)\\b',
    '禁止|严禁|不要|不得|しないで|нельзя|никогда|запрещ',
  ].join('|'),
  'imu',
);
const SHOUTED =
  /\b(?:NEVER|NOT|MUST|ALWAYS|WARNING|CAUTION|DANGER|IMPORTANT|CRITICAL)\b|\b(?:Warning|Caution|Danger|Important)\W{0,3}[:>]|⚠|🚫|⛔/u;
const HAZARD =
  /\b(?:secrets?|credentials?|passwords?|pii|personal data|customer data|production|destructive|irreversibl\w+|approval|back ?ups?|saniti[sz]\w+|injection|authori[sz]\w+|permission)\b/i;
const DUTY = /\b(?:must|should|only|keep|ask|confirm|before|requires?|needs?)\b/i;
const COMMAND =
  /\b(?:[Rr]un|[Ee]xecute):? `|`(?:\.\/[\w./-]+|git|gh|docker|pytest|mvn|gradle|dotnet|bazel|npx|kubectl|terraform) [^`]+`/;
const IMPORT = /(?:^|\s)@[\w./-]+\.\w|#\[\[(?:file|folder):/;
/** Words that point to the text around them. */
const POINTS_AROUND = /\b(?:above|below|the following|any of these|this list)\b/i;

/** Under such a heading everything stays, subsections too. */
const BINDING_TITLE =
  /\b(?:security|safety|secrets|boundaries|permissions|never|always|do not|don['’]ts?|must|mandatory|required|critical|forbidden|prohibit\w+|guard\w+|anti-?patterns|constraints|contracts|invariants|read this|before|every|personality|attribution)\b/i;

/** In reading order. Each is whole blocks or list items, with what leads into them. */
export const stayingTextOf: (document: Document) => readonly Staying[] = oncePer((document) => {
  const index = indexIn(document);
  const generated = regionsOf(document).filter(({ kind }) => kind === 'generated');
  const inSection = (section: Section): Staying[] => {
    const { start, end, title, children, blocks } = section;
    const isWhole = section.parent?.heading === undefined && section.parent?.children.length === 1;
    if (title === INDEX_TITLE) return [{ start, end, why: 'structure' }];
    if (BINDING_TITLE.test(title) && !isWhole) return [{ start, end, why: 'rule' }];
    const own = unitsOf(blocks).flatMap((unit): Staying[] => {
      const span = { start: spanOf(unit[0] as RootContent).start, end: spanOf(unit.at(-1) as RootContent).end };
      const isStructure =
        (index !== undefined && overlap(span, spanOf(index))) ||
        heldByRegions(document, { start, end: children[0]?.start ?? end }).some((held) => overlap(span, held)) ||
        generated.some((region) => overlap(span, region));
      const why = isStructure ? 'structure' : whyStays(document, unit, span);
      return why ? [{ ...span, why }] : [];
    });
    const needsRest = own.find(
      (span) => span.why === 'rule' && POINTS_AROUND.test(document.text.slice(span.start, span.end)),
    );
    const all: Staying[] = needsRest ? [{ start, end: children[0]?.start ?? end, why: 'rule' }] : own;
    return [...all, ...children.flatMap(inSection)];
  };
  return inSection(sectionsOf(document)[0]);
});

function overlap(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

/** The pieces that can part: a list's items can, but not steps, nor a lead-in and what it leads into. */
export function unitsOf(blocks: readonly RootContent[]): RootContent[][] {
  const units: RootContent[][] = [];
  for (const [i, block] of blocks.entries()) {
    const before = blocks[i - 1];
    const isLedInto = before?.type === 'paragraph' && /[:：]$/.test(plainTextOf(before).trim());
    const goesOn = block.type === 'code' || (block.type === 'list' && block.ordered && (block.start ?? 1) > 1);
    if (before && (isLedInto || goesOn)) units.at(-1)?.push(block);
    else if (block.type === 'list' && !block.ordered) for (const item of block.children) units.push([item]);
    else units.push([block]);
  }
  return units;
}

function whyStays(document: Document, unit: readonly RootContent[], span: Span): Staying['why'] | undefined {
  let words = '';
  let hasShell = false;
  for (const block of unit) {
    visit(block, (node) => {
      if (node.type === 'code') hasShell ||= isShellBlock(node);
      if (node.type === 'html') words += `\n${node.value}`;
      if (node.type === 'paragraph' || node.type === 'tableCell') words += '\n';
      if (node.type === 'text') words += node.value.replace(/\s+/g, ' ');
      if (node.type === 'inlineCode') words += 'code';
      return true;
    });
  }
  const isSafetyRule = words.split(/\n|\. /).some((sentence) => HAZARD.test(sentence) && DUTY.test(sentence));
  if (PROHIBITION.test(words) || SHOUTED.test(words) || isSafetyRule) return 'rule';
  if (IMPORT.test(words)) return 'structure';
  if (onlyVaries(document, unit, span)) return undefined;
  const hasCommand = within(referencesOf(document).commands, span).length > 0;
  return hasShell || hasCommand || COMMAND.test(document.text.slice(span.start, span.end)) ? 'command' : undefined;
}

/** A table that only varies commands which a code block gives as well. */
function onlyVaries(document: Document, unit: readonly RootContent[], span: Span): boolean {
  const { commands } = referencesOf(document);
  const taskOf = ({ program, args }: CommandMention): string => `${program} ${args.slice(0, 2).join(' ')}`;
  const given = new Set(
    unit.at(-1)?.type === 'table' ? commands.filter(({ form }) => form === 'block').map(taskOf) : [],
  );
  const own = within(commands, span).map(taskOf);
  return own.filter((task) => given.has(task)).length * 3 > own.length;
}
