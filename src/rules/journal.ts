import type { Document } from '../document/document.js';
import { type MarkdownNode, spanOf, visit } from '../document/markdown.js';
import { surroundingsOf } from '../document/outline.js';
import { DATE, DAY_OF_MONTH } from '../text/timestamps.js';
import { counted } from '../text/words.js';
import { nameOf } from '../workspace/paths.js';
import type { Report, Rule } from './rule.js';
import { isInForce } from './support/always-loaded.js';
import { placeIn } from './support/place.js';

const ANY_DATE = `(?:${DATE}|\\b${DAY_OF_MONTH})`;
const HAS_DATE = new RegExp(ANY_DATE, 'i');
const MAY_HAVE_DATE = new RegExp(`20\\d\\d|${DAY_OF_MONTH}`);
const OPENS_WITH_DATE = new RegExp(
  `^[^\\p{L}\\p{N}]{0,8}(?:(?:session|update|status|progress|day|done|on)\\b[^\\p{L}\\n]{0,10}?)?${ANY_DATE}`,
  'iu',
);
const DONE =
  'fixed|added|implemented|completed|finished|refactored|updated|removed|merged|deployed|shipped|migrated|renamed|investigated|debugged|resolved|started|wrote|tried|reverted|rolled back|upgraded|bumped|rewrote|switched|replaced|moved|created|worked on';
// As in "Fixed the login (2026-04-06)".
const DONE_THEN_DATE = new RegExp(
  `^[^\\p{L}]{0,8}(?:\\[x\\] )?(?:${DONE}) [^.]+(?:\\(|on |[-–—] )${DATE}\\)?\\.?$`,
  'iu',
);
const PROGRESS = new RegExp(
  `\\b(?:${DONE}|working on|in progress|wip|todo|next(?: steps?)?:)(?![a-z])|✅|修复了|已完成|完成了|新增了|修正した|実装した|完了|исправ(?:ил|лен)|добав(?:ил|лен)|сделано`,
  'i',
);
const SESSION_TITLE = /^\W*(?:(?:last|current) )?(?:session|status|progress)\b/i;
const LOG_TITLE =
  /\b(?:sessions?|work|progress|dev(?:elopment)?|activity|change|daily) ?(?:log|notes|history|journal|summary)\b|^\W*(?:progress|journal|log|history)\W*$|\b(?:recent|latest) (?:changes|updates|work|fixes|progress)\b|更新日志|更新记录|进度|作業ログ|更新履歴|журнал/i;
// Dated decisions and deadlines are meant to last.
const LASTING_TITLE = /\b(?:decisions?|adrs?|deprecat\w+|schedule|roadmap|lessons|learnings|examples?|formats?)\b/i;
const MEANT_AS_JOURNAL = /notes|log|journal|progress|history|memory|context|checkpoint/i;
/** How much of an entry is read. */
const ENTRY_LENGTH = 400;

export const journal: Rule = {
  id: 'journal',
  summary: 'Dated progress entries in a file of permanent rules.',
  needs: 'file',
  *check(file): Iterable<Report> {
    if (!isInForce(file)) return;
    if (file.kind !== 'instructions' && MEANT_AS_JOURNAL.test(nameOf(file.path))) return;
    const entries = entriesOf(file.document);
    const [first] = entries;
    if (!first || (entries.length < 2 && !first.isInLog)) return;
    yield {
      ...placeIn(file, first.start),
      severity: entries.length > 1 ? 'warning' : 'hint',
      message: `this file has ${counted(entries.length, 'dated progress entry', 'dated progress entries')}, which agents take for permanent rules`,
      help: 'move progress to SESSION_NOTES.md with agentbrief note, and keep only lasting decisions here',
    };
  },
};

function entriesOf(document: Document): { start: number; isInLog: boolean }[] {
  if (!MAY_HAVE_DATE.test(document.text)) return [];
  return datedBlocksOf(document).flatMap(({ block, words }) => {
    const { headings, leadIns } = surroundingsOf(document, block);
    const titles = [...leadIns, ...headings.slice(0, 2)];
    if (titles.some((title) => LASTING_TITLE.test(title))) return [];
    const isInLog = titles.some((title) => LOG_TITLE.test(title));
    if (!isInLog && !PROGRESS.test(words)) return [];
    const isSession = block.type === 'heading' && SESSION_TITLE.test(words);
    return { start: spanOf(block).start, isInLog: isInLog || isSession };
  });
}

/** Headings with a date, each with the start of its section, and paragraphs, their lines and table rows that open with one. */
function datedBlocksOf({ text, tree }: Document): { block: MarkdownNode; words: string }[] {
  const dated: { block: MarkdownNode; words: string }[] = [];
  visit(tree, (block) => {
    if (block.type !== 'heading' && block.type !== 'paragraph' && block.type !== 'tableRow') return true;
    const { start, end } = spanOf(block);
    const own = text.slice(start, Math.min(end, start + ENTRY_LENGTH));
    const isHeading = block.type === 'heading';
    if (!(isHeading ? HAS_DATE.test(own) : OPENS_WITH_DATE.test(own) || DONE_THEN_DATE.test(own))) return false;
    const opensSection = isHeading || own.length < 40;
    const after = opensSection ? text.slice(end, end + ENTRY_LENGTH).split(/^#/m, 1)[0] : '';
    const lines = text.slice(start, end).split('\n');
    const entries = lines.filter((line) => OPENS_WITH_DATE.test(line));
    for (const words of entries.length > 1 ? entries : [own + after]) dated.push({ block, words });
    return false;
  });
  return dated;
}
