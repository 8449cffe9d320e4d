import { spanOf } from '../../document/markdown.js';
import type { Report, Rule } from '../rule.js';
import { firstOnEachLine, placeIn, quoted } from './place.js';
import { gistOf, isQuotedOrDisowned, sentencesOf, wordingOf } from './sentences.js';
import { standingFilesOf } from './standing.js';

const anyOf = (...patterns: string[]): string => `(?:${patterns.join('|')})`;
const several = (item: string): string => `${item}(?:(?:,? and |, | )${item}){0,4}`;

const VIRTUE = anyOf(
  'clean|good|great|readable|maintainable|high[- ]quality|quality|efficient|robust|elegant|scalable|clear|simple',
  'idiomatic|professional|production[- ]ready|bug[- ]free|well[- ](?:written|structured|organi[sz]ed|documented)',
);
const STOCK_PHRASE = anyOf(
  '(?:follow|use|apply|adhere to|stick to) (?:the |all )?(?:(?:industry|standard|general|common|modern|coding|security|software|engineering|development)[- ]){0,3}(?:best practices|industry standards|good practices)',
  `(?:write|produce|deliver) ${several(VIRTUE)} code`,
  `(?:keep|make|ensure|make sure) (?:that )?(?:the |your |all )?code(?:base)? (?:is )?${several(VIRTUE)}`,
  '(?:ensure|maintain) (?:high |good )?(?:code quality|quality code|quality)',
  'be (?:careful|thorough|helpful|smart|diligent)',
  'use (?:(?:your |good |best ){1,2}judge?ment|common sense)',
  'do (?:your best|the right thing|a good job)',
  'handle (?:all )?(?:errors|edge cases|exceptions) (?:properly|appropriately|correctly|gracefully)',
  '(?:use|add|implement|ensure|include) (?:proper|appropriate|good) error handling',
  '(?:test|format|document) (?:the |your )?(?:code |changes )?(?:properly|thoroughly|appropriately|well)',
  "(?:avoid|don't (?:write|introduce|make)|do not (?:write|introduce|make)) (?:any )?(?:bugs|mistakes|bad code)",
);
// The phrase must be the whole sentence: "follow best practices: validate input" goes on to say what it means.
const VAGUE = new RegExp(
  `^(?:(?:always|please|try to|you should|you must) )?${several(STOCK_PHRASE)}(?: (?:at all times|everywhere|(?:when|where|whenever) possible))?$|^(?:请)?(?:遵循|遵守)最佳实践$|^ベストプラクティスに従\\S{1,8}$`,
);
const MAY_BE_VAGUE =
  /practices|standards|\bcode(?:base)?\b|quality|\bbe [cthsd]|judg|sense|best|right thing|good job|errors?\b|edge case|exception|properly|thorough|appropriately|well|bugs|mistakes|最佳|ベスト/i;
const SPECIFIC_OR_QUOTED = /[`"“[]/;
const MAX_LENGTH = 120;

export const vague: Rule = {
  id: 'vague',
  summary: 'A stock phrase that nobody can check, such as "follow best practices".',
  *check(project): Iterable<Report> {
    for (const file of standingFilesOf(project)) {
      const { document } = file;
      if (!MAY_BE_VAGUE.test(document.text)) continue;
      const phrases = sentencesOf(document)
        .filter(({ text }) => text.length <= MAX_LENGTH && !SPECIFIC_OR_QUOTED.test(text) && MAY_BE_VAGUE.test(text))
        .filter((sentence) => VAGUE.test(gistOf(wordingOf(sentence))) && !isQuotedOrDisowned(document, sentence))
        // In a paragraph, the next sentence often spells the phrase out.
        .filter(
          (sentence, i, all) => sentence.end === spanOf(sentence.block).end || all[i + 1]?.start === sentence.end,
        );
      for (const { text, start } of firstOnEachLine(file, phrases)) {
        yield {
          ...placeIn(file, start),
          severity: 'hint',
          message: `nobody can check ${quoted(text)}`,
          help: 'say what to do in this project, or which command checks it, or delete it',
        };
      }
    }
  },
};
