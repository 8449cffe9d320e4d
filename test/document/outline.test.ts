import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Document } from '../../src/document/document.js';
import { sectionAt, sectionsOf, surroundingsOf } from '../../src/document/outline.js';
import { sentenceAround, sentencesOf } from '../../src/document/sentences.js';

test('a section runs to the next heading that is no deeper, and a heading in code or a quotation opens none', () => {
  const document = new Document('Top\n\n# A\n\n```\n# no\n```\n\n> # no\n\n### B\n\nb\n\n ## C\n\n# D\n');
  const shown = sectionsOf(document).map(({ title, parent, start, end }) => [title, parent?.title, start, end]);
  expect(shown).toEqual([
    ['', undefined, 0, 53],
    ['A', '', 5, 49],
    ['B', 'A', 32, 42],
    ['C', 'A', 42, 49],
    ['D', '', 49, 53],
  ]);
});

test('every offset lies in the section that is given for it, and in none below that', () => {
  const line = fc.constantFrom('# a', '## b', '  ### c', 'd', '===', '', '```', '- e', '> # f');
  fc.assert(
    fc.property(fc.array(line, { maxLength: 15 }), fc.constantFrom('\n', '\r\n'), (lines, lineEnd) => {
      const document = new Document(lines.join(lineEnd));
      for (let offset = 0; offset < document.text.length; offset++) {
        const holders = sectionsOf(document).filter(({ start, end }) => start <= offset && offset < end);
        expect(sectionAt(document, offset)).toBe(holders.at(-1));
      }
    }),
    { seed: 1 },
  );
});

test('a sentence ends at neither an abbreviation nor a full stop in code, and knows what stands above it', () => {
  const document = new Document('# T\n\nRules:\n\n- Use `a. B`, e.g. `c`. Then stop! 好。再见\n');
  const sentences = sentencesOf(document);
  expect(sentences.map(({ text }) => text)).toEqual(['Rules:', 'Use `a. B`, e.g. `c`.', 'Then stop!', '好。', '再见']);
  const { block } = sentences[1];
  expect(surroundingsOf(document, block)).toEqual({ headings: ['T'], leadIns: ['Rules:'] });
  const start = document.text.indexOf('`c`');
  const around = sentenceAround(document.text, block, { start, end: start + 3 });
  expect(around).toEqual({ before: 'Use `a. B`, e.g. ', after: '.' });
});
