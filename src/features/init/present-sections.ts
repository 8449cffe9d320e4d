import type { Document } from '../../document/document.js';
import { type MarkdownNode, plainTextOf } from '../../document/markdown.js';
import { sectionsOf } from '../../document/outline.js';
import { referencesOf } from '../../references/extract.js';
import { SECTION_IDS, type SectionId } from './sections.js';

/** The headings under which people write each section. */
const HEADINGS: Record<SectionId, RegExp> = {
  purpose: /purpose|overview|\babout\b|introduction|what (?:is this|this is$)|概述|简介|概要|目的/i,
  scope: /what .* is not|non-?goals?|out of scope|非目标|対象外/i,
  versions: /\bversions\b|requirements|prerequisites|toolchain|tech(?:nology)? stack|技术栈|技術スタック/i,
  conventions: /conventions?|\bstyle\b|\bcommits?\b|pull requests?|规范|規約/i,
  sources: /further reading|contributing|sources? of truth|precedence|order of trust|权威来源|信頼できる情報源/i,
  commands: /\bcommands?\b|命令|コマンド/i,
  boundaries:
    /boundaries|guardrails|ask first|off.limits|\bdon['’]?ts\b|^(?:never|do not)$|forbidden|restrictions|边界|禁止|制約/i,
  data: /data owner|owns .*data|数据归属/i,
  dependencies: /dependenc(?:y|ies)|依赖|依存/i,
  pitfalls: /pitfalls?|gotchas?|known (?:issues|problems)|caveats|注意事项|注意点/i,
};

const MIN_COMMANDS = 3;

/** The sections that a file already has, by their headings or, for the purpose and the commands, by their content. */
export function presentSections(document: Document): Set<SectionId> {
  const headings = sectionsOf(document).flatMap(({ title, blocks }) => [
    title,
    ...blocks.filter(isBoldLine).map((line) => plainTextOf(line).trim()),
  ]);
  const present = new Set(SECTION_IDS.filter((id) => headings.some((heading) => HEADINGS[id].test(heading))));
  if (referencesOf(document).commands.length >= MIN_COMMANDS) present.add('commands');
  if (/contributing\.(?:md|rst)/i.test(document.text)) present.add('sources');
  if (hasOpeningParagraph(document)) present.add('purpose');
  return present;
}

function isBoldLine(node: MarkdownNode): boolean {
  return node.type === 'paragraph' && node.children.length === 1 && node.children[0]?.type === 'strong';
}

function hasOpeningParagraph({ tree }: Document): boolean {
  const first = tree.children.find(
    (node) => node.type !== 'yaml' && node.type !== 'html' && !(node.type === 'heading' && node.depth === 1),
  );
  return first?.type === 'paragraph' || first?.type === 'blockquote';
}
