import { folderOf, type InstructionFile } from '../agents/instruction-files.js';
import type { Document } from '../document/document.js';
import { spanOf } from '../document/markdown.js';
import { contextOf, surroundingsOf } from '../document/outline.js';
import { gistOf, isQuotedOrDisowned, type Sentence, sentencesOf, wordingOf } from '../document/sentences.js';
import { pathsWithin } from '../references/extract.js';
import { Resolver } from '../references/paths/resolver.js';
import { groupBy, oncePer, unique } from '../text/collections.js';
import { counted } from '../text/words.js';
import type { Project } from './project.js';
import type { Report, Rule } from './rule.js';
import { agentsGettingBoth, filesOver, isInForce } from './support/always-loaded.js';
import { placeIn } from './support/place.js';

interface Repeat {
  sentence: Sentence;
  parent: InstructionFile;
  original: Sentence;
}

// Each of these means something else in each file: it speaks of its own file, leads into a list, or labels a command.
const BOUND_TO_ITS_PLACE =
  /\b(?:this|these|here|below|above|following)\b|[:：][*_]*$|^[*_]*(?:`[^`]*`|\[[^\]]*\]\([^)]*\))[*_]*(?:$|\s*[-–—:(])|^[^`]{0,40}:[*_]* *`[^`]*`\.?$|^@/i;

const COMMANDS = /^(?:always|never|do|don't|use|prefer|avoid|keep|run|write)\b/i;
const SHORT_RULE = /^[*_]*(?:(?:always|never|don't|use|prefer|avoid|keep)[*_]* \S+ \S)/i;
/** A file that repeats more passages than this is a copy, which is one fault. */
const MAX_PASSAGES = 3;
const MAX_OPENINGS = 500;

const rulesOf = oncePer((document: Document) => {
  const rules = sentencesOf(document).filter(
    ({ text }) => (isLongEnough(text) || SHORT_RULE.test(text)) && !BOUND_TO_ITS_PLACE.test(text),
  );
  const openings = unique(rules.map(openingOf));
  // A cheap test that spares most nested files the cutting into sentences.
  const anyOpening = new RegExp(openings.length > MAX_OPENINGS ? '' : openings.join('|'), 'i');
  return { anyOpening, byGist: groupBy(rules, ({ text }) => gistOf(text)) };
});

export const repeatsParent: Rule = {
  id: 'repeats-parent',
  summary: 'A rule in a nested file that a file above it already states.',
  needs: 'file',
  *check(file, project): Iterable<Report> {
    if (!isInForce(file)) return;
    const repeats = repeatsIn(project, file);
    for (const [parent, group] of groupBy(repeats, (repeat) => repeat.parent)) yield* reportsOn(file, parent, group);
  },
};

function repeatsIn(project: Project, file: InstructionFile): Repeat[] {
  if (!isLongEnough(file.document.text)) return [];
  const parents = filesOver(project, file).filter((above) => folderOf(above) !== folderOf(file));
  // A whole copy is `loaded-twice`.
  if (parents.some(({ document }) => document.text.trim() === file.document.text.trim())) return [];
  const repeats = new Map<Sentence, Repeat>();
  for (const parent of parents) {
    const { anyOpening, byGist } = rulesOf(parent.document);
    if (byGist.size === 0 || !anyOpening.test(file.document.text)) continue;
    for (const sentence of sentencesOf(file.document)) {
      if (repeats.has(sentence)) continue;
      const original = byGist.get(gistOf(sentence.text))?.[0];
      const repeat = original && { sentence, parent, original };
      if (repeat && isRedundant(project, file, repeat)) repeats.set(sentence, repeat);
    }
  }
  return [...repeats.values()];
}

/** A pattern for a sentence's first words, whatever markup and spacing stand between them. */
function openingOf({ text }: Sentence): string {
  const words = text.slice(0, 80).match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.slice(0, 4).join('[\\W_]{0,40}');
}

/** Whether every agent would still be told the same without the nested sentence. */
function isRedundant(project: Project, file: InstructionFile, { sentence, parent, original }: Repeat): boolean {
  if (agentsGettingBoth(project, parent, file).length < file.agents.length) return false;
  if (isQuotedOrDisowned(file.document, sentence) !== isQuotedOrDisowned(parent.document, original)) return false;
  const conditionOf = (document: Document, { block }: Sentence): string =>
    gistOf(surroundingsOf(document, block).leadIns.find((leadIn) => /^(?:when|if|for|in)\b/i.test(leadIn)) ?? '');
  if (![conditionOf(file.document, sentence), ''].includes(conditionOf(parent.document, original))) return false;
  const resolver = new Resolver(project.workspace, file);
  // The same words name another file when the nested folder has one of that name.
  return pathsWithin(file.document, sentence).every((mention) => resolver.resolve(mention)?.base !== folderOf(file));
}

function reportsOn(file: InstructionFile, parent: InstructionFile, repeats: readonly Repeat[]): Report[] {
  const order = new Map(sentencesOf(file.document).map((sentence, i) => [sentence, i]));
  const runs = groupBy(repeats.entries(), ([i, { sentence }]) => (order.get(sentence) ?? 0) - i);
  const passages = [...runs.values()]
    .map((run) => run.map(([, repeat]) => repeat))
    .filter((passage) => passage.length > 1 || passage.every(({ sentence }) => standsAlone(file.document, sentence)));
  return (passages.length > MAX_PASSAGES ? [passages.flat()] : passages).flatMap(([first, ...rest]) => {
    if (!first) return [];
    const what = rest.length > 0 ? `this and ${counted(rest.length, 'later sentence')}` : 'this';
    return {
      ...placeIn(file, first.sentence.start),
      severity: 'warning',
      message: `${parent.path}:${placeIn(parent, first.original.start).line} already says ${what}`,
      help: 'delete it here: every agent that gets this file gets that one too',
    };
  });
}

/** One step of a sequence, or a remark that leans on its paragraph, cannot simply go. */
function standsAlone(document: Document, sentence: Sentence): boolean {
  const group = contextOf(document, sentence.block).group;
  if (group?.type === 'list' && group.ordered) return /^(?:always|never|do not|don't)\b/i.test(wordingOf(sentence));
  const { start, end } = spanOf(sentence.block);
  return (sentence.start === start && sentence.end === end) || COMMANDS.test(wordingOf(sentence));
}

/** Four words, or as much in a script without spaces. */
function isLongEnough(text: string): boolean {
  return /\S\s+\S+\s+\S+\s+\S|[\u3040-\u9fff]{6}/.test(text.slice(0, 400));
}
