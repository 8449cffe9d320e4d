import type { Document } from '../../document/document.js';
import { groupBy, oncePer } from '../../text/collections.js';
import { counted } from '../../text/words.js';
import type { InstructionFile } from '../instruction-files.js';
import { Resolver } from '../paths/resolver.js';
import type { Project } from '../project.js';
import type { Report, Rule } from '../rule.js';
import { placeIn } from './place.js';
import { gistOf, isQuotedOrDisowned, type Sentence, sentencesOf, surroundingsOf } from './sentences.js';
import { agentsGettingBoth, filesOver, folderOf, standingFilesOf } from './standing.js';

interface Repeat {
  sentence: Sentence;
  parent: InstructionFile;
  original: Sentence;
}

// Each of these means something else in each file: it speaks of its own file, leads into a list, or labels a command.
const BOUND_TO_ITS_PLACE =
  /\b(?:this|these|here|below|above|following)\b|[:：][*_]*$|^[*_]*(?:`[^`]*`|\[[^\]]*\]\([^)]*\))[*_]*(?:$|\s*[-–—:(])|^[^`]{0,40}:[*_]* *`[^`]*`\.?$|^@/i;

const rulesByGist = oncePer((document: Document) => {
  const rules = sentencesOf(document).filter(({ text }) => isLongEnough(text) && !BOUND_TO_ITS_PLACE.test(text));
  return groupBy(rules, ({ text }) => gistOf(text));
});

export const repeatsParent: Rule = {
  id: 'repeats-parent',
  summary: 'A rule in a nested file that a file above it already states.',
  *check(project) {
    for (const file of standingFilesOf(project)) {
      const repeats = repeatsIn(project, file);
      for (const [parent, group] of groupBy(repeats, (repeat) => repeat.parent)) yield* reportsOn(file, parent, group);
    }
  },
};

function repeatsIn(project: Project, file: InstructionFile): Repeat[] {
  const parents = filesOver(project, file).filter((above) => folderOf(above) !== folderOf(file));
  if (parents.length === 0 || !isLongEnough(file.document.text)) return [];
  return sentencesOf(file.document).flatMap((sentence) => {
    const gist = gistOf(sentence.text);
    for (const parent of parents) {
      const original = rulesByGist(parent.document).get(gist)?.[0];
      if (original && isRedundant(project, file, { sentence, parent, original })) return { sentence, parent, original };
    }
    return [];
  });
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
  return resolver
    .mentionsIn(sentence.block)
    .filter(({ start }) => start >= sentence.start && start < sentence.end)
    .every((mention) => resolver.resolve(mention)?.base !== folderOf(file));
}

/** Sentences that follow one another make one finding. */
function* reportsOn(file: InstructionFile, parent: InstructionFile, repeats: readonly Repeat[]): Iterable<Report> {
  const order = new Map(sentencesOf(file.document).map((sentence, i) => [sentence, i]));
  const runs = groupBy(repeats.entries(), ([i, { sentence }]) => (order.get(sentence) ?? 0) - i);
  for (const [[, { sentence, original }], ...rest] of runs.values()) {
    const what = rest.length > 0 ? `this and the next ${counted(rest.length, 'sentence')}` : 'this';
    yield {
      ...placeIn(file, sentence.start),
      severity: 'warning',
      message: `${parent.path}:${placeIn(parent, original.start).line} already says ${what}`,
      help: 'delete it here: every agent that gets this file gets that one too',
    };
  }
}

/** Four words, or as much in a script without spaces. */
function isLongEnough(text: string): boolean {
  return /\S\s+\S+\s+\S+\s+\S|[\u3040-\u9fff]{6}/.test(text.slice(0, 400));
}
