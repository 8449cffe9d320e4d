import type { Document } from '../document/document.js';
import { spanOf } from '../document/markdown.js';
import { gistOf, isQuotedOrDisowned, type Sentence, sentencesOf, wordingOf } from '../document/sentences.js';
import type { Report, Rule } from './rule.js';
import { isInForce } from './support/always-loaded.js';
import { firstOnEachLine, placeIn, quoted } from './support/place.js';

const anyOf = (...patterns: string[]): string => `(?:${patterns.join('|')})`;
const several = (item: string): string => `${item}(?:(?:,? and |, | )${item}){0,4}`;

const VIRTUE = anyOf(
  'clean|good|great|readable|maintainable|high[- ]quality|quality|efficient|robust|elegant|scalable|clear|simple',
  'idiomatic|professional|production[- ]ready|bug[- ]free|easy to (?:read|maintain|understand)|well[- ](?:written|tested|structured|organi[sz]ed|documented)',
);
const STOCK_PHRASE = anyOf(
  '(?:follow|use|apply|adhere to|stick to) (?:the |all )?(?:(?!our|these|those|following)[a-z.+#]+[- ]){0,3}(?:best practices|industry standards|good practices)(?: for [a-z]+(?: and [a-z]+)?)?',
  'follow good (?:coding )?(?:standards|conventions|style)',
  `write code that is ${several(VIRTUE)}`,
  '(?:follow|apply|adhere to) (?:the )?(?:solid|dry|kiss|clean code|good design) principles',
  '(?:write|add) (?:good|proper|appropriate|meaningful|high[- ]quality) (?:tests|comments|documentation)',
  '(?:add|write) (?:tests|comments|documentation) (?:where|when|as) (?:appropriate|necessary|needed)',
  '(?:use|choose) (?:good|meaningful|sensible|appropriate) (?:(?:variable|function) )?nam(?:es|ing)',
  '(?:optimi[sz]e for|think about|consider|be mindful of) (?:performance|security|readability|maintainability)',
  'keep (?:it|things) (?:simple|clean)|make sure (?:it|everything) works',
  `(?:write|produce|deliver) ${several(VIRTUE)} code`,
  `(?:keep|make|ensure|make sure) (?:that )?(?:the |your |all )?code(?:base)? (?:is )?${several(VIRTUE)}`,
  '(?:ensure|maintain) (?:high |good )?(?:code quality|quality code|quality)',
  'be (?:careful|thorough|helpful|smart|diligent|consistent)',
  'use (?:(?:your |good |best ){1,2}judge?ment|common sense)',
  'do (?:your best|the right thing|a good job)',
  'handle (?:all )?(?:errors|edge cases|exceptions) (?:properly|appropriately|correctly|gracefully)',
  '(?:use|add|implement|ensure|include) (?:proper|appropriate|good) error handling',
  '(?:test|format|document) (?:the |your )?(?:code |changes )?(?:properly|thoroughly|appropriately|well)',
  "(?:avoid|don't (?:write|introduce|make)|do not (?:write|introduce|make)) (?:any )?(?:bugs|mistakes|bad code)",
);
// The phrase must be the whole sentence: "follow best practices: validate input" goes on to say what it means.
const VAGUE = new RegExp(
  `^(?:(?:always|please|try to|you should|you must) )?${several(STOCK_PHRASE)}(?: (?:at all times|when (?:writing code|coding)|everywhere|(?:when|where|whenever) possible))?$|^(?:请)?(?:遵循|遵守)最佳实践$|^ベストプラクティスに従\\S{1,8}$`,
);
const MAY_BE_VAGUE =
  /practices|standards|\bcode(?:base)?\b|quality|\bbe [cthsd]|judg|sense|best|right thing|errors?\b|edge case|exception|thorough|well|bugs|mistakes|principles|good|proper|meaningful|sensible|appropriate|necessary|needed|performance|security|ability|simple|clean|works|最佳|ベスト/i;
const SPECIFIC_OR_QUOTED = /[`"“[]/;
const EXPLAINS = /^(?:that|this|for (?:example|instance)|e\.g|i\.e|in (?:particular|practice)|specifically)\b/i;
const MAX_LENGTH = 120;

export const vague: Rule = {
  id: 'vague',
  summary: 'A stock phrase that nobody can check, such as "follow best practices".',
  needs: 'file',
  *check(file): Iterable<Report> {
    if (!isInForce(file)) return;
    const { document } = file;
    if (!MAY_BE_VAGUE.test(document.text)) return;
    const phrases = sentencesOf(document)
      .filter(({ text }) => text.length <= MAX_LENGTH && !SPECIFIC_OR_QUOTED.test(text) && MAY_BE_VAGUE.test(text))
      .filter((sentence) => VAGUE.test(gistOf(wordingOf(sentence))) && !isQuotedOrDisowned(document, sentence))
      .filter((sentence, i, all) => all[i + 1]?.start === sentence.end || !isSpelledOut(document, sentence));
    for (const { text, start } of firstOnEachLine(file, phrases)) {
      yield {
        ...placeIn(file, start),
        severity: 'hint',
        message: `nobody can check ${quoted(text)}`,
        help: 'say what to do in this project, or which command checks it, or delete it',
      };
    }
  },
};

/** The rest of a paragraph often explains its first sentence. */
function isSpelledOut({ text }: Document, { start, end, block }: Sentence): boolean {
  const paragraph = spanOf(block);
  return end < paragraph.end && (start === paragraph.start || EXPLAINS.test(text.slice(end, end + 20)));
}
